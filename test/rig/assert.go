package rig

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// Read returns a file's text.
func Read(tb testing.TB, path string) string {
	tb.Helper()
	b, err := os.ReadFile(path)
	Must(tb, err)
	return string(b)
}

// HasAll says whether s holds each of words.
func HasAll(s string, words ...string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(s, w) })
}

// Must ends the test on an error.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// patience outlasts upstream's longest backoff on a busy machine.
const patience = 150 * time.Second

func poll(tb testing.TB, done func() bool) bool {
	interval := 5 * time.Millisecond
	if _, isTest := tb.(*testing.T); isTest {
		interval = 200 * time.Millisecond
	}
	for end := time.Now().Add(patience); !done(); time.Sleep(interval) {
		if time.Now().After(end) {
			return false
		}
	}
	return true
}

// Eventually waits for a condition.
func Eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	if !poll(tb, done) {
		tb.Fatalf("waited %s for %s", patience, what)
	}
}
