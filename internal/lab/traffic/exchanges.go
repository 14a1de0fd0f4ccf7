package traffic

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// Exchanges returns what the bodies have shown.
func (l *CallLog) Exchanges() (all []history.Exchange) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, b := range l.bodies {
		if l.watcher.IsSecond(b.resource) {
			continue
		}
		var sent, repeated []string
		for _, other := range l.bodies {
			if other == b || other.resource != b.resource {
				continue
			}
			sent = slices.AppendSeq(sent, maps.Values(other.lastRequest))
			if other.count > 1 && b.count > 1 {
				repeated = slices.AppendSeq(repeated, maps.Values(other.lastRequest))
				repeated = slices.AppendSeq(repeated, maps.Values(other.lastAnswer.Values()))
			}
		}
		all = append(all, b.exchange(crossplane.ExternalNameOf(l.watcher.LastSeen(b.resource)), sent, repeated))
	}
	return all
}

// exchange takes the values that the resource's other calls have sent, and each value of those that
// repeat, as reads do.
func (b *bodies) exchange(externalName string, sent, repeated []string) history.Exchange {
	e := history.Exchange{Object: b.resource, Call: b.name}
	own := slices.Collect(maps.Values(b.firstRequest))
	e.SendsName = externalName != "" && slices.Contains(own, externalName)
	for _, path := range slices.SortedFunc(maps.Keys(b.firstReply), byLength) {
		switch value := b.firstReply[path]; {
		case value == "" || slices.Contains(own, value):
		case value == externalName:
			e.NameAt = cmp.Or(e.NameAt, path)
		case idField.MatchString(path) && slices.Contains(sent, value):
			e.IDAt = cmp.Or(e.IDAt, path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(b.lastRequest)) {
		value := b.lastRequest[path]
		if b.count > 1 && !strings.HasPrefix(path, "/") && !slices.Contains(repeated, value) {
			e.Unconfirmed = append(e.Unconfirmed, path)
		}
	}
	return e
}
