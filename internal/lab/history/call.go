package history

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Call is a request of the provider's to its cloud, for one resource. Seconds is when it
// came. It has no header and no body, and so no credential.
type Call struct {
	Moment
	Ended float64 `json:"ended"`
	// Intercept counts the intercept steps that came before it, and Nth the calls like it since the last.
	Intercept int    `json:"intercept"`
	Nth       int    `json:"nth"`
	Name      string `json:"name"`
	Method    string `json:"method" secret:"no"`
	// Code is the cloud's own status, or 0 if the call did not reach it. Error is the text of one that failed.
	Code  int    `json:"code,omitempty"`
	Error string `json:"error,omitempty"`
	// Unanswered says that the proxy has tried to pass it on, and has got no answer. Error then says why.
	Unanswered bool `json:"unanswered,omitempty"`
	// Request is a checksum of what it has sent, but for its idempotency token. Its key is never kept.
	Request string `json:"request,omitempty" secret:"no"`
	// Fault describes the fault that it met, if it met one.
	Fault string `json:"fault,omitempty"`
	// Token is a checksum of its idempotency token.
	Token string `json:"token,omitempty" secret:"no"`
	// ID is that of what it has made, if the clean runs have shown where its reply has that.
	ID string `json:"id,omitempty"`
	// Sent and Shown are the traces of the run's edit, or of its planted values, in its request and in its answer.
	Sent  []string `json:"sent,omitempty"`
	Shown []string `json:"shown,omitempty"`
}

// Succeeded says whether the cloud has carried the call out, whatever the provider was told.
func (c Call) Succeeded() bool { return c.Code >= 200 && c.Code < 300 }

// readsByName matches the reads that an Observe makes only now and then, so that no run may have taught them.
var readsByName = regexp.MustCompile(`^(Get|List|Describe)[A-Z]|^query |:(get|list)[A-Z]\w*(\?|$)`)

// login matches the name of a call that logs in, which Vault's client sends as PUT.
var login = regexp.MustCompile(`^PUT \S*/(login|auth/token/(create|renew-self))([/?]|$)`)

// IsChange says whether the call changes the cloud. HTTP itself says so of each method but POST.
// A POST, or a PUT that logs in, does unless it is among some calls that are known to be reads.
func (c Call) IsChange(reads []string) bool {
	if c.Method == http.MethodPost || login.MatchString(c.Name) {
		return !slices.Contains(reads, c.Name) && !readsByName.MatchString(c.Name)
	}
	return !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, c.Method)
}

// Answer returns the cloud's own.
func (c Call) Answer() string {
	if c.Unanswered {
		return "no answer: " + c.Error
	}
	answer := fmt.Sprint(c.Code, " ", http.StatusText(c.Code))
	if c.Error != "" {
		answer += ": " + c.Error
	}
	if c.ID != "" {
		answer += ", with the ID " + c.ID
	}
	return answer
}

func (c Call) String() string {
	outcome := c.Fault
	switch {
	case c.Fault == "":
		outcome = c.Answer()
	case c.Code != 0:
		outcome += "; the cloud said " + c.Answer()
	}
	return fmt.Sprintf("%s for %s: %s", c.Name, c.Object.Name, outcome)
}

// An Exchange is what the bodies of one sort of call have shown, by their paths alone.
type Exchange struct {
	Object kube.Key `json:"object"`
	Call   string   `json:"call"`
	// SendsName says that its first request had the resource's external name. If not, NameAt is
	// where its first reply had that, and IDAt where it had an ID that other calls then sent.
	SendsName bool   `json:"sendsName,omitempty"`
	NameAt    string `json:"nameAt,omitempty"`
	IDAt      string `json:"idAt,omitempty"`
	// Unconfirmed are the fields of its last request whose values no other call that repeats has sent or been shown.
	Unconfirmed []string `json:"unconfirmed,omitempty"`
}

// CallsFor returns the calls for a resource that came after one time and by another.
func (h History) CallsFor(resource kube.Key, from, to float64) (calls []Call) {
	for _, c := range h.Calls {
		if c.Object == resource && c.Seconds > from && c.Seconds <= to {
			calls = append(calls, c)
		}
	}
	return calls
}

// Exchange returns one of a checkpoint's, which is empty if there is none.
func (c Checkpoint) Exchange(resource kube.Key, call string) Exchange {
	if i := slices.IndexFunc(c.Exchanges, func(e Exchange) bool {
		return e.Object == resource && e.Call == call
	}); i >= 0 {
		return c.Exchanges[i]
	}
	return Exchange{}
}
