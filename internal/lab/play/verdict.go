package play

import (
	"errors"

	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/record"
)

// An ending is an error with which a step gives a verdict of its own.
type ending struct {
	verdict history.Verdict
	reason  string
}

func (e ending) Error() string { return e.reason }

// errActEnds leaves out the rest of an act's steps, and is no failure.
var errActEnds = errors.New("the act ends here")

func verdictOf(err error) (history.Verdict, string) {
	if err == nil {
		return history.Reproduced, ""
	}
	if e, ok := errors.AsType[ending](err); ok {
		return e.verdict, e.reason
	}
	if why, ok := errors.AsType[cluster.Unplayable](err); ok {
		return history.Skipped, string(why)
	}
	if what, ok := errors.AsType[record.Unseen](err); ok {
		return history.Skipped, "its verdict depends on " + string(what)
	}
	return history.Error, err.Error()
}
