package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/process"
)

// An Inventory is a user's command that prints one line for each external resource.
type Inventory struct {
	Command, Kubeconfig string
	// Cloud is the value of $REPRO_CLOUD.
	Cloud string

	mu             sync.Mutex
	started, ended time.Time
	lines          []string
	err            error
}

const (
	inventoryTries = 3
	inventoryLimit = time.Minute
)

// Lines returns a listing that started after the call. Callers that wait together share one.
func (i *Inventory) Lines(ctx context.Context) ([]string, error) {
	asked := time.Now()
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.started.After(asked) {
		return i.lines, i.err
	}
	var err error
	for try := 1; try <= inventoryTries; try++ {
		// The pause keeps the command from taking more than a third of the time.
		pause := min(2*time.Second, max(time.Duration(try)*200*time.Millisecond, 2*i.ended.Sub(i.started)))
		if err := Sleep(ctx, time.Until(i.ended.Add(pause))); err != nil {
			return nil, err
		}
		err = i.list(ctx)
		if err == nil || errors.Is(err, context.DeadlineExceeded) {
			break
		}
	}
	i.err = nil
	if err != nil {
		i.err = fmt.Errorf("the --inventory command must succeed, even with nothing to list: %w", err)
	}
	return i.lines, i.err
}

func (i *Inventory) list(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, inventoryLimit)
	defer cancel()
	i.started = time.Now()
	out, err := process.Output(ctx, "",
		[]string{"KUBECONFIG=" + i.Kubeconfig, "REPRO_CLOUD=" + i.Cloud}, "sh", "-c", i.Command)
	i.ended = time.Now()
	i.lines = strings.FieldsFunc(out, func(r rune) bool { return r == '\n' || r == '\r' })
	return err
}
