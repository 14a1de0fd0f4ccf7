package judge

import (
	"net/http"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// EditIgnored finds a resource that was edited from A to B, does not end as one that was created as B,
// and does not say why.
var EditIgnored = &Rule{
	Name: "edit-ignored", Summary: "An edit does not arrive", Verdict: Fail, Slow: true,
	Expected: "the resource ends as one that was created with the edit, or says why not",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		want, found := editedResource(h)
		if at.Name != scenario.Edited || !found {
			return nil
		}
		u := editOf(h, at, want)
		if u.state != updateMissing {
			return nil
		}
		return &Symptom{Resource: want.Object, Evidence: want.Edit.Field + " was edited, but " + u.words + ". " +
			says(at.Get(want.Object))}
	},
}

func editedResource(h history.History) (want scenario.ExpectedResource, found bool) {
	i := slices.IndexFunc(h.Expected.Resources, func(r scenario.ExpectedResource) bool { return r.Edit != nil })
	if i < 0 {
		return want, false
	}
	return h.Expected.Resources[i], true
}

// An editing is all that is known of a derived edit.
type editing struct {
	*scenario.ExpectedEdit
	before, after scenario.Traces
	// changes are the provider's calls since the edit that the cloud has carried out. They are seen only with seesCalls.
	changes   []history.Call
	seesCalls bool
	// sent counts the reconciles that have changed the cloud, and isQuiet says that a later one has not.
	sent    int
	isQuiet bool
	// updatesAnyway says that those two cannot be believed.
	updatesAnyway bool
}

// editOf says how a derived edit stands.
func editOf(h history.History, at history.Checkpoint, want scenario.ExpectedResource) update {
	key, o := want.Object, at.Get(want.Object)
	edited, isEdited := h.EditedAt(key, at.Seconds)
	idle := h.LastBefore(scenario.Idle, edited)
	switch why := whyRefused(o); {
	case len(h.RefusedPatches) > 0:
		return update{updateRefused, "the API server has refused it"}
	case o == nil:
		return update{updateUnseen, "the resource has gone"}
	case !isEdited:
		return update{notEdited, "the provider had filled in that value already"}
	case isPutBack(idle.Get(key), o):
		return update{notEdited, "the provider has filled the field in again"}
	case why != "" && MayPass(h, o):
		return update{updateUnseen, "the cloud has failed: " + LastError(h, o, at.Seconds)}
	case why != "":
		return update{updateRefused, "the resource says " + why}
	case !crossplane.AsAwaited(o) || crossplane.IsBusy(o):
		return update{updatePending, "the edited resource has not become Ready again, and shows no error"}
	}
	refusal, isRefused := refusedUpdate(h, key, edited, at.Seconds)
	if isRefused && refusal.Code >= http.StatusInternalServerError {
		return update{updateUnseen, "the cloud has answered " + refusal.Name + " with " + refusal.Answer()}
	}
	if isRefused {
		return update{updateMissing, "the cloud has answered " + refusal.Name + " with " + refusal.Answer()}
	}
	e := editing{
		ExpectedEdit:  want.Edit,
		before:        TracesAt(h, idle, key, 0),
		after:         TracesAt(h, at, key, edited),
		changes:       changeCalls(h, key, Reads(h, key), edited, at.Seconds),
		updatesAnyway: updatesAnyway(h, key, edited),
		seesCalls:     len(h.CallsFor(key, 0, at.Seconds)) > 0,
	}
	var lastChange float64
	e.sent, lastChange = countSending(h, key, edited, at.Seconds)
	e.isQuiet = hasQuietReconcile(h, key, lastChange, at.Seconds)
	if e.sent == 0 && !e.updatesAnyway {
		return e.withNoChange()
	}
	return e.withChanges()
}

// whyRefused returns a resource's error, unless that is one which passes by itself.
func whyRefused(o *kube.Object) string {
	message := crossplane.ErrorOf(o)
	if last := kube.ConditionOf(o, "LastAsyncOperation"); message == "" && last.Status == "False" {
		message = last.Message
	}
	if crossplane.IsBusy(o) || strings.Contains(message, "the object has been modified") {
		return ""
	}
	return message
}

// isPutBack says whether a spec is as it was before an edit, as after late initialisation.
func isPutBack(before, now *kube.Object) bool {
	if before == nil {
		return false
	}
	old := kube.Leaves(kube.FieldsAt(before, "spec", "forProvider"), "")
	fields := kube.Leaves(kube.FieldsAt(now, "spec", "forProvider"), "")
	return len(differing(old, fields))+len(differing(fields, old)) == 0
}

// difference returns what the edit should bring about. With no fresh create, that is only that the old value goes.
func (e editing) difference() difference {
	if e.Fresh != nil {
		return differenceOf(e.before, *e.Fresh)
	}
	return differenceOf(e.before, scenario.Traces{})
}

