package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/names"
)

// Options of a run. The zero value works.
type Options struct {
	// Resources is how many copies of the scenario's resource the namespace holds.
	Resources int
	// Rates asks for the API server's request rates while stuck and afterwards.
	Rates bool
	// Stock provokes with track: Stock in place of Unfixed.
	Stock bool
	// EmptyPackage is the throwaway package that paused-package installs.
	EmptyPackage string
	// Patience bounds each wait. The default outlasts upstream's longest backoff.
	Patience time.Duration
	// OnEvent, if set, is told of each line of the timeline as it happens.
	OnEvent func(Event)
}

// A Run is one playing of a scenario.
type Run struct {
	// Name replaces the scenario's name throughout the manifests, so it is the
	// namespace's too. It is also the value of names.RunLabel.
	Name string

	ctx     context.Context
	cluster *Cluster
	options Options
	start   time.Time

	manifests       []*kube.Object
	subject, config *kube.Object // The first resource and config of the manifests.

	mu         sync.Mutex // Guards the rest, which the watches write.
	act        string
	result     Result
	objects    map[objectKey]*kube.Object
	failures   []time.Time // When the subject's warning events came.
	sweepTimes []time.Time
}

// Play plays a scenario, and removes all that it made, even once ctx has ended.
func Play(ctx context.Context, c *Cluster, s Scenario, o Options) Result {
	o.Patience = cmp.Or(o.Patience, 75*time.Second+time.Duration(o.Resources)*200*time.Millisecond)
	r := &Run{
		Name: s.Name + "-" + rand.String(5), cluster: c, options: o, start: time.Now(),
		act: "provoke", result: s.Unplayed("", ""), objects: map[objectKey]*kube.Object{},
	}
	err := r.load(s)
	if err == nil {
		err = r.play(ctx, s)
		if ctx.Err() != nil {
			err = errors.New("the run was interrupted")
		}
		if cleanErr := r.clean(ctx); cleanErr != nil {
			verdict, reason := judge(err)
			err = fmt.Errorf("%s; then %w; run `repro clean`", cmp.Or(reason, string(verdict)), cleanErr)
		}
	}
	r.result.Verdict, r.result.Reason = judge(err)
	r.result.Seconds = r.seconds(time.Now())
	return r.result
}

// load makes the manifests this run's own.
func (r *Run) load(s Scenario) error {
	manifests := strings.ReplaceAll(s.Manifests, s.Name, r.Name)
	if r.options.Stock {
		manifests = strings.ReplaceAll(manifests, "track: Unfixed", "track: Stock")
	}
	var err error
	if r.manifests, err = kube.Decode([]byte(manifests)); err != nil {
		return fmt.Errorf("cannot read the manifests: %w", err)
	}
	for _, o := range r.manifests {
		o.SetLabels(map[string]string{names.RunLabel: r.Name})
		switch gvk := o.GroupVersionKind(); {
		case r.subject == nil && (slices.Contains(managedKinds, gvk) || gvk == crossplane.Configuration):
			r.subject = o
		case r.config == nil && slices.Contains(configKinds, gvk):
			r.config = o
		}
	}
	if r.subject == nil {
		return errors.New("the manifests hold no resource")
	}
	if _, err := r.cluster.Client.RESTMapper().RESTMapping(r.subject.GroupVersionKind().GroupKind()); meta.IsNoMatchError(err) {
		return skip("it needs Crossplane core, which this cluster lacks: play it with --kubeconfig on one that has it")
	}
	return nil
}

func (r *Run) play(ctx context.Context, s Scenario) error {
	ctx, cancel := context.WithCancel(ctx)
	var watches sync.WaitGroup
	defer watches.Wait()
	defer cancel()
	r.ctx = ctx
	if err := r.watch(&watches); err != nil {
		return err
	}
	if err := r.perform("provoke", s.Provoke); err != nil {
		return err
	}
	if err := r.perform("signature", s.Signature); err != nil {
		return err
	}
	return r.perform("remedy", append(slices.Clip(s.Remedy), nothingIsLeft))
}

func (r *Run) perform(act string, steps []Step) error {
	r.mu.Lock()
	r.act = act
	r.mu.Unlock()
	for _, step := range steps {
		if err := step(r); err != nil {
			return fmt.Errorf("%s: %w", act, kube.Advise(r.cluster.Config.Host, err))
		}
	}
	return nil
}

func (r *Run) clean(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Minute+r.options.Patience)
	defer cancel()
	_, err := r.cluster.clean(ctx, names.RunLabel+"="+r.Name, kindsOf(r.manifests))
	return err
}

var (
	managedKinds = []schema.GroupVersionKind{names.Resource, names.ID, names.Password}
	configKinds  = []schema.GroupVersionKind{names.ProviderConfig, names.ClusterProviderConfig}
)

// kindsOf returns the labelled kinds that manifests lead to.
func kindsOf(manifests []*kube.Object) []schema.GroupVersionKind {
	follows := map[schema.GroupVersionKind]schema.GroupVersionKind{
		names.Resource: kube.ConfigMap, names.ID: kube.ConfigMap, names.Password: kube.Secret, crossplane.Configuration: crossplane.Provider.GroupVersion().WithKind("ConfigurationRevision"),
	}
	var kinds []schema.GroupVersionKind
	for _, o := range manifests {
		for _, gvk := range []schema.GroupVersionKind{o.GroupVersionKind(), follows[o.GroupVersionKind()]} {
			if !gvk.Empty() && !slices.Contains(kinds, gvk) {
				kinds = append(kinds, gvk)
			}
		}
	}
	return kinds
}

func (r *Run) seconds(t time.Time) float64 { return math.Round(t.Sub(r.start).Seconds()*100) / 100 }

// emit adds a line to the timeline. The caller holds r.mu.
func (r *Run) emit(lane Lane, state State, text string) {
	e := Event{Seconds: r.seconds(time.Now()), Act: r.act, Lane: lane, State: state, Text: text}
	r.result.Timeline = append(r.result.Timeline, e)
	if r.options.OnEvent != nil {
		r.options.OnEvent(e)
	}
}

// say tells what the runner does.
func (r *Run) say(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.emit(LaneRunner, "", fmt.Sprintf(format, args...))
}

// found records something that the verdict rests on.
func (r *Run) found(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.result.Evidence = append(r.result.Evidence, fmt.Sprintf(format, args...))
}

// audited says whether there is an audit log, and if not, notes what is missing.
func (r *Run) audited(evidence string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cluster.Audit == nil && !slices.Contains(r.result.MissingEvidence, evidence) {
		r.result.MissingEvidence = append(r.result.MissingEvidence, evidence)
	}
	return r.cluster.Audit != nil
}
