// Package audit reads an API server's audit log while it grows.
package audit

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Request is one line of the log.
type Request struct {
	Verb      string    `json:"verb"`
	UserAgent string    `json:"userAgent"`
	Received  time.Time `json:"requestReceivedTimestamp"`
	User      struct {
		Name string `json:"username"`
	} `json:"user"`
	Object struct {
		Group       string `json:"apiGroup"`
		Resource    string `json:"resource"`
		Subresource string `json:"subresource"`
		Namespace   string `json:"namespace"`
		Name        string `json:"name"`
	} `json:"objectRef"`
	Response struct {
		Code    int    `json:"code"`
		Message string `json:"message"`
	} `json:"responseStatus"`
}

// Who returns the user's name, without a service account's prefix.
func (r Request) Who() string { return r.User.Name[strings.LastIndex(r.User.Name, ":")+1:] }

// A Log is an audit log.
type Log struct {
	path string

	mu       sync.Mutex
	offset   int64
	requests []Request
}

// NewLog returns the log in a file, which need not exist yet.
func NewLog(path string) *Log { return &Log{path: path} }

// Requests returns every request so far, in the order in which they ended. Each
// result starts with the one before, so callers can keep their place in it.
func (l *Log) Requests() ([]Request, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f, err := os.Open(l.path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the audit log: %w", err)
	}
	defer func() { _ = f.Close() }()
	if _, err := f.Seek(l.offset, io.SeekStart); err != nil {
		return nil, fmt.Errorf("cannot read the audit log: %w", err)
	}
	lines := bufio.NewReader(f)
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			// Half a line is one that the API server is still writing.
			return slices.Clip(l.requests), nil
		}
		var r Request
		if err == nil {
			err = json.Unmarshal(line, &r)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the audit log at byte %d: %w", l.offset, err)
		}
		l.offset += int64(len(line))
		l.requests = append(l.requests, r)
	}
}

// Matching returns the requests so far for which match is true.
func (l *Log) Matching(match func(Request) bool) ([]Request, error) {
	all, err := l.Requests()
	var matching []Request
	for _, r := range all {
		if match(r) {
			matching = append(matching, r)
		}
	}
	return matching, err
}

var secretsError = regexp.MustCompile(`("objectRef":\{"resource":"secrets".*?"responseStatus":\{).*("code":\d+\})`)

// WithoutSecrets returns a log's text with only the code of each answer about a Secret. An
// error can quote the whole Secret.
func WithoutSecrets(log string) string { return secretsError.ReplaceAllString(log, "$1$2") }