// mustBeSent says whether the edit is known to reach the cloud when a resource is created with it.
func (e editing) mustBeSent() bool {
	if e.Fresh == nil {
		return e.IsLabel
	}
	if len(e.New) == 0 {
		return e.IsLabel && len(only(e.before.Sent, e.Fresh.Sent, scenario.OldValue)) > 0
	}
	return len(only(e.Fresh.Sent, e.before.Sent, scenario.NewValue)) > 0
}

// wasSent says whether a change has had the new value, or for a removal could have taken the old one away.
func (e editing) wasSent() bool {
	isZero := slices.Equal(e.New, []string{"false"}) || slices.Equal(e.New, []string{"0"})
	if isZero && !e.mustBeSent() { // The SDK has left it out of a fresh create too.
		return len(e.changes) > 0 && len(only(e.after.Sent, nil, scenario.OldValue)) == 0
	}
	if len(e.New) > 0 {
		return len(only(e.after.Sent, nil, scenario.NewValue)) > 0
	}
	replaces := func(c history.Call) bool {
		isWhole := c.Method == http.MethodPut || c.Method == http.MethodDelete
		return c.Succeeded() && isWhole && len(only(c.Sent, nil, scenario.OldValue)) == 0
	}
	// A reconcile that was under way at the edit sends what those before it did.
	return len(only(e.after.Sent, e.before.Sent, "")) > 0 || slices.ContainsFunc(e.changes, replaces)
}

// An emulator drops many fields, and a provider may then have nothing to compare with.
const notShown = "the cloud does not show that field, even after a fresh create that has sent it"

func (e editing) withNoChange() update {
	const nothing = "the provider has changed nothing for it"
	switch lacking := e.difference().lackedBy(e.after); {
	case !e.isQuiet:
		return update{updatePending, "the provider was not seen to reconcile the edited resource"}
	case lacking != "":
		return update{updateMissing, nothing + ", and " + lacking}
	case e.mustBeSent() && e.IsLabel:
		return update{updateMissing, nothing}
	case e.mustBeSent():
		return update{updateUnseen, nothing + ", and " + notShown}
	case e.seesCalls && e.Fresh != nil:
		return update{notEdited, "even a fresh create is not seen to tell the cloud of it"}
	}
	return update{updateUnseen, nothing + ", and nothing shows whether it should have"}
}

func (e editing) withChanges() update {
	d := e.difference()
	lacking := d.lackedBy(e.after)
	hasEnded := e.isQuiet || e.sent >= repeatedUpdates
	isShown := len(only(slices.Concat(e.after.Held, e.after.Status), slices.Concat(e.before.Held, e.before.Status),
		scenario.NewValue)) > 0
	isHeld := len(only(e.after.Held, e.before.Held, scenario.NewValue)) > 0
	// Until the provider has rested, a status may only repeat what the update has sent.
	hasRested := e.isQuiet && e.sent < endlessUpdates && !e.updatesAnyway
	switch {
	case !d.isEmpty() && lacking == "" && e.Fresh != nil && (d.inCloud || hasRested):
		return update{updateArrived, "it is as a fresh create with the edit"}
	case isShown && e.Fresh == nil && (isHeld || hasRested):
		return update{updateArrived, "the new value shows"}
	case !hasEnded:
		return update{updatePending, "no quiet reconcile was seen after the update, so the cloud may have ignored it"}
	case lacking != "" && e.wasSent():
		return update{updateUnseen, "the provider has sent it, and the cloud may have dropped it: " + lacking}
	case lacking != "":
		return update{updateMissing, "the provider's update has left it out, and " + lacking}
	case e.seesCalls && e.mustBeSent() && len(e.New) > 0 && !e.wasSent() && e.IsLabel:
		return update{updateMissing, "none of the provider's changes has had the new value"}
	case e.seesCalls && e.mustBeSent() && len(e.New) > 0 && !e.wasSent():
		return update{updateUnseen, "none of the provider's changes has had the new value, and " + notShown}
	case hasRested:
		return update{updateArrived, "the provider has sent an update, and has then found nothing more to change"}
	}
	return update{updateUnseen, "the provider updates at each reconcile, so the cloud may have dropped it"}
}

func proveEdited(h history.History, at history.Checkpoint, key kube.Key) Proof {
	want := h.Expected.Of(key)
	if want.Edit == nil {
		return Proof{}
	}
	what := "the edit of " + want.Edit.Field
	named := what + " of " + key.Kind
	switch u := editOf(h, at, want); {
	case u.state == updateArrived:
		return Proof{Seen: what + " has arrived", IsThePoint: true}
	case u.state == updateRefused && want.Edit.Fresh != nil:
		return Proof{Seen: what + " is refused, with a reason", IsThePoint: true}
	case u.state == updateRefused:
		return Proof{Lacks: named + " may have a value that is not valid, since " + u.words}
	case u.state == notEdited && want.Edit.Fresh != nil:
		return Proof{Remark: named + " says nothing, since " + u.words}
	default:
		return Proof{Lacks: named + " cannot be judged, since " + u.words}
	}
}
