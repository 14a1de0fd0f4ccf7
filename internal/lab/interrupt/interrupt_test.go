package interrupt

import (
	"context"
	"testing"
)

func TestACleanUpOutlivesItsWorkUntilTheSecondSignal(t *testing.T) {
	work, stopWork, stopCleanUp := stages(t.Context())
	part, cancel := context.WithCancel(work)
	defer cancel()
	stopWork()
	if part.Err() == nil || CleanUp(part).Err() != nil {
		t.Errorf("after the first, the work has %v and the clean-up %v", part.Err(), CleanUp(part).Err())
	}
	stopCleanUp()
	if CleanUp(part).Err() == nil {
		t.Error("the clean-up goes on after the second")
	}
}

func TestWorkThatEndsWithNoSignalNeedsTwoToStopItsCleanUp(t *testing.T) {
	work, signal, _ := stages(t.Context())
	limited, timeIsUp := context.WithCancel(work)
	timeIsUp()
	if got := HowToStopCleanUp(limited); got != "Press Ctrl-C twice" {
		t.Errorf("with no signal, got %q", got)
	}
	signal()
	if got := HowToStopCleanUp(limited); got != "Press Ctrl-C again" {
		t.Errorf("after a signal, got %q", got)
	}
}
