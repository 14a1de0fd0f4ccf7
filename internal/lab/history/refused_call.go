package history

import (
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"
)

// A RefusedCall is the provider's first call, during a run, to an address that repro did not let it reach.
// Runs share a provider, so it may have been made for another run's resource.
type RefusedCall struct {
	Seconds float64 `json:"seconds"`
	// Address is HOST:PORT, or only a host.
	Address string `json:"address"`
	// Flag is what would allow the call.
	Flag string `json:"flag" secret:"no"`
}

func (c RefusedCall) String() string {
	return fmt.Sprintf("repro refused the provider's call to %s: to allow it, add %s", c.Address, c.Flag)
}

// DescribeRefusedCalls names each address, with one clause for each flag. The order of the calls changes nothing.
func DescribeRefusedCalls(calls []RefusedCall) string {
	addresses := map[string][]string{}
	for _, call := range calls {
		addresses[call.Flag] = append(addresses[call.Flag], call.Address)
	}
	var clauses []string
	for _, flag := range slices.Sorted(maps.Keys(addresses)) {
		slices.Sort(addresses[flag])
		together := RefusedCall{Address: strings.Join(addresses[flag], " and to "), Flag: flag}
		clauses = append(clauses, together.String())
	}
	return strings.Join(clauses, "; ")
}

// RefusedCallIn returns the refused call whose host a message names.
func (h History) RefusedCallIn(message string) (RefusedCall, bool) {
	words := strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`\\/@()[],;=?", r) })
	for _, call := range h.RefusedCalls {
		if slices.ContainsFunc(words, func(word string) bool { return hostOf(word) == hostOf(call.Address) }) {
			return call, true
		}
	}
	return RefusedCall{}, false
}

// hostOf returns an address without its port, or the punctuation that follows it in a sentence.
func hostOf(address string) string {
	address = strings.TrimRight(address, ".:")
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}
