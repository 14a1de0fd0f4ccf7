package cache

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// A Scratch is a folder that lasts as long as its process wants it. The kernel
// drops its lock however the process ends, and the next NewScratch removes it.
type Scratch struct {
	Path string
	lock *flock.Flock
}

// NewScratch makes a Scratch, and removes those whose process has gone.
func NewScratch(ctx context.Context) (*Scratch, error) {
	runs, err := Dir("runs")
	if err != nil {
		return nil, err
	}
	unlock, err := Lock(ctx, runs)
	if err != nil {
		return nil, err
	}
	defer unlock()

	entries, err := os.ReadDir(runs)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		old := scratchAt(filepath.Join(runs, e.Name()))
		if abandoned, _ := old.lock.TryLock(); abandoned {
			_ = old.Remove() // The next start tries again.
		}
	}
	path, err := os.MkdirTemp(runs, "")
	if err != nil {
		return nil, err
	}
	s := scratchAt(path)
	return s, s.lock.Lock()
}

func scratchAt(path string) *Scratch {
	return &Scratch{Path: path, lock: flock.New(filepath.Join(path, ".owner"))}
}

// File returns the path of a file in the folder.
func (s *Scratch) File(name string) string { return filepath.Join(s.Path, name) }

// Remove removes the folder.
func (s *Scratch) Remove() error { return errors.Join(os.RemoveAll(s.Path), s.lock.Close()) }
