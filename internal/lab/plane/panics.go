package plane

import (
	"bytes"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Panic is a line of the provider's log that tells of one.
type Panic struct {
	Line string
	// Fatal says that it has ended the provider. Else a reconcile has recovered from it.
	Fatal bool
}

// A panicLog reads a log while it grows.
type panicLog struct {
	path string

	mu     sync.Mutex
	read   int64
	panics []Panic
}

var panicLine = regexp.MustCompile(`^(panic|fatal error): |Observed a panic|panic: .*\[recovered\]`)

// Panics returns each panic so far.
func (l *panicLog) Panics() ([]Panic, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	log, err := os.Open(l.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	unread, err := io.ReadAll(io.NewSectionReader(log, l.read, math.MaxInt32))
	for line := range bytes.Lines(unread[:bytes.LastIndexByte(unread, '\n')+1]) {
		if l.read += int64(len(line)); !bytes.Contains(line, []byte("panic")) && !bytes.HasPrefix(line, []byte("fatal")) {
			continue
		}
		if at := panicLine.FindIndex(line); at != nil {
			l.panics = append(l.panics, Panic{strings.TrimSpace(string(line)), at[0] == 0})
		}
	}
	return slices.Clip(l.panics), err
}
