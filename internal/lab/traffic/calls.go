package traffic

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"hash/maphash"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A CallLog records a run's calls to the cloud. Their bodies can hold credentials, so they stay
// here, and the history gets only what they show.
type CallLog struct {
	watcher     *record.Watcher
	interceptor *Interceptor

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

// NewCallLog returns that of a run, whose calls get their faults from its interceptor.
func NewCallLog(i *Interceptor) *CallLog {
	return &CallLog{watcher: i.watcher, interceptor: i, ids: map[string]bool{}}
}

// requestSeed keys the checksums of requests, which can hold a credential.
var requestSeed = maphash.MakeSeed()

// checksumOf is the same for two calls that send the same, but for their idempotency tokens.
func checksumOf(request proxy.Call) string {
	values := maps.Clone(request.Values)
	maps.DeleteFunc(values, func(_, value string) bool { return value == request.Token })
	return fmt.Sprintf("%x", maphash.String(requestSeed, fmt.Sprint(values)))
}

func (l *CallLog) watch(resource kube.Key) proxy.Watch {
	w := l.watcher
	return func(request proxy.Call) (proxy.Fault, func(proxy.Answer)) {
		start := time.Now()
		call := history.Call{
			Moment:  history.Moment{Seconds: w.At(start), Object: resource},
			Method:  request.Method,
			Name:    request.Name(l.isID),
			Request: checksumOf(request),
		}
		if request.Token != "" {
			call.Token = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(request.Token)))
		}
		mayChange := call.IsChange(w.Scenario.Expected.Of(resource).Calls.Reads)
		if !w.Guard.AllowsCall(resource, call.Name, mayChange) {
			return proxy.Refuse{Code: http.StatusForbidden}, func(proxy.Answer) {}
		}
		fault := l.interceptor.sawCall(&call)
		answered := func() {}
		if mayChange {
			answered = w.Leftovers.Sending(resource, call.Name)
		}
		return fault, func(answer proxy.Answer) {
			if isClear(answer, fault) {
				answered()
			}
			call.Ended = w.Seconds()
			call.Code = answer.Code
			switch {
			case answer.Err != nil:
				call.Unanswered = true
				call.Error = answer.Err.Error()
			case call.Succeeded():
				l.keep(&call, request, answer)
				l.trace(&call, request, answer)
			default:
				call.Error = answer.Text()
			}
			_, isInjected := fault.(proxy.Refuse)
			isRefused := isInjected || call.Code >= http.StatusBadRequest && call.Code < http.StatusInternalServerError
			l.accountFor(call, request, answer, mayChange, isRefused)
			var lines []history.Event
			if fault == nil {
				w.Cluster.Cloud.NoteLatency(time.Since(start))
			} else {
				call.Fault = fault.String()
				lines = append(lines,
					history.Event{Lane: history.LaneCloud, State: history.Failing, Text: call.String(), Mark: history.Fault})
			}
			w.Record(func(h *history.History) { h.Calls = append(h.Calls, call) }, lines...)
		}
	}
}

// isClear says whether it is known what the cloud has done with a call.
// One with a fault and no answer has not reached it.
func isClear(answer proxy.Answer, fault proxy.Fault) bool {
	if answer.Code == 0 {
		return fault != nil && answer.Err == nil
	}
	return answer.Code != http.StatusBadGateway && answer.Code != http.StatusGatewayTimeout
}

func (l *CallLog) isID(segment string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ids[segment] || l.watcher.Scenario.Mentions(segment)
}

// keep takes the bodies of a call that has succeeded, and gives a create its ID.
func (l *CallLog) keep(call *history.Call, request proxy.Call, answer proxy.Answer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := call.Object
	i := slices.IndexFunc(l.bodies, func(b *bodies) bool { return b.resource == key && b.name == call.Name })
	if i < 0 {
		i = len(l.bodies)
		l.bodies = append(l.bodies, &bodies{
			resource: key, name: call.Name, firstRequest: request.Values, firstReply: answer.Values(),
		})
	}
	l.bodies[i].count++
	l.bodies[i].lastRequest = request.Values
	l.bodies[i].lastAnswer = answer
	if request.Action == "" && request.Method != http.MethodGet {
		for path, value := range answer.Values() {
			l.ids[value] = l.ids[value] || value != "" && idField.MatchString(path) && !slices.Contains(request.Path, value)
		}
	}
	if l.watcher.Cluster.Cloud.HasAccounts() && !call.IsChange(nil) {
		l.bodies[i].lastCall = request
	}
	if want := l.watcher.Scenario.Expected.Of(key).Calls; call.Name == want.Create {
		call.ID = answer.Values()[want.ID]
	}
}

// trace notes where a call has the values of the run's edit, or those that were planted in a Secret.
func (l *CallLog) trace(call *history.Call, request proxy.Call, answer proxy.Answer) {
	w := l.watcher
	resource := call.Object
	resource.Name = strings.TrimSuffix(resource.Name, scenario.SecondSuffix)
	if edit := w.Scenario.Expected.Of(resource).Edit; edit != nil {
		call.Sent = edit.TracesIn(call.Name, request.Values)
		call.Shown = edit.TracesIn(call.Name, answer.Values())
	}
	if w.Planted.Old.Contains(request.Text()) {
		call.Sent = append(call.Sent, scenario.OldValue+call.Name)
	}
	if w.Planted.New.Contains(request.Text()) {
		call.Sent = append(call.Sent, scenario.NewValue+call.Name)
	}
}

// accountFor tells the ledger of leftovers of a call that has ended.
func (l *CallLog) accountFor(call history.Call, request proxy.Call, answer proxy.Answer, mayChange, isRefused bool) {
	want := l.watcher.Scenario.Expected.Of(call.Object).Calls
	ended := leftover.Call{
		Name:     call.Name,
		Changed:  mayChange && call.Succeeded(),
		Refused:  mayChange && isRefused,
		ID:       call.ID,
		IsCreate: call.Name == want.Create,
		IsDelete: len(want.Deletes) > 0 && call.Name == want.Deletes[len(want.Deletes)-1],
	}
	if ended.Changed && want.Create == "" {
		ended.ID = newID(request, answer)
	}
	l.watcher.Leftovers.Called(call.Object, ended)
}

// ofSomethingElse matches the path of an ID that is not that of the new thing.
var ofSomethingElse = regexp.MustCompile(`(?i)(request|owner|account|registry|tenant|subscription)_?id|#end$`)

// newID guesses the ID of what a call has made, where no clean run has shown its place.
func newID(request proxy.Call, answer proxy.Answer) string {
	sent, values := slices.Collect(maps.Values(request.Values)), answer.Values()
	for _, path := range slices.SortedFunc(maps.Keys(values), byLength) {
		if idField.MatchString(path) && !ofSomethingElse.MatchString(path) && !slices.Contains(sent, values[path]) {
			return values[path]
		}
	}
	return ""
}

func byLength(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// readsOf returns the reads of a resource that can be repeated.
func (l *CallLog) readsOf(resource kube.Key) (reads []bodies) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, b := range l.bodies {
		if b.resource == resource && b.lastCall.Method != "" {
			reads = append(reads, *b)
		}
	}
	return reads
}
