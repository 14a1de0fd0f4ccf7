package history

import (
	"fmt"
	"net/http"

	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

// Said is something that the runner does or sees.
type Said struct{ Text string }

func (f Said) tell(*History) []Event { return []Event{{Lane: LaneRunner, Text: f.Text}} }

// Exited says that the provider's process has ended.
type Exited struct{}

func (Exited) tell(*History) []Event {
	return []Event{{Lane: LaneProvider, State: Failing, Text: "exits, and is started again", Mark: Restart}}
}

// Swept says that the namespace controller has deleted what is in the run's namespace.
type Swept struct{ audit.Request }

func (Swept) tell(h *History) []Event {
	// A sweep that fails is retried within milliseconds, and those repeats tell nothing.
	if earlier := all[Swept](h); len(earlier) == 0 || h.Seconds()-earlier[len(earlier)-1].At.Sub(h.start).Seconds() < 2 {
		return nil
	}
	return []Event{{Lane: LaneNamespace, State: Deleting, Text: "is swept again"}}
}

// Refused says that the API server has refused to create one of the run's usages.
type Refused struct {
	audit.Request
	// Shown is false for the usage of a mere copy.
	Shown bool
}

func (f Refused) tell(h *History) []Event {
	if !f.Shown {
		return nil
	}
	e := Event{Lane: LaneAPI, State: Failing, Text: fmt.Sprintf("%d: %s", f.Response.Code, f.Response.Message), Mark: Refusal}
	for _, earlier := range all[Refused](h) {
		if earlier.Fact.Response == f.Response {
			e.Text = fmt.Sprintf("%d again", f.Response.Code)
		}
	}
	return []Event{e}
}

// Called says that our provider has called its cloud about one of the run's external resources.
type Called struct{ audit.Request }

func (Called) tell(*History) []Event { return nil }

// Wrote is a write of the provider's that went through the proxy.
type Wrote struct {
	proxy.Write
	// Intercept counts the intercept steps that came before it.
	Intercept int
}

func (f Wrote) tell(*History) []Event {
	if f.Fault == "" {
		return nil
	}
	return []Event{{Lane: LaneAPI, State: Failing, Text: f.String(), Mark: Fault}}
}

func (f Wrote) String() string {
	outcome := f.Fault
	if outcome == "" {
		outcome = fmt.Sprint(f.Code, " ", http.StatusText(f.Code))
	}
	return fmt.Sprintf("%s %s %s: %s", f.Verb, f.Resource, f.Name, outcome)
}
