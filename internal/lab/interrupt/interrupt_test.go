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
