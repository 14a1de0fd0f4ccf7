package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conversion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// The checks.
const (
	Lifecycle         = "lifecycle"
	Settles           = "settles"
	Policies          = "policies"
	NamespaceDeletion = "namespace-deletion"
	ConfigInUse       = "config-in-use"
	Crash             = "crash"
	APIErrors         = "api-errors"
	StaleCache        = "stale-cache"
	CloudErrors       = "cloud-errors"
	Import            = "import"
	Conversion        = "conversion"
	Upgrade           = "upgrade"
)

var (
	// Usual are the checks that need no flag.
	Usual = []string{Lifecycle, Settles, Policies, NamespaceDeletion, ConfigInUse, Crash, APIErrors, StaleCache}
	// withCleanRuns are those that rest on the provider's clean runs.
	withCleanRuns = slices.Concat(Usual, []string{CloudErrors, Import})
	// Names has each check, in order.
	Names = slices.Concat(withCleanRuns, []string{Conversion, Upgrade})
)

// A Result is one check. Its JSON is what `repro check --json` prints.
type Result struct {
	Check    string        `json:"check" secret:"no"`
	Verdict  judge.Verdict `json:"verdict"`
	Plans    int           `json:"plans"`
	Seconds  float64       `json:"seconds"`
	Findings []Finding     `json:"findings"`
	// Resources has each resource's own verdict.
	Resources []ResourceResult `json:"resources"`
	// Notes say what was not tried, or could not be seen.
	Notes []string `json:"notes,omitempty"`
	// Allowed says that the user has allowed each of its failures.
	Allowed bool `json:"allowed,omitempty"`

	// blind says that something was unknown, even if something else failed.
	blind bool
}

// A ResourceResult is what one check says of one resource, which is named as in its example.
type ResourceResult struct {
	kube.Key
	Verdict judge.Verdict `json:"verdict"`
	Reason  string        `json:"reason,omitempty"`
}

// A Finding is one cause, which replays have confirmed.
type Finding struct {
	// Name stays the same from one check to the next.
	Name    string `json:"name" secret:"no"`
	Summary string `json:"summary" secret:"no"`
	// Verdict is pass for behaviour that upstream has designed.
	Verdict  judge.Verdict `json:"verdict"`
	Evidence []string      `json:"evidence"`
	// Replay, History and Log are the paths of its scenario file, its history and the provider's log.
	// They are empty if it was found with no run, as from the CRDs alone.
	Replay  string `json:"replay" secret:"no"`
	History string `json:"history" secret:"no"`
	Log     string `json:"log" secret:"no"`
	// Account is the value of ${Account} in the run that shows it.
	Account string `json:"account,omitempty" secret:"no"`
	// Known is the scenario in the catalogue that it matches.
	Known string `json:"known,omitempty" secret:"no"`

	// Clean and Faulty are for a report to draw.
	Clean, Faulty history.Result `json:"-"`
}

func newResult(check string, e *examples.Examples) *Result {
	r := &Result{Check: check, Verdict: judge.Pass, Findings: []Finding{}}
	for _, o := range e.Resources() {
		r.Resources = append(r.Resources, ResourceResult{Key: e.Given(kube.KeyOf(o)), Verdict: judge.Pass})
	}
	for _, key := range slices.SortedFunc(maps.Keys(e.Skipped),
		func(a, b kube.Key) int { return cmp.Compare(a.String(), b.String()) }) {
		r.Resources = append(r.Resources, ResourceResult{Key: key, Verdict: judge.Skipped, Reason: e.Skipped[key]})
	}
	return r
}

// note lowers a verdict to the one given, and says why once. It is about some resources, or with none about each.
func (r *Result) note(v judge.Verdict, resources []kube.Key, why string) {
	if !slices.Contains(r.Notes, why) {
		r.Notes = append(r.Notes, why)
	}
	r.lower(v, resources, why)
}

func (r *Result) lower(v judge.Verdict, resources []kube.Key, why string) {
	r.blind = r.blind || v == judge.Unknown
	skipped := true
	for i, own := range r.Resources {
		named := slices.Contains(resources, own.Key) || len(resources) == 0 && own.Verdict != judge.Skipped
		if named && isWorse(v, own.Verdict) {
			r.Resources[i].Verdict, r.Resources[i].Reason = v, why
		}
		skipped = skipped && r.Resources[i].Verdict == judge.Skipped
	}
	// A check applies if it does to any resource.
	if isWorse(v, r.Verdict) && (v != judge.Skipped || skipped) {
		r.Verdict = v
	}
}

func isWorse(a, b judge.Verdict) bool {
	order := []judge.Verdict{judge.Pass, judge.Skipped, judge.Unknown, judge.Fail}
	return slices.Index(order, a) > slices.Index(order, b)
}

// Allowable returns the names that --allow takes: the checks, the known scenarios and the findings.
func Allowable() []string {
	causes := append(judge.Names(), conversion.Causes...)
	all := slices.Clone(Names)
	for _, s := range scenario.All() {
		causes, all = append(causes, s.Name()), append(all, s.Name())
	}
	for _, name := range Names {
		for _, cause := range causes {
			all = append(all, name+"-"+cause)
		}
	}
	return all
}

// WithoutKind returns a finding's name without the kind that it has where several are checked.
func WithoutKind(name string) string { return strings.Split(name, ".")[0] }

// Allow marks the failures of these checks, known scenarios and findings as allowed.
func Allow(results []Result, allowed []string) {
	for i, r := range results {
		results[i].Allowed = r.Verdict == judge.Fail && !slices.ContainsFunc(r.Findings, func(f Finding) bool {
			return f.Verdict == judge.Fail && !slices.ContainsFunc(allowed, func(name string) bool {
				return name != "" && slices.Contains([]string{r.Check, f.Known, f.Name, WithoutKind(f.Name)}, name)
			})
		})
	}
}

// CannotTell says whether a check is unknown. One whose failures are allowed can be so too.
func (r Result) CannotTell() bool { return r.Verdict == judge.Unknown || r.Allowed && r.blind }

// Status returns 1 if a check failed, else 2 if none gave an answer, or under strict if one did not, else 0.
func Status(results []Result, strict bool) int {
	switch {
	case slices.ContainsFunc(results, func(r Result) bool { return r.Verdict == judge.Fail && !r.Allowed }):
		return 1
	case strict && slices.ContainsFunc(results, Result.CannotTell):
		return 2
	case slices.ContainsFunc(results, func(r Result) bool { return r.Verdict == judge.Fail || r.Verdict == judge.Pass }):
		return 0
	}
	return 2
}
