package conclusion

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A Check is the result of one. Its JSON is what `repro check --json` prints.
type Check struct {
	Check    string        `json:"check" secret:"no"`
	Verdict  judge.Verdict `json:"verdict"`
	Plans    int           `json:"plans"`
	Seconds  float64       `json:"seconds"`
	Findings []Finding     `json:"findings"`
	// Resources has each resource's own result.
	Resources []ResourceResult `json:"resources"`
	// Evidence is what was seen to be right, of any resource.
	Evidence []string `json:"evidence,omitempty"`
	// Notes say what was not tried, or could not be seen.
	Notes []string `json:"notes,omitempty"`
	// Allowed says that the user has allowed each of its failures.
	Allowed bool `json:"allowed,omitempty"`

	// hasGap says that something was unknown, even if something else failed.
	hasGap bool
}

// A ResourceResult is what one check says of one resource, which is named as in its example.
type ResourceResult struct {
	kube.Key
	Result
}

// resultOfCheck sums up a check. It passes if some resource does, and nothing about it is unknown or has failed.
func (c *checker) resultOfCheck(name string) Check {
	r := Check{Check: name, Plans: c.plansPlayed[name], Findings: []Finding{}}
	for _, f := range c.findings {
		if f.check == name {
			r.Findings = append(r.Findings, f)
		}
	}
	has := map[judge.Verdict]bool{}
	for _, o := range c.Examples.Resources() {
		own, _ := resultOf(c.facts, name, kube.KeyOf(o))
		has[own.Verdict] = true
		r.Resources = append(r.Resources, ResourceResult{Key: c.Examples.Given(kube.KeyOf(o)), Result: own})
	}
	byName := func(a, b kube.Key) int { return cmp.Compare(a.String(), b.String()) }
	for _, key := range slices.SortedFunc(maps.Keys(c.Examples.Skipped), byName) {
		skipped := Result{Verdict: judge.Skipped, Reason: c.Examples.Skipped[key]}
		r.Resources = append(r.Resources, ResourceResult{Key: key, Result: skipped})
	}
	// A fact can be about a config too, which has no result of its own.
	for _, f := range c.facts {
		if f.check == name {
			has[judge.Fail] = has[judge.Fail] || f.kind == failure
			has[judge.Unknown] = has[judge.Unknown] || f.kind == gap
			r.add(f)
		}
	}
	r.hasGap = has[judge.Unknown]
	for _, verdict := range []judge.Verdict{judge.Fail, judge.Unknown, judge.Pass, judge.Skipped} {
		if has[verdict] {
			r.Verdict = verdict
			break
		}
	}
	if r.Verdict == judge.Unknown && len(r.Notes)+len(r.Findings) == 0 {
		r.Notes = []string{NotPlayed}
	}
	return r
}

func (r *Check) add(f fact) {
	isFinding := f.kind == failure || f.suspect != nil && f.text == f.suspect.symptom.Summary
	switch {
	case isFinding:
	case f.kind == evidence && !slices.Contains(r.Evidence, f.text):
		r.Evidence = append(r.Evidence, f.text)
	case f.kind != evidence && !slices.Contains(r.Notes, f.text):
		r.Notes = append(r.Notes, f.text)
	}
}

// Allowable returns the names that --allow takes: the checks, the known scenarios and the findings.
func Allowable() []string {
	causes := slices.Concat(judge.Names(), conversion.Causes)
	all := slices.Clone(plan.Checks)
	for _, s := range scenario.All() {
		causes = append(causes, s.Name())
		all = append(all, s.Name())
	}
	for _, name := range plan.Checks {
		for _, cause := range causes {
			all = append(all, name+"-"+cause)
		}
	}
	return all
}

// WithoutKind returns a finding's name without the kind that it has where several are checked.
func WithoutKind(name string) string { return strings.Split(name, ".")[0] }

// Allow marks the failures of these checks, known scenarios and findings as allowed.
func Allow(results []Check, allowed []string) {
	for i, r := range results {
		isNew := func(f Finding) bool {
			covers := func(name string) bool {
				return name != "" && (name == r.Check || name == f.Known || strings.HasPrefix(f.Name+".", name+"."))
			}
			return f.Verdict == judge.Fail && !slices.ContainsFunc(allowed, covers)
		}
		results[i].Allowed = r.Verdict == judge.Fail && len(r.Findings) > 0 && !slices.ContainsFunc(r.Findings, isNew)
	}
}

// Problems returns the findings, without the stops that pass.
func (r Check) Problems() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Verdict == judge.Pass })
}

// Stops returns the findings that pass, where the provider stops by design.
func (r Check) Stops() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Verdict != judge.Pass })
}

// CannotTell says whether a check is unknown. One whose failures are allowed can be so too.
func (r Check) CannotTell() bool { return r.Verdict == judge.Unknown || r.Allowed && r.hasGap }

// Status returns 1 if a check failed, else 2 if none gave an answer, or under strict if one did not, else 0.
func Status(results []Check, strict bool) int {
	switch {
	case slices.ContainsFunc(results, func(r Check) bool { return r.Verdict == judge.Fail && !r.Allowed }):
		return 1
	case strict && slices.ContainsFunc(results, Check.CannotTell):
		return 2
	case slices.ContainsFunc(results, func(r Check) bool { return r.Verdict == judge.Fail || r.Verdict == judge.Pass }):
		return 0
	}
	return 2
}
