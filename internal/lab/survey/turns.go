package survey

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
)

// playInTurns has a pass for each set of files that can be in the cloud together.
func (s *Survey) playInTurns(ctx context.Context, older bool) (map[*examples.Subject]*run, error) {
	runs := map[*examples.Subject]*run{}
	turns := examples.Turns(s.Subjects)
	for i := 0; i < len(turns) && ctx.Err() == nil; i++ {
		if len(turns) > 1 {
			s.Say(fmt.Sprintf("Some files would have one name in the cloud, so they take turns. This is turn %d of %d",
				i+1, len(turns)))
		}
		played, err := s.play(ctx, turns[i], older)
		for subject, r := range played {
			// One that is needed in several turns keeps its first results, unless only later ones have a failure.
			if first := runs[subject]; first == nil || r.hasFailed() && !first.hasFailed() {
				runs[subject] = r
			}
		}
		if err != nil {
			return runs, err
		}
	}
	return runs, nil
}

func (r *run) hasFailed() bool {
	isFailure := func(result conclusion.Result) bool { return result.Verdict == judge.Fail }
	return slices.ContainsFunc(slices.Collect(maps.Values(r.results())), isFailure)
}
