package check

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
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
		Replay: path + ".yaml", History: path + ".history.json", Log: path + ".log",
		Evidence: slices.Concat(
			[]string{"Done: it " + c.does + ".", "Expected: " + symptom.Expected + ".", "Happened: " + symptom.Evidence + "."},
			more, shown.aroundFault()),
	}
	if f.Faulty.File = file.Source; len(s.clean) > 0 {
		f.Clean = s.clean[0].Result
	}
	result := s.results[c.check]
	result.Findings, s.sawEnd = append(result.Findings, f), s.sawEnd || symptom.Fatal
	result.lower(symptom.Verdict, s.resourceOf(c), symptom.Summary)
	s.tell(func(p *Progress) { p.Findings++ })
	log, err := s.Cluster.Plane.Provider.LogBetween(shown.log[0], shown.log[1])
	return errors.Join(err, s.Keep(f, shown.History, log))
}

// aroundFault returns the writes before and after the first that met the fault.
func (a *attempt) aroundFault() (lines []string) {
	writes := slices.DeleteFunc(slices.Clone(a.History.Writes), isOfAConfig)
	if i := slices.IndexFunc(writes, func(w history.Write) bool { return w.Fault != "" }); i >= 0 {
		for _, w := range writes[max(0, i-3):min(len(writes), i+5)] {
			lines = append(lines, a.withoutRunName(fmt.Sprintf("Write at %+.2f s: %s", w.Seconds-writes[i].Seconds, w)))
		}
	}
	return lines
}

// reportUnseenExit makes a finding of an exit that no checkpoint has seen, as between two plans.
func (s *Session) reportUnseenExit() error {
	provider := s.Cluster.Plane.Provider
	i := slices.IndexFunc(provider.Exits(), func(e plane.Exit) bool { return !e.Killed })
	if i < 0 || s.sawEnd {
		return nil
	}
	exit, p := provider.Exits()[i], s.planner(nil).clean()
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
