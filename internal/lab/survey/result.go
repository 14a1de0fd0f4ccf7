package survey

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

// A Row is one resource, as one file has it. Its JSON is what `repro survey --json` prints.
type Row struct {
	File       string            `json:"file" secret:"no"`
	APIVersion string            `json:"apiVersion" secret:"no"`
	Kind       string            `json:"kind" secret:"no"`
	Name       string            `json:"name" secret:"no"`
	Results    map[string]Result `json:"results"`
	// DryRun says that nothing but applies was tried.
	DryRun bool `json:"dryRun,omitempty"`
	// Shard is set in a share of a survey.
	Shard *Shard `json:"shard,omitempty"`
}

// A Result is one thing that a survey has tried, beside what an earlier survey said of it.
type Result struct {
	conclusion.Result
	// Before is the verdict of the earlier survey, if one was given and had this result.
	Before *judge.Verdict `json:"before,omitempty"`
	// FailedOnceBefore is that survey's FailedOnce.
	FailedOnceBefore bool `json:"-"`
}

func (r Result) was(v judge.Verdict) bool { return r.Before != nil && *r.Before == v }

func (r Row) String() string {
	if r.Kind == "" || r.File == "" {
		return r.File + r.Kind
	}
	return r.Kind + "/" + r.Name + " in " + r.File
}

// ReadRows reads the JSON of an earlier survey.
func ReadRows(path string) ([]Row, error) {
	rows, err := readRows("--expect", path)
	if err == nil && len(rows) == 0 {
		return nil, fmt.Errorf("--expect must be what `repro survey --json` has printed, but %s is empty", path)
	}
	return rows, err
}

// readRows reads the file of a flag.
func readRows(flag, path string) (rows []Row, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", flag, err)
	}
	defer func() { _ = file.Close() }()
	decoder := json.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	for {
		var row Row
		err := decoder.Decode(&row)
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err == nil && len(row.Results) == 0 {
			err = errors.New("it has no results")
		}
		if err != nil {
			return nil, fmt.Errorf("%s must be what `repro survey --json` has printed, "+
				"but cannot read object %d of %s: %w", flag, len(rows)+1, path, err)
		}
		rows = append(rows, row)
	}
}

// Compare notes in each result what an earlier survey said. A file may hold one kind and name twice.
func Compare(rows, earlier []Row) {
	earlier = slices.Clone(earlier)
	for _, row := range rows {
		i := slices.IndexFunc(earlier, func(old Row) bool {
			return filepath.Clean(old.File) == filepath.Clean(row.File) && old.Kind == row.Kind && old.Name == row.Name
		})
		if i < 0 {
			continue
		}
		for name, result := range row.Results {
			if old, found := earlier[i].Results[name]; found {
				result.Before = &old.Verdict
				result.FailedOnceBefore = old.FailedOnce
				row.Results[name] = result
			}
		}
		earlier = slices.Delete(earlier, i, i+1)
	}
}

// IsNewFailure says whether a result fails, and was not known to.
func (r Result) IsNewFailure() bool { return r.Verdict == judge.Fail && !r.failedBefore() }

// A race in a provider fails one try in one survey and both in the next, and has got no worse by that.
func (r Result) failedBefore() bool { return r.was(judge.Fail) || r.FailedOnceBefore }

// IsNewUnknown says whether a result is unknown, and was neither that nor the same failure before.
func (r Result) IsNewUnknown() bool {
	return r.Verdict == judge.Unknown && !r.was(judge.Unknown) && (!r.FailedOnce || !r.failedBefore())
}

// IsNoLongerKnown says whether a result that passed is unknown now.
func (r Result) IsNoLongerKnown() bool { return r.Verdict == judge.Unknown && r.was(judge.Pass) }

// IsBetter says whether a result passes that did not.
func (r Result) IsBetter() bool {
	return r.Verdict == judge.Pass && r.Before != nil && !r.was(judge.Pass)
}

// Status is that of a check, but counts only what has got worse if there is an earlier survey.
func Status(rows []Row, strict bool) int {
	has := func(match func(Result) bool) bool {
		return slices.ContainsFunc(rows, func(row Row) bool {
			return slices.ContainsFunc(slices.Collect(maps.Values(row.Results)), match)
		})
	}
	switch {
	case has(Result.IsNewFailure) || strict && has(Result.IsNoLongerKnown):
		return 1
	case strict && has(Result.IsNewUnknown):
		return 2
	case slices.ContainsFunc(rows, Row.hasAnswer):
		return 0
	case has(Result.isFailure) && !has(Result.isUnknown): // Nothing could be played, as was known.
		return 0
	}
	return 2
}

func (r Result) isFailure() bool { return r.Verdict == judge.Fail }
func (r Result) isUnknown() bool { return r.Verdict == judge.Unknown }

// hasAnswer says whether a row tells anything of the provider. Whether a manifest applies does not,
// but a dry run asks no more.
func (r Row) hasAnswer() bool {
	for name, result := range r.Results {
		if (name != plan.Applies || r.DryRun) && (result.Verdict == judge.Pass || result.Verdict == judge.Fail) {
			return true
		}
	}
	return false
}

// A Group is the failures of one result that have one reason.
type Group struct {
	Result string
	Rows   []Row
}

// Reason returns that of its first resource.
func (g Group) Reason() string { return g.Rows[0].Results[g.Result].Reason }

// Groups returns those of the results that match, the widest first.
func Groups(rows []Row, match func(Result) bool) (groups []Group) {
	for _, name := range plan.SurveyResults {
		at := map[string]int{}
		for _, row := range rows {
			if result, has := row.Results[name]; has && match(result) {
				cause := cmp.Or(result.Cause, result.Reason)
				if _, known := at[cause]; !known {
					at[cause] = len(groups)
					groups = append(groups, Group{Result: name})
				}
				groups[at[cause]].Rows = append(groups[at[cause]].Rows, row)
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Rows) - len(a.Rows) })
	return groups
}
