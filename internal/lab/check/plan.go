package check

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A symptom is one way in which a plan can end otherwise than it should.
type symptom struct {
	name, summary, expected string
	verdict                 Verdict
}

var (
	panicked   = symptom{"panic", "The provider panics", "no panic", Fail}
	duplicated = symptom{"duplicate", "The provider makes a duplicate", "as many external resources as a clean run has", Fail}
	vanished   = symptom{"missing", "An external resource is missing", "its external resource stays", Fail}
	renamed    = symptom{"renamed", "The external name changes", "the external name stays as it was when the resource became Ready", Fail}
	leaked     = symptom{"leak", "An external resource leaks", "the external resource goes with its resource", Fail}
	unready    = symptom{"not-ready", "A resource does not become Ready", "each resource becomes Ready and Synced", Fail}
	notUpdated = symptom{"not-updated", "An update does not arrive", "the resource takes the update, and is Ready and Synced again", Fail}
	differs    = symptom{"differs", "A resource ends otherwise than in a clean run", "each field on which the clean runs agree has that value", Fail}
	undeleted  = symptom{"not-deleted", "A deleted resource stays", "the resource goes", Fail}
	usageLeft  = symptom{"usage-left", "A ProviderConfigUsage outlives its resource", "the usage goes with its resource", Fail}
	restless   = symptom{"restless", "A Ready resource keeps changing", "a reconcile of a Ready resource changes nothing", Fail}
	disobeys   = symptom{"disobeys", "The provider acts against a resource's policies", "the provider does only what the policies allow", Fail}
	stuck      = symptom{"stuck", "The namespace stays Terminating", "the namespace goes", Fail}
	unheld     = symptom{"unheld", "A config that is in use can be deleted", "the config stays while a resource uses it", Fail}
	wrongHold  = symptom{"namesake", "A config is held by a namesake's users", "a config that nothing uses goes", Fail}

	stopped      = symptom{"create-pending", "The provider stops at create-pending, as upstream has designed", "the resource becomes Ready, or stops and says that it cannot tell what it made", Pass}
	createdAgain = symptom{"second-create", "The provider creates twice, which may be a duplicate", "as many creates as a clean run has", Unknown}
	// A plan that ends in one of these says nothing of the provider, and needs no replay.
	untried = symptom{name: "untried", verdict: Unknown}
	unmet   = symptom{name: "unmet", verdict: Pass}
)

// A plan is a scenario in the making: steps, with probes for symptoms between them.
type plan struct {
	check string
	// does says what it does to the provider.
	does      string
	manifests []*kube.Object
	steps     []step
	// phase is where it kills the provider, if it does.
	phase phase
	// prelude counts the steps that are as in a clean run.
	prelude int
}

// A step is a probe if it has a symptom. Its Expect is then the symptom's condition, and
// its Found says what happened.
type step struct {
	scenario.Step
	symptom symptom
}

func (p *plan) add(steps ...scenario.Step) {
	for _, s := range steps {
		p.steps = append(p.steps, step{Step: s})
	}
}

func (p *plan) probe(s symptom, when string, happened scenario.Text) {
	p.steps = append(p.steps, step{scenario.Step{Expect: scenario.Condition(when), Found: happened}, s})
}

// await waits for a condition, and goes on without it after a limit. It annotates the resources
// now and then, so that no time is lost in a backoff or until a poll.
func (p *plan) await(condition string, lasting, every, limit time.Duration) {
	every = max(every, limit/90)
	wait := scenario.Step{Wait: scenario.Condition(condition), AtMost: every}
	if lasting > 0 {
		wait.Lasting = lasting.String()
	}
	again := poke
	again.If = scenario.Condition("!(" + condition + ")")
	p.add(scenario.Step{Repeat: max(1, int(limit/(every+lasting))), Until: wait.Wait, Steps: []scenario.Step{wait, again}})
}

var poke = scenario.Step{Say: "annotates the resources, which starts a reconcile", Patch: "resources", With: annotate("repro.crossplane.io/wake", "${seconds}")}

func annotate(key, value string) scenario.Fields {
	return scenario.Fields{"metadata": map[string]any{"annotations": map[string]any{key: value}}}
}

// search returns the plan as a scenario that expects none of its symptoms, and that ends at the first.
func (p plan) search(providerArgs []string) (scenario.Scenario, error) {
	s := p.header("check", providerArgs)
	for _, st := range p.steps {
		if st.symptom.name != "" {
			st.Step = scenario.Step{Expect: "!(" + st.Expect + ")", Absent: &scenario.Absent{Because: st.Found}, Optional: true}
		}
		s.Signature = append(s.Signature, st.Step)
	}
	s.Signature = append(s.Signature, scenario.Step{Expect: "true"})
	return write(s, p.manifests)
}

// replay returns a suspect's plan up to its symptom, as a scenario whose signature is that symptom.
func (t *trial) replay(providerArgs []string) (scenario.Scenario, error) {
	found := t.steps[t.probe]
	s := t.header(t.replayName(), providerArgs)
	s.Symptom, s.Description = found.symptom.summary, "repro check found this when it "+t.does+". Expected: "+found.symptom.expected+"."
	for _, st := range t.steps[:t.probe] {
		// After a phase that did not end, a later symptom shows for that reason alone.
		switch st.symptom {
		case symptom{}:
			s.Provoke = append(s.Provoke, st.Step)
		case stopped:
			s.Provoke = append(s.Provoke, scenario.Step{Expect: "!(" + st.Expect + ")", Absent: &scenario.Absent{Because: "the provider stops at create-pending, as upstream has designed"}})
		case untried, unready, notUpdated, undeleted, stuck:
			s.Provoke = append(s.Provoke, scenario.Step{Expect: "!(" + st.Expect + ")", For: "the steps so far to end as in a clean run"})
		}
	}
	found.Absent = &scenario.Absent{Because: "the provider behaves as expected"}
	s.Signature = []scenario.Step{found.Step}
	return write(s, t.manifests)
}

func (p plan) header(name string, providerArgs []string) scenario.Scenario {
	s := scenario.Scenario{APIVersion: scenario.APIVersion, Kind: scenario.Kind, Metadata: scenario.Metadata{Name: name}, Needs: scenario.Needs{ProviderArgs: providerArgs}}
	if slices.ContainsFunc(p.manifests, func(o *kube.Object) bool { return connectionSecret(o).Name != "" }) {
		s.Watches = []scenario.KindRef{{APIVersion: "v1", Kind: kube.Secret.Kind}}
	}
	return s
}

// write makes a file and reads it back, so that what is played is what a user gets.
func write(s scenario.Scenario, manifests []*kube.Object) (scenario.Scenario, error) {
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := encoder.Encode(s)
	for _, o := range manifests {
		if err == nil {
			err = encoder.Encode(o.Object)
		}
	}
	if err == nil {
		s, err = scenario.Parse(scenario.Unmask(b.String()))
	}
	if err != nil {
		return s, fmt.Errorf("cannot write a plan for these manifests: %w", err)
	}
	return s, nil
}
