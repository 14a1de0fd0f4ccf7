package survey

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/plan"
)

// Mark adds to a shard's rows what a merge needs.
func (shard *Shard) Mark(rows []Row, summary Summary) {
	for i, row := range rows {
		own := *shard
		own.Causes = map[string]uint32{}
		for name, result := range row.Results {
			if result.Cause != "" {
				own.Causes[name] = crc32.ChecksumIEEE([]byte(result.Cause))
			}
		}
		if i == 0 {
			own.Summary = &summary
		}
		rows[i].Shard = &own
	}
}

// Merge reads the JSON of each shard of one survey, and returns what that survey would have.
func Merge(paths []string) ([]Row, Summary, error) {
	var rows []Row
	for _, path := range paths {
		more, err := readRows("--merge", path)
		if err != nil {
			return nil, Summary{}, err
		}
		for _, row := range more {
			if err := row.fitsBeside(rows); err != nil {
				return nil, Summary{}, fmt.Errorf("cannot merge %s: %w", path, err)
			}
			rows = append(rows, row)
		}
	}
	if err := checkWhole(rows); err != nil {
		return nil, Summary{}, err
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return a.Shard.Number - b.Shard.Number })
	summary := Summary{Versions: map[string]string{}}
	for i, row := range rows {
		summary.add(row.Shard)
		for name, result := range row.Results {
			result.Before = nil // That was the shard's own comparison.
			if cause, has := row.Shard.Causes[name]; has {
				result.Cause = fmt.Sprint(cause)
			}
			row.Results[name] = result
		}
		rows[i].Shard = nil
	}
	rows = withOneForProvider(rows)
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.File, b.File) })
	return rows, summary, nil
}

func (r Row) fitsBeside(others []Row) error {
	switch {
	case r.Shard == nil || r.Shard.Number < 1 || r.Shard.Number > len(r.Shard.Sizes):
		return errors.New("it is not the --json of a survey with --shard")
	case len(others) == 0:
		return nil
	case r.Shard.Survey != others[0].Shard.Survey || !slices.Equal(r.Shard.Sizes, others[0].Shard.Sizes) ||
		r.DryRun != others[0].DryRun:
		return errors.New("it is a shard of another survey: give each shard the same examples, flags and number of shards")
	}
	return nil
}

// checkWhole wants each row of each shard once.
func checkWhole(rows []Row) error {
	if len(rows) == 0 {
		return errors.New("each file of --merge is empty, so no shard has come to its end")
	}
	sizes := rows[0].Shard.Sizes
	found := make([]int, len(sizes))
	for _, row := range rows {
		if row.File != "" {
			found[row.Shard.Number-1]++
		}
	}
	var faults []string
	for i, size := range sizes {
		name := fmt.Sprintf("shard %d/%d", i+1, len(sizes))
		switch {
		case found[i] > size:
			faults = append(faults, name+" is there more than once")
		case found[i] == 0 && size > 0:
			faults = append(faults, name+" is missing")
		case found[i] < size:
			faults = append(faults, fmt.Sprintf("%s has only %d of its %d rows", name, found[i], size))
		}
	}
	if len(faults) > 0 {
		return errors.New("cannot merge: " + strings.Join(faults, ", and "))
	}
	return nil
}

func (s *Summary) add(shard *Shard) {
	own := shard.Summary
	if own == nil {
		return
	}
	for part, version := range own.Versions {
		if known := s.Versions[part]; known != "" && !slices.Contains(strings.Split(known, " and "), version) {
			s.Versions[part] = known + " and " + version
		} else {
			s.Versions[part] = cmp.Or(known, version)
		}
	}
	s.Flags = own.Flags
	s.Paths = own.Paths
	s.Left = append(s.Left, own.Left...)
	if own.Error != "" {
		s.Error = strings.TrimPrefix(s.Error+"; shard "+strconv.Itoa(shard.Number)+": "+own.Error, "; ")
	}
}

// withOneForProvider joins the rows in which the shards tell of their providers.
func withOneForProvider(rows []Row) []Row {
	isOfProvider := func(row Row) bool { return row.File == "" }
	first := slices.IndexFunc(rows, isOfProvider)
	if first < 0 {
		return rows
	}
	reasons := map[string]bool{}
	for _, row := range rows {
		if isOfProvider(row) {
			reasons[row.Results[plan.Ready].Reason] = true
		}
	}
	joined := rows[first]
	result := joined.Results[plan.Ready]
	result.Reason = strings.Join(slices.Sorted(maps.Keys(reasons)), ". ")
	joined.Results[plan.Ready] = result
	return append(slices.DeleteFunc(rows, isOfProvider), joined)
}
