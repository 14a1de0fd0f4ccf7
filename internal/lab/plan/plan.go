// Package plan says what repro check and repro survey do to a provider. It is pure: it makes plans from
// the examples and from what clean runs have shown, and plays none. A plan holds no judgement.
package plan

import (
	"fmt"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Plan is some steps that do something to the provider, with checkpoints between them.
type Plan struct {
	// ID is the same each time that the plan is made from the same examples and clean runs.
	ID string
	// Check is the check, or the result of a survey, that it is for.
	Check string
	// Does says what it does to the provider.
	Does string
	// Resources are those that it can prove something of. Target is the one that meets its fault, if one does.
	Resources []kube.Key
	Target    kube.Key
	// Field is the one of spec.forProvider in which it edits, if it is about a derived edit.
	Field string
	// Fault is empty in a plan that has none.
	Fault Fault
	// CleanCheckpoints counts its first checkpoints, which are as in a clean run.
	CleanCheckpoints int
	// IsCleanRun says that no earlier run has shown that the examples work.
	IsCleanRun bool
	// TimeToKill is how long it takes to come to its kill, if it has one.
	TimeToKill time.Duration
	// TriesInPlace is set for a stage of a survey. It is how often a failure must show on the same resource.
	TriesInPlace int
	// AtOnce is the most runs that may be under way with it, or 0 for no limit.
	AtOnce int

	// slack is how long a reconcile may take. Its waits are stretched by that when it becomes a file.
	slack     time.Duration
	manifests []*kube.Object
	steps     []scenario.Step
	// retryFrom is the first step of a second try in place.
	retryFrom int
	// giveUp deletes the resources of a run that cannot go on, so that their deletion is judged too.
	giveUp   []scenario.Step
	expected scenario.Expected
	needs    scenario.Needs
}

// Checkpoints counts them, in a first try or in a second one in place.
func (p *Plan) Checkpoints(isRetryInPlace bool) (count int) {
	for _, i := range p.checkpointSteps() {
		if !isRetryInPlace || i >= p.retryFrom {
			count++
		}
	}
	return count
}

// Copies counts the resources that one run of it makes.
func (p *Plan) Copies() int { return len(p.expected.Resources) }

// Expects says whether the plan compares a field of a resource with a clean run's.
func (p *Plan) Expects(resource kube.Key, path string) bool {
	_, found := p.expected.Of(resource).Fields[path]
	return found
}

func (p *Plan) add(steps ...scenario.Step) { p.steps = append(p.steps, steps...) }

// checkpoint adds one, which waits for at most some time.
func (p *Plan) checkpoint(name scenario.Checkpoint, atMost, lasting time.Duration, about ...kube.Key) {
	step := scenario.Step{Checkpoint: name, AtMost: atMost, About: about}
	if lasting > 0 {
		step.Lasting = lasting.String()
	}
	p.add(step)
}

// checkpointSteps returns the indexes of those steps.
func (p *Plan) checkpointSteps() (indexes []int) {
	for i, step := range p.steps {
		if step.Checkpoint != "" {
			indexes = append(indexes, i)
		}
	}
	return indexes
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

func keysOf(objects []*kube.Object) (keys []kube.Key) {
	for _, o := range objects {
		keys = append(keys, kube.KeyOf(o))
	}
	return keys
}
