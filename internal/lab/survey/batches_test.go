package survey

import (
	"slices"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/examples"
)

func TestABatchKeepsTogetherWhatNeedsEachOther(t *testing.T) {
	all := make([]*examples.Subject, 7)
	for i := range all {
		all[i] = &examples.Subject{}
	}
	all[1].Needs = all[5:6]
	all[3].After = all[5:6]
	all[6].Needs = all[4:5]
	var got [][]int
	for groups := examples.Connected(all); len(groups) > 0; {
		var batch []*examples.Subject
		batch, groups = nextBatch(groups, 2)
		var numbers []int
		for _, s := range batch {
			numbers = append(numbers, slices.Index(all, s))
		}
		got = append(got, numbers)
	}
	if want := [][]int{{0, 2}, {1, 3, 5}, {4, 6}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("the batches are %v, not %v", got, want)
	}
}
