package survey

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/examples"
)

// mostShards is as many jobs as a matrix of GitHub's can have.
const mostShards = 256

// A Shard is one share of a survey. Each of its rows has it, so that a merge can tell what is missing.
type Shard struct {
	// Number starts at 1.
	Number int `json:"number"`
	// Sizes counts the rows of each shard, but for one that tells of the provider.
	Sizes []int `json:"sizes"`
	// Survey is the same for the shards of one survey.
	Survey string `json:"survey" secret:"no"`
	// Causes has the same number for results with one cause, by the names of the row's results.
	Causes map[string]uint32 `json:"causes,omitempty"`
	// Summary is in the first row alone.
	Summary *Summary `json:"summary,omitempty"`
}

// A Summary is what a survey's reports have beside its rows.
type Summary struct {
	Versions map[string]string `json:"versions,omitempty" secret:"no"`
	// Flags and Paths make the command that plays a resource alone.
	Flags []string `json:"flags,omitempty"`
	Paths []string `json:"paths" secret:"no"`
	Left  []string `json:"left,omitempty"`
	// Error says why it has ended with no answer, if it has.
	Error string `json:"error,omitempty"`
}

// ParseShard reads I/N.
func ParseShard(text string) (*Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	number, numberErr := strconv.Atoi(i)
	count, countErr := strconv.Atoi(n)
	if errors.Join(numberErr, countErr) != nil || number < 1 || number > count || count > mostShards {
		return nil, fmt.Errorf("--shard must be I/N, such as 2/4, with I from 1 to N and N at most %d, not %q",
			mostShards, text)
	}
	return &Shard{Number: number, Sizes: make([]int, count)}, nil
}

// Take leaves a survey only the shard's share, and fills in the shard. The shares depend on nothing but the examples.
func (shard *Shard) Take(s *Survey) {
	groups := examples.Independent(s.Subjects)
	slices.SortStableFunc(groups, func(a, b []*examples.Subject) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(firstFile(a), firstFile(b)))
	})
	clear(shard.Sizes)
	indexOf := map[string]int{} // A file that has no resource goes to the first shard.
	var contents []string
	for _, group := range groups {
		smallest := slices.Index(shard.Sizes, slices.Min(shard.Sizes))
		for _, subject := range group {
			for _, e := range subject.Written {
				indexOf[e.File] = smallest
				shard.Sizes[smallest]++
				contents = append(contents, fmt.Sprint(smallest, " ", filepath.Base(e.File), " ", subject.Given))
			}
		}
	}
	for _, file := range s.Broken {
		if file.Manifests {
			shard.Sizes[indexOf[file.File]]++
		}
	}
	slices.Sort(contents)
	digest := sha256.Sum256(fmt.Append(nil, shard.Sizes, s.OlderCRDs != nil, contents))
	shard.Survey = fmt.Sprintf("%x", digest[:8])

	isAnothers := func(file string) bool { return indexOf[file] != shard.Number-1 }
	s.Subjects = slices.DeleteFunc(s.Subjects, func(s *examples.Subject) bool { return isAnothers(s.Written[0].File) })
	s.Broken = slices.DeleteFunc(slices.Clone(s.Broken), func(b examples.Broken) bool { return isAnothers(b.File) })
}

func firstFile(group []*examples.Subject) string {
	first := group[0].Written[0].File
	for _, subject := range group {
		for _, e := range subject.Written {
			first = min(first, e.File)
		}
	}
	return first
}
