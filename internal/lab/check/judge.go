package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

const (
	// A suspect must show again in each of this many replays.
	replays = 2
	// Of the suspects with one cause, this many are replayed at once, for this many rounds.
	suspectsAtOnce = 3
	rounds         = 2
)

// known returns the scenario in the catalogue that a suspect matches, or "".
func (t *trial) known() string {
	has := func(words string) bool { return strings.Contains(t.Reason, words) }
	switch symptom := t.symptom(); {
	case symptom == stopped:
		return "create-pending"
	case symptom == duplicated && t.check == Crash:
		return "duplicate-after-restart"
	case symptom == differs && has("connection Secret"):
		return "write-once-secret"
	case symptom != stuck:
	case crossplane.FailureIn(t.Reason) == crossplane.UsageRefused:
		return "stuck-namespace"
	case has(crossplane.ConfigKind) && has("not found"):
		return "config-swept"
	case strings.Contains(strings.ToLower(t.Reason), "secret") && has("not found"):
		return "credentials-swept"
	}
	return ""
}

// cause is the same for suspects that make one finding.
func (t *trial) cause() string { return t.check + "-" + cmp.Or(t.known(), t.symptom().name) }

// replayName differs from cause to cause, so that one `repro run` can take every finding's file.
// It is shorter than the cause, because it becomes a part of each resource's name.
func (t *trial) replayName() string {
	return fmt.Sprintf("%s-%04x", t.symptom().name, crc32.ChecksumIEEE([]byte(t.cause()))&0xffff)
}

// judge turns trials into verdicts and findings.
func (s *Session) judge(ctx context.Context, trials []*trial) error {
	var causes []string
	suspects, struck := map[string][]*trial{}, map[string]int{}
	for _, t := range trials {
		switch result := s.results[t.check]; {
		case t.History == nil || ctx.Err() != nil && t.probe < 0:
		case t.symptom() == unmet:
			struck[t.check]++
		case t.symptom() == untried:
			result.note(Unknown, fmt.Sprintf("%.600s", t.Reason))
		case t.probe >= 0:
			if suspects[t.cause()] = append(suspects[t.cause()], t); len(suspects[t.cause()]) == 1 {
				causes = append(causes, t.cause())
			}
		case t.Verdict != scenario.Reproduced:
			result.note(Unknown, fmt.Sprintf("a plan could not be played: %.300s", t.Reason))
		}
	}
	for name, n := range struck {
		verdict := Pass
		if 2*n > s.results[name].Plans {
			verdict = Unknown
		}
		s.results[name].note(verdict, "in "+text.Count(n, "plan")+", the write that was to be struck did not come")
	}
	for round := 0; round < rounds && len(causes) > 0 && ctx.Err() == nil; round++ {
		s.Say("Replaying " + text.Count(len(causes), "suspect"))
		var err error
		if causes, err = s.confirm(ctx, causes, suspects, round); err != nil {
			return err
		}
	}
	for _, cause := range causes {
		t := suspects[cause][0]
		// A panic ends the plans beside it too, so those have shown nothing.
		verdict, why := Pass, "did not show again in a replay"
		if ctx.Err() != nil {
			verdict, why = Unknown, "was not replayed"
		} else if t.symptom() == panicked || len(suspects[cause]) > suspectsAtOnce*rounds && t.symptom().verdict == Fail {
			verdict = Unknown
		}
		s.results[t.check].note(verdict, fmt.Sprintf("a suspect from %s %s: %s, when it %s", text.Count(len(suspects[cause]), "plan"), why, t.symptom().summary, t.does))
	}
	return nil
}

// confirm replays the next suspects of each cause, and returns the causes that are still open.
func (s *Session) confirm(ctx context.Context, causes []string, suspects map[string][]*trial, round int) (open []string, err error) {
	replaysOf, waves := map[*trial][]*trial{}, map[string][]*trial{}
	for _, cause := range causes {
		all := suspects[cause]
		slices.SortStableFunc(all, func(a, b *trial) int { return cmp.Compare(a.untilExit(), b.untilExit()) })
		for _, t := range all[min(len(all), round*suspectsAtOnce):min(len(all), (round+1)*suspectsAtOnce)] {
			file, err := t.replay(s.ProviderArgs)
			if err != nil {
				return nil, err
			}
			wave := string(t.phase)
			if t.symptom() == panicked { // It may end the provider for everyone.
				wave = t.does
			} else if t.phase == update {
				wave = string(create)
			}
			for range replays {
				replay := &trial{plan: t.plan, file: file}
				replaysOf[t], waves[wave] = append(replaysOf[t], replay), append(waves[wave], replay)
			}
		}
	}
	for _, wave := range waves {
		s.play(ctx, wave, func(*trial) {})
	}
	for _, cause := range causes {
		i := slices.IndexFunc(suspects[cause], func(t *trial) bool {
			return len(replaysOf[t]) > 0 && !slices.ContainsFunc(replaysOf[t], func(r *trial) bool { return r.Verdict != scenario.Reproduced })
		})
		if i < 0 {
			open = append(open, cause)
		} else {
			err = errors.Join(err, s.report(suspects[cause][i], replaysOf[suspects[cause][i]][0], len(suspects[cause])))
		}
	}
	return open, err
}

// untilExit ranks the suspects of a panic: the likeliest was struck just before the provider ended.
func (t *trial) untilExit() time.Duration {
	exits, writes := history.All[history.Exited](t.History), history.All[history.Wrote](t.History)
	i := slices.IndexFunc(writes, func(w history.Entry[history.Wrote]) bool { return w.Fact.Fault != "" })
	if t.symptom() != panicked || len(exits) == 0 || i < 0 || exits[0].At.Before(writes[i].At) {
		return math.MaxInt64
	}
	return exits[0].At.Sub(writes[i].At)
}

func (s *Session) report(t, replay *trial, plans int) error {
	symptom, result := t.symptom(), s.results[t.check]
	f := Finding{
		Summary: symptom.summary, Verdict: symptom.verdict, Known: t.known(), Replay: filepath.Join(s.Replays, t.cause()+".yaml"), Clean: s.clean, Faulty: replay.Result,
		Evidence: []string{"Done: it " + t.does + ".", "Expected: " + symptom.expected + ".", fmt.Sprintf("Happened: %.1500s.", strings.Join(replay.Evidence, "; "))},
	}
	if plans > 1 {
		f.Evidence = append(f.Evidence, fmt.Sprintf("%d plans ended this way.", plans))
	}
	writes := slices.DeleteFunc(history.All[history.Wrote](replay.History), func(w history.Entry[history.Wrote]) bool { return isOfAConfig(w.Fact) })
	slices.SortFunc(writes, func(a, b history.Entry[history.Wrote]) int { return a.Fact.Received.Compare(b.Fact.Received) })
	if i := slices.IndexFunc(writes, func(w history.Entry[history.Wrote]) bool { return w.Fact.Fault != "" }); i >= 0 {
		for _, w := range writes[max(0, i-3):min(len(writes), i+5)] {
			line := fmt.Sprintf("Write at %+.2f s: %s", w.Fact.Received.Sub(writes[i].Fact.Received).Seconds(), w.Fact)
			f.Evidence = append(f.Evidence, strings.ReplaceAll(line, "-"+replay.Name, ""))
		}
	}
	result.Findings = append(result.Findings, f)
	result.note(symptom.verdict, "")
	s.tell(func(p *Progress) { p.Findings++ })
	// The file has the examples' Secrets.
	return errors.Join(os.MkdirAll(s.Replays, 0o755), os.WriteFile(f.Replay, []byte(replay.file.Source), 0o600))
}
