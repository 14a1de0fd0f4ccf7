package play

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/google/cel-go/common/types"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/record"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/lab/traffic"
)

// A scopeError is a variable that could not be had, as against an expression that is wrong.
type scopeError struct{ error }

func (e scopeError) Unwrap() error { return e.error }

// variables gives expressions their values, each as it is when it is read.
type variables struct {
	watcher     *record.Watcher
	externals   *record.Externals
	interceptor *traffic.Interceptor
	referee     Referee
	// earlierExits are the provider's, before the run.
	earlierExits int
	// saved has what the save steps have kept, and savedShown the same with no Secret's value.
	saved, savedShown map[string]scenario.Value
}

// scope is for conditions and writes.
func (v *variables) scope(ctx context.Context) scenario.Scope { return v.scopeOf(ctx, false) }

// shown is for texts that are printed. In it no object has a Secret's value.
func (v *variables) shown(ctx context.Context) scenario.Scope { return v.scopeOf(ctx, true) }

func (v *variables) scopeOf(ctx context.Context, shown bool) scenario.Scope {
	return func(name string) scenario.Value {
		objects, single, err := v.objects(ctx, name)
		var value scenario.Value
		for i := 0; shown && i < len(objects); i++ {
			objects[i] = secret.Redact(objects[i])
		}
		switch {
		case errors.Is(err, errNoObjects):
			value, err = v.fact(ctx, name, shown)
		case single:
			value = scenario.ValueOf(objects[0])
		default:
			value = scenario.ListOf(objects)
		}
		if err != nil {
			return types.WrapErr(scopeError{err})
		}
		return value
	}
}

// save keeps the value of an expression.
func (v *variables) save(ctx context.Context, name string, e scenario.Expression) error {
	value, err := e.Eval(ctx, v.scope(ctx))
	if err != nil {
		return err
	}
	shown, err := e.Eval(ctx, v.shown(ctx))
	if err != nil {
		shown = types.String(secret.Redacted) // It cannot be had without a Secret's value.
	}
	v.saved[name] = value
	v.savedShown[name] = shown
	return nil
}

var errNoObjects = errors.New("the variable holds no objects")

// objects returns a variable that is a list of objects, or a single one, which can be nil.
func (v *variables) objects(ctx context.Context, name string) (objects []*kube.Object, single bool, err error) {
	w := v.watcher
	switch name {
	case "ns":
		return []*kube.Object{w.Get(w.NamespaceKey())}, true, nil
	case "resource":
		return []*kube.Object{w.Get(w.First(cluster.IsResource))}, true, nil
	case "config":
		return []*kube.Object{w.Get(w.First(record.Is(crossplane.Config)))}, true, nil
	case "external":
		_, external, err := v.externals.Orphans()
		return []*kube.Object{external}, true, err
	case "objects":
		objects = w.Matching(func(o *kube.Object) bool { return !kube.IsEvent(o) && !w.IsExternal(o) })
	case "resources":
		objects = w.Resources()
	case "usages":
		objects = w.Having(record.Is(crossplane.ConfigUsage))
	case "events":
		objects = w.Matching(kube.IsEvent)
	case "externals":
		objects, err = v.externals.List(ctx)
	case "orphans":
		objects, _, err = v.externals.Orphans()
	default:
		err = errNoObjects
	}
	return objects, false, err
}

func texts[T any](items []T, text func(T) string) scenario.Value {
	var all []string
	for _, item := range items {
		all = append(all, text(item))
	}
	return types.NewStringList(types.DefaultTypeAdapter, all)
}

// fact returns a variable that is read from the history.
func (v *variables) fact(ctx context.Context, name string, shown bool) (scenario.Value, error) {
	w, native := v.watcher, types.DefaultTypeAdapter.NativeToValue
	h, private := w.History(), w.Cluster.Plane != nil
	switch name {
	case "run":
		return native(w.Ownership.Run), nil
	case "saved":
		if shown {
			return native(v.savedShown), nil
		}
		return native(v.saved), nil
	case "symptoms":
		if v.referee == nil {
			return nil, errors.New("this run has no rules")
		}
		return types.NewStringList(types.DefaultTypeAdapter, v.referee.Symptoms(h)), nil
	case "calls":
		if w.Cluster.Cloud == nil {
			return nil, record.Unseen("the provider's calls to its cloud, which need --cloud")
		}
		return texts(h.Calls, history.Call.String), nil
	case "seconds":
		return native(math.Round(w.Seconds()*100) / 100), nil
	case "retryPauses":
		return native(retryPauses(h, w.First(cluster.IsResource))), nil
	case "seen":
		return native(conditionsSeen(h, w.First(cluster.IsResource))), nil
	case "operations":
		return texts(h.Operations, func(op history.Operation) string { return op.Verb }), nil
	case "renames":
		return texts(h.Renames(), history.Rename.String), nil
	case "struck":
		return native(v.interceptor.Hits()), nil
	case "writes":
		if !w.SeesWrites.Load() {
			return nil, record.Unseen("the provider's writes, which need an intercept step")
		}
		return texts(h.Writes, history.Write.String), nil
	case "cloudCalls":
		if !private || w.IsForeign() {
			return nil, record.Unseen("the provider's calls to its cloud, which need our provider and an audit log")
		}
		return native(h.BackendCalls), nil
	case "panics":
		if !private {
			return nil, record.Unseen("the provider's log, which needs the private control plane")
		}
		return texts(h.Panics, func(p history.Panic) string { return p.Line }), nil
	}
	exits, err := w.Cluster.Exits(ctx)
	if err != nil {
		return nil, record.Unseen("the provider's exits, which cannot be seen: " + err.Error())
	}
	return native(exits - v.earlierExits), nil
}

// retryPauses returns the times between the warning events of a resource.
func retryPauses(h history.History, resource kube.Key) (pauses []time.Duration) {
	own := slices.DeleteFunc(slices.Clone(h.Warnings), func(m history.Moment) bool { return m.Object != resource })
	for i := 1; i < len(own); i++ {
		pauses = append(pauses,
			time.Duration((own[i].Seconds-own[i-1].Seconds)*float64(time.Second)).Round(100*time.Millisecond))
	}
	return pauses
}

// conditionsSeen returns each condition that a resource has had.
func conditionsSeen(h history.History, resource kube.Key) (all []string) {
	for _, state := range h.States {
		for _, c := range state.Conditions {
			if state.Object == resource && !slices.Contains(all, c.String()) {
				all = append(all, c.String())
			}
		}
	}
	return all
}
