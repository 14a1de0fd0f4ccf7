package check

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// report makes a finding of a suspect, with the evidence of the attempt that shows it.
func (s *Session) report(c *suspect, shown *attempt, more ...string) error {
	name, symptom := s.nameOf(c), c.symptom
	for _, again := range judge.Symptoms(shown.History) {
		if again.Rule == symptom.Rule {
			symptom.Evidence = again.Evidence
			break
		}
	}
	file, err := c.replay(name, c.symptom, s.ProviderArgs)
	if err != nil {
		return err
	}
	path := filepath.Join(s.Replays, name)
	f := Finding{
		Name: name, Summary: symptom.Summary, Verdict: symptom.Verdict, Known: symptom.Known, Faulty: shown.Result,
		Account: shown.Account,
		Replay:  path + ".yaml", History: path + ".history.json", Log: path + ".log",
		Evidence: slices.Concat([]string{
			"Done: it " + c.does + ".", "Expected: " + symptom.Expected + ".",
			"Happened: " + strings.TrimSuffix(symptom.Evidence, ".") + ".",
		}, more, shown.aroundFault()),
	}
	if f.Faulty.File = file.Source; len(c.part.clean) > 0 {
		f.Clean = c.part.clean[0].Result
	}
	result := s.results[c.check]
	result.Findings, s.sawEnd = append(result.Findings, f), s.sawEnd || symptom.Fatal
	result.lower(symptom.Verdict, s.about(c), symptom.Summary)
	s.tell(func(p *Progress) { p.Findings++ })
	log, err := s.Cluster.Plane.Provider.LogBetween(shown.log[0], shown.log[1])
	return errors.Join(err, s.Keep(f, shown.History, log))
}

// aroundFault returns the writes and the calls before and after the first that met the fault. It leaves out good reads.
func (a *attempt) aroundFault() (lines []string) {
	writes := slices.DeleteFunc(slices.Clone(a.History.Writes), isOfAConfig)
	if i := slices.IndexFunc(writes, func(w history.Write) bool { return w.Fault != "" }); i >= 0 {
		for _, w := range writes[max(0, i-3):min(len(writes), i+5)] {
			lines = append(lines, a.withoutRunName(fmt.Sprintf("Write at %+.2f s: %s", w.Seconds-writes[i].Seconds, w)))
		}
	}
	calls := slices.CompactFunc(slices.DeleteFunc(slices.Clone(a.History.Calls), func(c history.Call) bool {
		return strings.HasSuffix(c.Object.Name, scenario.SecondSuffix) ||
			c.Fault == "" && c.Succeeded() && !judge.IsChange(c, judge.Reads(a.History, c.Object))
	}), func(a, b history.Call) bool { return a.String() == b.String() })
	// The last calls tell most of a symptom that needed no fault.
	at, from := 0.0, max(0, len(calls)-8)
	if fault, faulty := a.History.FirstFault(); faulty {
		at, from = fault.From, max(0, slices.IndexFunc(calls, func(c history.Call) bool { return c.Seconds >= fault.From })-2)
	}
	for _, c := range calls[from:min(len(calls), from+8)] {
		lines = append(lines, a.withoutRunName(fmt.Sprintf("Call at %+.2f s: %.400s", c.Seconds-at, c)))
	}
	return lines
}

// reportWithoutRun adds a finding that no plan has shown.
func (s *Session) reportWithoutRun(check string, resource kube.Key, found conversion.Finding) {
	result, name := s.results[check], s.withKind(check+"-"+found.Cause, resource.Kind)
	result.lower(judge.Fail, []kube.Key{resource}, found.Summary)
	i := slices.IndexFunc(result.Findings, func(f Finding) bool { return f.Name == name })
	if i < 0 {
		i, result.Findings = len(result.Findings), append(result.Findings,
			Finding{Name: name, Summary: found.Summary, Verdict: judge.Fail})
		s.tell(func(p *Progress) { p.Findings++ })
	}
	evidence := examples.WithoutRun(found.Evidence, examples.Run)
	if !slices.Contains(result.Findings[i].Evidence, evidence) {
		result.Findings[i].Evidence = append(result.Findings[i].Evidence, evidence)
	}
}

// reportUnseenExit makes a finding of an exit that no checkpoint has seen, as between two plans.
func (s *Session) reportUnseenExit() error {
	provider := s.Cluster.Plane.Provider
	i := slices.IndexFunc(provider.Exits(), func(e plane.Exit) bool { return !e.Killed })
	if i < 0 || s.sawEnd {
		return nil
	}
	whole := s.newPart(s.Examples, false)
	exit, p := provider.Exits()[i], whole.own(whole.cleanRun())[0]
	p.check, p.does = s.Checks[0], "ran the provider, between two checkpoints of its plans"
	a := &attempt{plan: p, log: [2]int64{0, provider.LogSize()}}
	a.History = history.History{
		Version: history.Version, Unique: []string{examples.Run},
		Exits: []history.Exit{{Status: exit.Status, Log: exit.Log}}, Checkpoints: []history.Checkpoint{{}},
	}
	symptom := judge.Symptoms(a.History)[0]
	symptom.Checkpoint = len(p.checkpoints()) - 1
	return s.report(&suspect{attempt: a, symptom: symptom}, a)
}
