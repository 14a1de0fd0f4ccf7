package plane

import (
	"io"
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

// A providerLog reads a log while it grows.
type providerLog struct {
	path string

	mu     sync.Mutex
	read   int64
	panics []Panic
}

var panicLine = regexp.MustCompile(`^(panic|fatal error): |Observed a panic|panic: .*\[recovered\]`)

// LogSize returns how long the log is now.
func (l *providerLog) LogSize() int64 {
	info, err := os.Stat(l.path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// LogBetween returns what was logged between two such sizes.
func (l *providerLog) LogBetween(from, to int64) (string, error) {
	log, err := os.Open(l.path)
	if err != nil {
		return "", err
	}
	defer func() { _ = log.Close() }()
	part, err := io.ReadAll(io.NewSectionReader(log, from, max(0, to-from)))
	return string(part), err
}

// Panics returns each panic so far.
func (l *providerLog) Panics() ([]Panic, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	unread, err := l.LogBetween(l.read, l.LogSize())
	for line := range strings.Lines(unread[:strings.LastIndexByte(unread, '\n')+1]) {
		l.read += int64(len(line))
		if !strings.Contains(line, "panic") && !strings.HasPrefix(line, "fatal") {
			continue
		}
		if at := panicLine.FindStringIndex(line); at != nil {
			l.panics = append(l.panics, Panic{strings.TrimSpace(line), at[0] == 0})
		}
	}
	return slices.Clip(l.panics), err
}
