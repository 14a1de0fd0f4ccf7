package check

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A plan is a scenario in the making: steps that do something to the provider, and
// checkpoints between them. It holds no judgement.
type plan struct {
	check string
	// does says what it does to the provider.
	does string
	// resource is the one that meets the fault, if one does.
	resource  kube.Key
	manifests []*kube.Object
	steps     []scenario.Step
	expected  scenario.Expected
	needs     scenario.Needs
	// part is the one that it is for, and lead how long it takes to come to a kill.
	part *part
	lead time.Duration
	// fault is empty in a plan that has none.
	fault fault
	// prelude counts the checkpoints that are as in a clean run.
	prelude int
}

func (p *plan) add(steps ...scenario.Step) { p.steps = append(p.steps, steps...) }

// checkpoint adds one, which waits for at most some time.
func (p *plan) checkpoint(name scenario.Checkpoint, atMost, lasting time.Duration, about ...kube.Key) {
	step := scenario.Step{Checkpoint: name, AtMost: atMost, About: about}
	if lasting > 0 {
		step.Lasting = lasting.String()
	}
	p.add(step)
}

// checkpoints returns the indexes of those steps.
func (p *plan) checkpoints() (at []int) {
	for i, step := range p.steps {
		if step.Checkpoint != "" {
			at = append(at, i)
		}
	}
	return at
}

// pause gives the provider time to do something wrong. It ends early once a condition is true.
func pause(d time.Duration, until string) scenario.Step {
	return scenario.Step{Wait: scenario.Condition(until), AtMost: d}
}

// selector returns CEL for one of the run's objects.
func selector(o *kube.Object) scenario.Expression {
	key := kube.KeyOf(o)
	return scenario.Expression(fmt.Sprintf("objects.get(%q, %q)",
		key.GroupKind(), strings.TrimPrefix(key.Namespace+"/"+key.Name, "/")))
}

// whole returns the plan as a scenario that only plays.
func (p *plan) whole(providerArgs []string) (scenario.Scenario, error) {
	s := p.header("check", providerArgs)
	s.Provoke, s.Signature = p.steps, []scenario.Step{{Expect: "true"}}
	return p.write(s)
}

// replay returns the plan up to a symptom, as a scenario whose signature is that symptom's rule.
func (p *plan) replay(name string, symptom judge.Symptom, providerArgs []string) (scenario.Scenario, error) {
	// The name differs from finding to finding, so that one `repro run` can take all their
	// files.
	s := p.header(fmt.Sprintf("%s-%04x", symptom.Name, crc32.ChecksumIEEE([]byte(name))&0xffff), providerArgs)
	s.Symptom = symptom.Summary
	s.Description = "repro check found this when it " + p.does + ". Expected: " + symptom.Expected + "."
	s.Provoke, s.Signature = p.steps[:p.checkpoints()[symptom.Checkpoint]+1], []scenario.Step{{Rule: symptom.Name}}
	// Another field may well differ on another day, and would then hide that the bug is cured.
	s.Expected.Resources = slices.Clone(s.Expected.Resources)
	for i, r := range s.Expected.Resources {
		s.Expected.Resources[i].Fields = maps.Clone(r.Fields)
		maps.DeleteFunc(s.Expected.Resources[i].Fields,
			func(path, _ string) bool { return !slices.Contains(symptom.Fields, path) })
	}
	return p.write(s)
}

func (p *plan) header(name string, providerArgs []string) scenario.Scenario {
	s := scenario.Scenario{
		APIVersion: scenario.APIVersion, Kind: scenario.Kind, Metadata: scenario.Metadata{Name: name},
		Needs: p.needs, Expected: p.expected, ShortRunName: true,
	}
	s.Needs.ProviderArgs = providerArgs
	if slices.ContainsFunc(p.manifests, func(o *kube.Object) bool { return crossplane.ConnectionSecret(o).Name != "" }) {
		s.Watches = []scenario.KindRef{{APIVersion: "v1", Kind: kube.Secret.Kind}}
	}
	return s
}

// write makes a file and reads it back, so that what is played is what a user gets.
func (p *plan) write(s scenario.Scenario) (scenario.Scenario, error) {
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := encoder.Encode(s)
	for _, o := range p.manifests {
		err = cmp.Or(err, encoder.Encode(o.Object))
	}
	if err == nil {
		s, err = scenario.Parse(scenario.Unmask(b.String()))
	}
	if err != nil {
		return s, fmt.Errorf("cannot write a plan for these manifests: %w", err)
	}
	return s, nil
}
