package survey

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// resultAt has the result that each checkpoint tells of.
var resultAt = map[scenario.Checkpoint]string{
	scenario.Ready: Ready, scenario.Settled: Settles, scenario.Updated: Update, scenario.Imported: Import,
	scenario.Deleted: Delete, scenario.CloudEmpty: Delete, scenario.Upgraded: Upgrade,
}

// resultsOf reads the history of a resource's run with the rules of repro check. It has no
// result that the run did not come to.
func resultsOf(h history.History, example *kube.Object) map[string]Result {
	results, key := map[string]Result{}, kube.KeyOf(example)
	// What lasts cannot be tried again. It is told once, and decides the result in which it first shows.
	told, decided := map[*judge.Rule]bool{}, map[string]bool{}
	failures := map[string]int{}
	for i, at := range h.Checkpoints {
		name := resultAt[at.Name]
		if name == "" {
			continue
		}
		// An end of the provider is no one resource's result.
		symptoms := slices.DeleteFunc(judge.Latest(h.Until(i)), func(s judge.Symptom) bool { return s.Fatal || told[s.Rule] })
		switch earlier := results[name]; {
		case decided[name]:
		case len(symptoms) > 0:
			results[name] = resultOf(symptoms[0], h, at, example)
			failures[name]++
		case earlier.Verdict == "":
			results[name] = Result{Verdict: judge.Pass}
		case earlier.Verdict == judge.Fail && isRepeat(h, i):
			results[name] = earlier.byChance("it failed, and then passed when it was tried again")
		}
		for _, s := range symptoms {
			if s.Lasts {
				told[s.Rule], decided[name] = true, true
			}
		}
	}
	// An event can tell of a change after its checkpoint was judged, and then there has been no second try.
	for _, name := range []string{Settles, Import} {
		if once := results[name]; once.Verdict == judge.Fail && failures[name] == 1 && !decided[name] {
			results[name] = once.byChance("it failed once, and was not tried again")
		}
	}
	if judge.LacksPolicies(judge.FirstImport(h, key)) && !decided[Import] {
		results[Import] = Result{Verdict: judge.Skipped, Reason: "its kind has no management policies"}
	}
	if results[Delete].Verdict == judge.Pass && !crossplane.DeletesExternal(example) {
		results[Delete] = Result{Verdict: judge.Skipped, Reason: "its policies keep its external resource"}
	}
	if last := h.Last(scenario.CloudEmpty); results[Delete].Verdict == judge.Pass && last.Name != "" && last.Cloud == nil {
		if why := judge.WhyLeakIsUnseen(h, key); why != "" {
			results[Delete] = Result{Verdict: judge.Unknown, Reason: "it has gone, but a leak cannot be seen, since " + why}
		}
	}
	return results
}

// isRepeat says whether a checkpoint is a second try: one after a failure of its own name that another try could mend.
func isRepeat(h history.History, checkpoint int) bool {
	for i := checkpoint - 1; i >= 0; i-- {
		if h.Checkpoints[i].Name == h.Checkpoints[checkpoint].Name {
			return len(judge.Fresh(h.Until(i))) > 0
		}
	}
	return false
}

func resultOf(s judge.Symptom, h history.History, at history.Checkpoint, example *kube.Object) Result {
	key := kube.KeyOf(example)
	o := at.Get(key)
	r := Result{Verdict: s.Verdict, Reason: s.Evidence}
	switch {
	case s.Rule == judge.NotReady && o != nil && crossplane.ErrorOf(o) == "" && crossplane.Timeout(example) == 0:
		r.Verdict, r.Reason = judge.Unknown, "its time ran out with no error: "+s.Evidence
	case s.Rule == judge.NotDeleted && judge.MayBeSlow(h, s):
		r.Verdict, r.Reason = judge.Unknown, "its time ran out with no error: "+s.Evidence
	case s.Rule == judge.NotReady || s.Rule == judge.NotDeleted:
		r.Reason = judge.LastError(h, cmp.Or(o, example), at.Seconds)
	case s.Summary != "":
		r.Reason = s.Summary + ": " + s.Evidence
	}
	r.Reason = examples.WithoutRun(r.Reason, h.Unique[0])
	// One answer of the cloud's is one cause, whichever call and whichever kind of a service has met it.
	r.Cause = key.Kind + " " + r.Reason
	if last, refused := judge.Refusal(h, cmp.Or(o, example), at.Seconds); refused && s.Blocks {
		r.Cause = key.Group + " " + strings.ReplaceAll(last.Answer(), last.Name, "")
	}
	r.Cause = particular.ReplaceAllString(strings.ReplaceAll(r.Cause, key.Name, ""), "")
	return r
}

// particular matches the words that differ between resources with one trouble: those with a digit, but for a status.
var particular = regexp.MustCompile(`\S*(\d[^\s\d]|[^\s\d]\d|\d{4})\S*|\b\d\d?\b`)
