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

	"github.com/provider-repro/provider-repro/internal/lab/judge"
)

// The results of a resource.
const (
	Applies = "applies"
	Ready   = "ready"
	Settles = "settles"
	Update  = "update"
	Import  = "import"
	Delete  = "delete"
	// Upgrade is there only with --upgrade-from.
	Upgrade = "upgrade"
)

// Names has each result, in order.
var Names = []string{Applies, Ready, Settles, Update, Import, Delete, Upgrade}

// A Row is one resource, as one file has it. Its JSON is what `repro survey --json` prints.
type Row struct {
	File       string            `json:"file" secret:"no"`
	APIVersion string            `json:"apiVersion" secret:"no"`
	Kind       string            `json:"kind" secret:"no"`
	Name       string            `json:"name" secret:"no"`
	Results    map[string]Result `json:"results"`
}

// A Result is one thing that a survey has tried.
type Result struct {
	Verdict judge.Verdict `json:"verdict"`
	Reason  string        `json:"reason"`
	// FailedOnce marks an unknown result whose failure may have been chance.
	FailedOnce bool `json:"failedOnce,omitempty"`
	// Before is the verdict of the earlier survey, if one was given and had this result.
	Before judge.Verdict `json:"before,omitempty"`
	// FailedOnceBefore is that survey's FailedOnce.
	FailedOnceBefore bool `json:"-"`
	// Cause is the same for failures with one reason.
	Cause string `json:"-"`
}

// byChance returns a failure as one that has not been confirmed, and says why.
func (r Result) byChance(why string) Result {
	return Result{Verdict: judge.Unknown, Reason: why + ": " + r.Reason, FailedOnce: true}
}

func (r Row) String() string {
	if r.Kind == "" || r.File == "" {
		return r.File + r.Kind
	}
	return r.Kind + "/" + r.Name + " in " + r.File
}

// ReadRows reads the JSON of an earlier survey.
func ReadRows(path string) (rows []Row, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read --expect: %w", err)
	}
	defer func() { _ = file.Close() }()
	for decoder := json.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop))); err == nil; {
		var row Row
		if err = decoder.Decode(&row); err == nil && len(row.Results) == 0 {
			err = errors.New("it has no results")
		}
		for name, result := range row.Results {
			if !slices.Contains([]judge.Verdict{judge.Pass, judge.Fail, judge.Unknown, judge.Skipped}, result.Verdict) {
				err = fmt.Errorf("the verdict of %s is %q", name, result.Verdict)
			}
		}
		rows = append(rows, row)
	}
	if !errors.Is(err, io.EOF) || len(rows) == 1 {
		return nil, fmt.Errorf("--expect must be what `repro survey --json` has printed, but cannot read object %d of %s: %w",
			len(rows), path, err)
	}
	return rows[:len(rows)-1], nil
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
			old := earlier[i].Results[name]
			result.Before, result.FailedOnceBefore = old.Verdict, old.FailedOnce
			row.Results[name] = result
		}
		earlier = slices.Delete(earlier, i, i+1)
	}
}

// IsNewFailure says whether a result fails, and was not known to.
func (r Result) IsNewFailure() bool { return r.Verdict == judge.Fail && !r.failedBefore() }

// A race in a provider fails one try in one survey and both in the next, and has got no worse by that.
func (r Result) failedBefore() bool { return r.Before == judge.Fail || r.FailedOnceBefore }

// IsNewUnknown says whether a result is unknown, and was neither that nor the same failure before.
func (r Result) IsNewUnknown() bool {
	return r.Verdict == judge.Unknown && r.Before != judge.Unknown && (!r.FailedOnce || !r.failedBefore())
}

// IsNoLongerKnown says whether a result that passed is unknown now.
func (r Result) IsNoLongerKnown() bool { return r.Verdict == judge.Unknown && r.Before == judge.Pass }

// IsBetter says whether a result passes that did not.
func (r Result) IsBetter() bool {
	return r.Verdict == judge.Pass && r.Before != "" && r.Before != judge.Pass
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
	case has(func(r Result) bool { return r.Verdict == judge.Pass || r.Verdict == judge.Fail }):
		return 0
	}
	return 2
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
	for _, name := range Names {
		at := map[string]int{}
		for _, row := range rows {
			if result, has := row.Results[name]; has && match(result) {
				cause := cmp.Or(result.Cause, result.Reason)
				if _, known := at[cause]; !known {
					at[cause], groups = len(groups), append(groups, Group{Result: name})
				}
				groups[at[cause]].Rows = append(groups[at[cause]].Rows, row)
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Rows) - len(a.Rows) })
	return groups
}
