package play

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/cel-go/common/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A scopeError is a variable that could not be had, as against an expression that is wrong.
type scopeError struct{ error }

func (e scopeError) Unwrap() error { return e.error }

// scope gives expressions their variables, each as it is when it is read.
func (r *Run) scope(ctx context.Context) scenario.Scope {
	return func(name string) scenario.Value {
		value, err := r.variable(ctx, name)
		if err != nil {
			return types.WrapErr(scopeError{err})
		}
		return value
	}
}

func (r *Run) variable(ctx context.Context, name string) (scenario.Value, error) {
	native := types.DefaultTypeAdapter.NativeToValue
	switch name {
	case "run":
		return native(r.options.Run), nil
	case "saved":
		return native(r.saved), nil
	case "ns":
		return scenario.ValueOf(r.namespace()), nil
	case "resource":
		return scenario.ValueOf(r.subject()), nil
	case "config":
		return scenario.ValueOf(r.lead(crossplane.Config)), nil
	case "resources":
		return scenario.ListOf(r.resources()), nil
	case "usages":
		return scenario.ListOf(r.withRole(crossplane.ConfigUsage)), nil
	case "events":
		return scenario.ListOf(r.history.Objects(isEvent)), nil
	case "externals":
		externals, err := r.externals(ctx)
		return scenario.ListOf(externals), err
	case "orphans":
		orphans, _, err := r.orphans()
		return scenario.ListOf(orphans), err
	case "external":
		_, external, err := r.orphans()
		return scenario.ValueOf(external), err
	case "retryPauses":
		return native(r.retryPauses()), nil
	case "operations":
		return native(r.operations()), nil
	case "renames":
		return native(r.renames()), nil
	case "cloudCalls":
		return r.cloudCalls()
	case "panics":
		return r.panics()
	case "seconds":
		return native(r.history.Seconds()), nil
	case "writes":
		if r.cluster.Plane == nil || r.cluster.Plane.Provider.Proxy == nil {
			return nil, unseen("the provider's writes, which need an intercept step")
		}
		var writes []string
		for _, e := range history.All[history.Wrote](r.history) {
			writes = append(writes, e.Fact.String())
		}
		return native(writes), nil
	case "seen":
		return native(r.seen()), nil
	case "struck":
		return native(r.struck()), nil
	case "exits":
		exits, err := r.cluster.Exits(ctx)
		if err != nil {
			return nil, unseen("the provider's exits, which cannot be seen: " + err.Error())
		}
		return native(exits - r.exits), nil
	}
	return scenario.ListOf(r.history.Objects(func(o *kube.Object) bool { return !isEvent(o) && !r.isExternal(o) })), nil
}

func isEvent(o *kube.Object) bool { return o.GroupVersionKind() == kube.Event }

func (r *Run) roleOf(o *kube.Object) crossplane.Role {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.kinds[o.GroupVersionKind().GroupKind()].role
}

// first returns the key of the first object with a matching role that the run has made.
func (r *Run) first(match func(crossplane.Role) bool) kube.Key {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := slices.IndexFunc(r.made, func(key kube.Key) bool { return match(r.kinds[key.GroupKind()].role) }); i >= 0 {
		return r.made[i]
	}
	return kube.Key{}
}

func (r *Run) lead(role crossplane.Role) *kube.Object {
	return r.history.Now(r.first(func(other crossplane.Role) bool { return other == role }))
}

func (r *Run) subject() *kube.Object { return r.history.Now(r.first(isResource)) }

func (r *Run) withRole(role crossplane.Role) []*kube.Object {
	return r.history.Objects(func(o *kube.Object) bool { return r.roleOf(o) == role })
}

func (r *Run) resources() []*kube.Object {
	return r.history.Objects(func(o *kube.Object) bool { return isResource(r.roleOf(o)) })
}

