package conclusion

import (
	"cmp"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
)

// A Result is what one check, or one column of a survey, says of one resource.
type Result struct {
	Verdict judge.Verdict `json:"verdict"`
	Reason  string        `json:"reason"`
	// Evidence is what was seen: for a pass, each thing that it rests on.
	Evidence []string `json:"evidence,omitempty"`
	// FailedOnce marks an unknown result whose failure may have been chance.
	FailedOnce bool `json:"failedOnce,omitempty"`
	// Cause is the same for failures with one reason.
	Cause string `json:"-"`
}

// A fact is one thing that is known of a check. Results are made of nothing else.
type fact struct {
	check string
	// resources are those that it is about, as plans name them. With none it is about each.
	resources []kube.Key
	kind      factKind
	text      string
	// suspect is set if it tells of a symptom. failedOnce says that a second look did not show that.
	suspect    *suspect
	failedOnce bool
}

// The kinds of fact. Of those about one resource, the last in this list decides its result.
type factKind int

const (
	remark       factKind = iota // It is worth a note, and proves nothing.
	evidence                     // It speaks for a pass.
	inapplicable                 // The check does not apply.
	gap                          // Something could not be seen or played.
	failure
)

var verdicts = map[factKind]judge.Verdict{evidence: judge.Pass, inapplicable: judge.Skipped, failure: judge.Fail}

// NotPlayed is the reason of a result about which nothing is known.
const NotPlayed = "it was stopped before its end"

func (f fact) isAbout(resource kube.Key) bool {
	return len(f.resources) == 0 || slices.Contains(f.resources, resource)
}

// resultOf returns a check's result for one resource, and the fact that decides it.
func resultOf(facts []fact, check string, resource kube.Key) (Result, fact) {
	var r Result
	decisive := fact{kind: remark}
	for _, f := range facts {
		if f.check != check || !f.isAbout(resource) {
			continue
		}
		if f.kind == evidence && !slices.Contains(r.Evidence, f.text) {
			r.Evidence = append(r.Evidence, f.text)
		}
		if f.kind > decisive.kind {
			decisive = f
		}
	}
	r.Verdict = verdicts[decisive.kind]
	r.FailedOnce = decisive.failedOnce
	if decisive.kind != evidence {
		r.Reason = cmp.Or(decisive.text, NotPlayed)
	}
	return r, decisive
}
