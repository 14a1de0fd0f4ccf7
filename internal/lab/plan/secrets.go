package plan

import (
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// secrets returns the plans of that check, for each resource that reads or writes a Secret.
func (w Planner) secrets() (plans []*Plan) {
	for _, o := range w.Resources() {
		e := w.EditorOf(o)
		inputs := e.InputsOf(e.Resource)
		if slices.ContainsFunc(inputs, examples.Input.IsSearchable) || e.ConfigHasCredentials(e.Resource) {
			plans = append(plans, e.search(inputs))
		}
		for _, input := range inputs {
			for _, key := range input.FollowedKeys {
				if crossplane.UpdatesExternal(o) {
					plans = append(plans, e.rotate(examples.Input{Secret: input.Secret, Keys: []string{key}}))
				}
			}
		}
		if len(inputs) > 0 && crossplane.DeletesExternal(o) {
			plans = append(plans, e.deleteWithout(inputs))
		}
		if len(w.Model.Of(kube.KeyOf(o)).SecretKeys) > 0 {
			plans = append(plans, e.restartWithConnection())
		}
	}
	return plans
}

func plant(p *Plan, inputs ...examples.Input) {
	for _, input := range inputs {
		if len(input.Keys) > 0 {
			p.add(scenario.Step{Plant: input.Keys, About: []kube.Key{kube.KeyOf(input.Secret)}})
		}
	}
}

func (e Editor) search(inputs []examples.Input) *Plan {
	p := e.about(Secrets, "", "looked for the values of the resource's Secrets and its config's, throughout its life")
	plant(p, inputs...)
	e.untilIdle(p)
	p.checkpoint(scenario.Searched, 0, 0)
	p.add(e.deleteStep(), pause(2*answerTime, allGone))
	p.checkpoint(scenario.Searched, 0, 0)
	return p
}

func (e Editor) rotate(input examples.Input) *Plan {
	name := e.Given(kube.KeyOf(input.Secret)).Name
	p := e.about(Secrets, "", "gave the key "+input.Keys[0]+" of the Secret "+name+" a new value")
	plant(p, input)
	e.untilIdle(p)
	plant(p, input)
	p.add(reconcile, reconcile, reconcile)
	p.checkpoint(scenario.Rotated, 3*answerTime, quiet, p.Target)
	p.checkpoint(scenario.Searched, 0, 0)
	return p
}

func (e Editor) deleteWithout(inputs []examples.Input) *Plan {
	p := e.about(Secrets, "", "deleted the Secrets that the resource's spec names, and then the resource")
	e.untilIdle(p)
	for _, input := range inputs {
		p.add(scenario.Step{Delete: selector(input.Secret)})
	}
	p.add(reconcile, e.deleteStep())
	// One that fails for 12 s, over several retries, need not be waited for.
	own := string(selector(e.Resource))
	failing := own + ".failsWith('not found')"
	p.add(pause(e.limit(Deleting), allGone+" || "+failing), pause(12*time.Second, "!"+failing),
		pause(e.limit(Deleting), allGone+" || "+failing), awaitGrace)
	p.checkpoint(scenario.Deleted, 0, 0)
	return p
}

func (e Editor) restartWithConnection() *Plan {
	p := e.about(Secrets, "", "restarted the provider under a resource with a connection Secret")
	e.untilIdle(p)
	restartAtRest(p)
	p.add(reconcile)
	p.checkpoint(scenario.Restarted, 0, 0)
	p.TimeToKill = e.Model.took[Creating] + answerTime
	return p
}
