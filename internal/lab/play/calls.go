package play

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

// A callLog records a run's calls to the cloud. Their bodies can hold credentials, so they stay
// here, and the history gets only what they show.
type callLog struct {
	watcher     *watcher
	interceptor *interceptor

	mu sync.Mutex
	// bodies has those of each sort of call that has succeeded, in the order of their first calls.
	bodies []*bodies
	// ids are those that replies have given.
	ids map[string]bool
}

// bodies are the values of the first and the last call of one sort, by their paths.
type bodies struct {
	resource                              kube.Key
	name                                  string
	count                                 int
	firstRequest, firstReply, lastRequest map[string]string
	lastAnswer                            proxy.Answer
	// lastCall is kept only for a read in an account of the run's own.
	lastCall proxy.Call
}

var idField = regexp.MustCompile(`(?i)(id|arn|url|identifier|location)(#end)?$`)

func (l *callLog) watch(resource kube.Key) proxy.Watch {
	w := l.watcher
	return func(request proxy.Call) (proxy.Fault, func(proxy.Answer)) {
		start := time.Now()
		call := history.Call{
			Moment: history.Moment{Seconds: w.at(start), Object: resource}, Method: request.Method, Name: request.Name(l.isID),
		}
		if request.Token != "" {
			call.Token = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(request.Token)))
		}
		mayChange := judge.IsChange(call, w.scenario.Expected.Of(resource).Calls.Reads)
		if !w.guard.AllowsCall(resource, call.Name, mayChange) {
			return proxy.Refuse{Code: http.StatusForbidden}, func(proxy.Answer) {}
		}
		fault := l.interceptor.sawCall(&call)
		return fault, func(answer proxy.Answer) {
			if call.Ended, call.Code = w.seconds(), answer.Code; call.Succeeded() {
				l.keep(&call, request, answer)
			} else {
				call.Error = answer.Text()
			}
			l.accountFor(call, request, answer, mayChange)
			var lines []history.Event
			if latency := &w.cluster.Cloud.latency; fault == nil {
				latency.Add((int64(time.Since(start)) - latency.Load()) / 10)
			} else {
				call.Fault = fault.String()
				lines = append(lines,
					history.Event{Lane: history.LaneCloud, State: history.Failing, Text: call.String(), Mark: history.Fault})
			}
			w.record(func(h *history.History) { h.Calls = append(h.Calls, call) }, lines...)
		}
	}
}

func (l *callLog) isID(segment string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ids[segment] || l.watcher.scenario.Mentions(segment)
}

// keep takes the bodies of a call that has succeeded, and gives a create its ID.
func (l *callLog) keep(call *history.Call, request proxy.Call, answer proxy.Answer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := call.Object
	i := slices.IndexFunc(l.bodies, func(b *bodies) bool { return b.resource == key && b.name == call.Name })
	if i < 0 {
		i, l.bodies = len(l.bodies), append(l.bodies, &bodies{
			resource: key, name: call.Name, firstRequest: request.Values, firstReply: answer.Values(),
		})
	}
	l.bodies[i].count++
	l.bodies[i].lastRequest, l.bodies[i].lastAnswer = request.Values, answer
	if request.Action == "" && request.Method != http.MethodGet {
		for path, value := range answer.Values() {
			l.ids[value] = l.ids[value] || value != "" && idField.MatchString(path) && !slices.Contains(request.Path, value)
		}
	}
	if l.watcher.cluster.Cloud.HasAccounts() && !judge.IsChange(*call, nil) {
		l.bodies[i].lastCall = request
	}
	if want := l.watcher.scenario.Expected.Of(key).Calls; call.Name == want.Create {
		call.ID = answer.Values()[want.ID]
	}
}

// accountFor tells the ledger of leftovers of a call that has ended.
func (l *callLog) accountFor(call history.Call, request proxy.Call, answer proxy.Answer, mayChange bool) {
	want := l.watcher.scenario.Expected.Of(call.Object).Calls
	told := leftover.Call{
		Name:     call.Name,
		Changed:  mayChange && call.Succeeded(),
		ID:       call.ID,
		IsCreate: call.Name == want.Create,
		IsDelete: len(want.Deletes) > 0 && call.Name == want.Deletes[len(want.Deletes)-1],
	}
	if told.Changed && want.Create == "" {
		told.ID = newID(request, answer)
	}
	l.watcher.leftovers.Called(call.Object, told)
}

var requestID = regexp.MustCompile(`(?i)request_?id|#end$`)

// newID guesses the ID of what a call has made, where no clean run has shown its place.
func newID(request proxy.Call, answer proxy.Answer) string {
	sent, values := slices.Collect(maps.Values(request.Values)), answer.Values()
	for _, path := range slices.SortedFunc(maps.Keys(values), byLength) {
		if idField.MatchString(path) && !requestID.MatchString(path) && !slices.Contains(sent, values[path]) {
			return values[path]
		}
	}
	return ""
}

func byLength(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// readsOf returns the reads of a resource that can be repeated.
func (l *callLog) readsOf(resource kube.Key) (reads []bodies) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, b := range l.bodies {
		if b.resource == resource && b.lastCall.Method != "" {
			reads = append(reads, *b)
		}
	}
	return reads
}

// exchanges returns what the bodies have shown.
func (l *callLog) exchanges() (all []history.Exchange) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, b := range l.bodies {
		if l.watcher.isSecond(b.resource) {
			continue
		}
		var sent, repeated []string
		for _, other := range l.bodies {
			if other == b || other.resource != b.resource {
				continue
			}
			if sent = slices.AppendSeq(sent, maps.Values(other.lastRequest)); other.count > 1 && b.count > 1 {
				repeated = slices.AppendSeq(slices.AppendSeq(repeated, maps.Values(other.lastRequest)),
					maps.Values(other.lastAnswer.Values()))
			}
		}
		all = append(all, b.exchange(externalName(l.watcher.lastSeen(b.resource)), sent, repeated))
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