func (r *Run) namespaceName() string {
	if i := slices.IndexFunc(r.scenario.Manifests, func(o *kube.Object) bool { return o.GroupVersionKind() == kube.Namespace }); i >= 0 {
		return r.scenario.Manifests[i].GetName()
	}
	return ""
}

func (r *Run) namespace() *kube.Object {
	return r.history.Now(kube.Key{Kind: kube.Namespace.Kind, Name: r.namespaceName()})
}

// retryPauses returns the times between the warning events of the first resource.
func (r *Run) retryPauses() (pauses []time.Duration) {
	var last time.Time
	subject := r.first(isResource)
	for _, e := range history.All[history.Changed](r.history) {
		if o := e.Fact.After; kube.String(o, "type") == "Warning" && kube.String(o, "involvedObject", "name") == subject.Name {
			if !last.IsZero() {
				pauses = append(pauses, e.At.Sub(last).Round(100*time.Millisecond))
			}
			last = e.At
		}
	}
	return pauses
}

// seen returns each condition that the first resource has had.
func (r *Run) seen() (all []string) {
	subject := r.first(isResource)
	for _, e := range history.All[history.Changed](r.history) {
		if o := e.Fact.After; o != nil && kube.KeyOf(o) == subject {
			for _, c := range kube.Maps(o, "status", "conditions") {
				if text := kube.ConditionOf(o, kube.String(c, "type")).String(); !slices.Contains(all, text) {
					all = append(all, text)
				}
			}
		}
	}
	return all
}

// operations returns the creates, updates and deletes that the provider has reported as done: in
// its change log if it keeps one, and else in events.
func (r *Run) operations() (all []string) {
	if p := r.cluster.Plane; p != nil && p.Provider.Changes != nil {
		for _, change := range p.Provider.Changes.Since(r.changesStart) {
			if r.named(change.Namespace, change.Name) {
				all = append(all, change.Operation)
			}
		}
		return all
	}
	for _, e := range history.All[history.Changed](r.history) {
		if operation, ok := crossplane.Operations[kube.String(e.Fact.After, "reason")]; ok {
			all = append(all, slices.Repeat([]string{operation}, int(max(0, kube.Int(e.Fact.After, "count")-kube.Int(e.Fact.Before, "count"))))...)
		}
	}
	return all
}

// renames describes each change of an external name, once its resource had been Ready.
func (r *Run) renames() (all []string) {
	settled := map[kube.Key]string{}
	for _, e := range history.All[history.Changed](r.history) {
		if o := e.Fact.After; o != nil {
			key := kube.KeyOf(o)
			if old := settled[key]; old != "" && old != externalName(o) {
				all, settled[key] = append(all, o.GetName()+" from "+old+" to "+externalName(o)), ""
			} else if kube.ConditionOf(o, "Ready").Status == "True" {
				settled[key] = externalName(o)
			}
		}
	}
	return all
}

func (r *Run) cloudCalls() (scenario.Value, error) {
	if r.cluster.Plane == nil || r.foreign.Load() {
		return nil, unseen("the provider's calls to its cloud, which need our provider and an audit log")
	}
	var verbs []string
	for _, e := range history.All[history.Called](r.history) {
		verbs = append(verbs, e.Fact.Verb)
	}
	return types.NewStringList(types.DefaultTypeAdapter, verbs), nil
}

// panics returns each panic that has ended the provider, or that it has recovered from in a
// reconcile of this run's.
func (r *Run) panics() (scenario.Value, error) {
	if r.cluster.Plane == nil {
		return nil, unseen("the provider's log, which needs the private control plane")
	}
	all, err := r.cluster.Plane.Provider.Panics()
	var lines []string
	for _, p := range all[min(r.earlierPanics, len(all)):] {
		if p.Fatal || r.scenario.Mentions(p.Line) {
			lines = append(lines, fmt.Sprintf("%.600s", p.Line))
		}
	}
	return types.NewStringList(types.DefaultTypeAdapter, lines), err
}
