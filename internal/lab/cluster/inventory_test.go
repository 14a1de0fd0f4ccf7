package cluster

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnInventoryIsTriedAgain(t *testing.T) {
	t.Parallel()
	count := filepath.Join(t.TempDir(), "count")
	flaky := &Inventory{
		Command: "echo >>" + count + "; test $(wc -l <" + count + ") -eq 3 || { echo throttled >&2; exit 1; }; echo a",
	}
	if lines, err := flaky.Lines(t.Context()); err != nil || len(lines) != 1 {
		t.Errorf("at its third try it gives %q: %v", lines, err)
	}
	if _, err := flaky.Lines(t.Context()); err == nil || !strings.Contains(err.Error(), "throttled") {
		t.Errorf("want its standard error, got %v", err)
	}
}

func TestAnInventoryThatLeavesAChildEnds(t *testing.T) {
	t.Parallel()
	if lines, err := (&Inventory{Command: "sleep 3600 & echo a"}).Lines(t.Context()); err != nil || len(lines) != 1 {
		t.Errorf("got %q: %v", lines, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := (&Inventory{Command: "sleep 3600 & wait"}).Lines(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
