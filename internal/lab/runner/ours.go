package runner

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	repro "github.com/provider-repro/provider-repro"
	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/names"
)

// This is all that the laboratory knows of our own provider.

// Ours returns the options that run a binary of our own provider.
func Ours(binary string, args ...string) *plane.ProviderOptions {
	dir, _ := fs.Sub(repro.Source, "package/crds") // The name is valid.
	crds, err := plane.ReadCRDs(dir)
	if err != nil {
		panic(err) // The files are compiled in.
	}
	return &plane.ProviderOptions{Binary: binary, CRDs: crds, Args: args}
}

var ourBackend = cluster.Backend{
	Serves: names.IsOurs, Kinds: []schema.GroupVersionKind{kube.ConfigMap, kube.Secret}, Agent: names.BackendAgent,
	TypeLabel: names.TypeLabel, IDAnnotation: names.IDAnnotation, OwnerAnnotation: names.CreatedForAnnotation,
}

func usesOurs(s scenario.Scenario) bool {
	return slices.ContainsFunc(s.Objects(), func(o *kube.Object) bool { return names.IsOurs(o.GroupVersionKind().Group) })
}

// setsUsageFinalizer says whether a scenario turns that toggle on, in a manifest or in a patch.
func setsUsageFinalizer(s scenario.Scenario) bool {
	objects := s.Objects()
	for _, step := range s.Steps() {
		objects = append(objects, &kube.Object{Object: step.With})
	}
	return slices.ContainsFunc(objects, func(o *kube.Object) bool {
		return kube.FieldsAt(o, "spec")["usageFinalizer"] == true
	})
}

// onLinkedRuntime makes a scenario provoke with the linked runtime's own Track, in place of
// our model of an old one.
func onLinkedRuntime(s scenario.Scenario) (scenario.Scenario, error) {
	return s.WithSpecValue("track", "Unfixed", "Stock")
}

// ourRevision returns the name of the ProviderRevision that controls our CRDs.
func ourRevision(ctx context.Context, c client.Client) (string, error) {
	crd := kube.Named(kube.CRD, "", "providerconfigusages."+names.Usage.Group)
	if err := c.Get(ctx, client.ObjectKeyFromObject(crd), crd); err != nil {
		return "", err
	}
	if owner := metav1.GetControllerOf(crd); owner != nil && owner.Kind == crossplane.ProviderRevision.Kind {
		return owner.Name, nil
	}
	return "", errors.New("the provider was not installed by Crossplane")
}

// ourPackage returns the package that Crossplane installed the provider from, and the empty
// one that `make xpkg.push` puts beside it. Either is "" if it is not known.
func ourPackage(ctx context.Context, c client.Client) (installed, empty string) {
	revisionName, err := ourRevision(ctx, c)
	revision := kube.Named(crossplane.ProviderRevision, "", revisionName)
	if err != nil || c.Get(ctx, client.ObjectKeyFromObject(revision), revision) != nil {
		return "", ""
	}
	installed = kube.String(revision, "spec", "image")
	if tag, err := name.NewTag(installed); err == nil && !strings.Contains(installed, "@") {
		empty = tag.Context().Name() + "-empty:" + tag.TagStr()
	}
	return installed, empty
}

// podExits counts how often the provider's containers have exited.
func podExits(ctx context.Context, c client.Client) (exits int, err error) {
	revision, err := ourRevision(ctx, c)
	pods := &corev1.PodList{}
	if err == nil {
		err = c.List(ctx, pods, client.MatchingLabels{crossplane.RevisionLabel: revision})
	}
	for _, pod := range pods.Items {
		for _, s := range pod.Status.ContainerStatuses {
			exits += int(s.RestartCount)
			if s.State.Running == nil && (s.State.Terminated != nil || s.LastTerminationState.Terminated != nil) {
				exits++ // The kubelet has not yet restarted it.
			}
		}
	}
	return exits, err
}

// Workers returns how many reconciles of one kind a provider runs at once, as far as is known.
func Workers(c *cluster.Cluster, foreign bool) int {
	args := c.Plane.Provider.Args
	rate, hasOwnFlag := plane.FlagValue(args, "--max-concurrent-reconciles")
	if !hasOwnFlag {
		rate, _ = plane.FlagValue(args, "--max-reconcile-rate")
	}
	workers, err := strconv.Atoi(rate)
	if err != nil {
		return 1 // The default of controller-runtime.
	}
	if !foreign && !slices.Contains(args, "--stock-wiring") {
		return min(workers, names.Turns)
	}
	return workers
}
