package rig

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"os"
)

// A firing is a fault's line in the provider's log.
type firing struct{ Msg, Name, Operation string }

// Firings counts how often a fault has fired for a resource.
func (h Handle) Firings(operation string) int {
	h.tb.Helper()
	r := h.rig
	r.mu.Lock()
	defer r.mu.Unlock()
	file, err := os.Open(r.Log("provider"))
	Must(h.tb, err)
	defer func() { _ = file.Close() }()
	unread, err := io.ReadAll(io.NewSectionReader(file, r.logRead, math.MaxInt32))
	Must(h.tb, err)
	for line := range bytes.Lines(unread[:bytes.LastIndexByte(unread, '\n')+1]) {
		r.logRead += int64(len(line))
		var f firing
		if bytes.Contains(line, []byte("Fault fired")) && json.Unmarshal(line, &f) == nil {
			r.firings[f]++
		}
	}
	return r.firings[firing{"Fault fired", h.GetName(), operation}]
}

// AwaitFirings waits until a fault has fired n times for a resource.
func (h Handle) AwaitFirings(operation string, n int) {
	h.tb.Helper()
	Eventually(h.tb, operation+" to fire", func() bool { return h.Firings(operation) >= n })
}
