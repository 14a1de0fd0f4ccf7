package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// How a plan becomes a scenario file.

// A Range is some of the steps of a file's act provoke: those from one index, and before another.
type Range struct{ From, To int }

// A File is a plan as a scenario that only plays.
type File struct {
	scenario.Scenario
	// Steps are the plan's own. GiveUp deletes the resources, if a checkpoint has ended those early.
	Steps, GiveUp Range
}

// File returns the plan's.
func (p *Plan) File(providerArgs []string) (File, error) {
	s, err := p.playing(slices.Concat(p.steps, p.giveUp), providerArgs)
	return File{
		Scenario: s,
		Steps:    Range{To: len(p.steps)},
		GiveUp:   Range{From: len(p.steps), To: len(p.steps) + len(p.giveUp)},
	}, err
}

func (p *Plan) playing(steps []scenario.Step, providerArgs []string) (scenario.Scenario, error) {
	s := p.header("check", providerArgs)
	s.Provoke = steps
	s.Signature = []scenario.Step{{Expect: "true"}}
	return p.write(s)
}

// A Replay is the part of a plan that leads to a symptom.
type Replay struct {
	// Finding is the name that a finding of it has.
	Finding string
	Symptom judge.Symptom
	// Checkpoints counts those that it takes. GivesUp says that it then deletes the resources.
	Checkpoints int
	GivesUp     bool
}

// ReplayFile returns that as a scenario whose signature is the symptom's rule.
func (p *Plan) ReplayFile(r Replay, providerArgs []string) (scenario.Scenario, error) {
	s := p.header(scenarioName(r.Finding), providerArgs)
	s.Symptom = r.Symptom.Summary
	s.Description = "repro check found this when it " + p.Does + ". Expected: " + r.Symptom.Expected + "."
	s.Provoke = p.steps
	if checkpoints := p.checkpointSteps(); r.Checkpoints <= len(checkpoints) {
		s.Provoke = p.steps[:checkpoints[r.Checkpoints-1]+1]
	}
	s.Provoke = withTrueTiming(s.Provoke)
	if r.GivesUp {
		s.Signature = slices.Clone(p.giveUp)
	}
	s.Signature = append(s.Signature, scenario.Step{Rule: r.Symptom.Name})
	// Another field may well differ on another day, and would then hide that the bug is cured.
	s.Expected.Resources = slices.Clone(s.Expected.Resources)
	for i, resource := range s.Expected.Resources {
		fields := maps.Clone(resource.Fields)
		maps.DeleteFunc(fields, func(path, _ string) bool { return !slices.Contains(r.Symptom.Fields, path) })
		s.Expected.Resources[i].Fields = fields
	}
	return p.write(s)
}

// withTrueTiming returns some steps that wait for the runtime's usual creation grace period, and skip none of it.
func withTrueTiming(steps []scenario.Step) (slower []scenario.Step) {
	const usualGrace = 30 * time.Second
	for _, step := range steps {
		if step.Backdate != "" {
			slower = append(slower, pause(usualGrace, "false"))
		}
		step.BackdateWhenDeleted = false
		slower = append(slower, step)
	}
	return slower
}

// scenarioName returns a finding's name as one that a scenario may have. A long one loses its middle,
// since its start has the check and its end the kind.
func scenarioName(finding string) string {
	const start, end = 12, 37
	name := strings.ReplaceAll(finding, ".", "-")
	if len(name) > start+1+end {
		return name[:start] + "-" + name[len(name)-end:]
	}
	return name
}

func (p *Plan) header(name string, providerArgs []string) scenario.Scenario {
	s := scenario.Scenario{
		APIVersion:   scenario.APIVersion,
		Kind:         scenario.Kind,
		Metadata:     scenario.Metadata{Name: name},
		Needs:        p.needs,
		Expected:     p.expected,
		ShortRunName: true,
	}
	s.Needs.ProviderArgs = providerArgs
	if slices.ContainsFunc(p.manifests, func(o *kube.Object) bool { return crossplane.ConnectionSecret(o).Name != "" }) {
		s.Watches = []scenario.KindRef{{APIVersion: "v1", Kind: kube.Secret.Kind}}
	}
	return s
}

// write makes a file and reads it back, so that what is played is what a user gets.
func (p *Plan) write(s scenario.Scenario) (scenario.Scenario, error) {
	s.Provoke = stretch(s.Provoke, p.slack)
	s.Signature = stretch(s.Signature, p.slack)
	documents := []any{s}
	for _, o := range p.manifests {
		documents = append(documents, o.Object)
	}
	source, err := scenario.Encode(documents...)
	if err != nil {
		return s, fmt.Errorf("cannot write a plan: %w", err)
	}
	parsed, err := scenario.Parse(scenario.Unmask(source))
	if err != nil {
		return s, fmt.Errorf("cannot write a plan for these manifests: %w", err)
	}
	return parsed, nil
}
