package fix

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/util/retry"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Reopen makes a namespace Active again with its objects in place, waits for its resources to go, and
// deletes it again. It goes on from whichever state an earlier reopening has left.
type Reopen struct {
	Name string
	// Namespace is nil if it is gone.
	Namespace *graph.Node
	// From identifies the reopening, in the mark on the new namespace.
	From string
	// Resources are those that it waits for.
	Resources []*graph.Node
	// PutBack is done in each round of that wait, since a sweep that was under way can delete what it makes.
	PutBack []Action
}

func (r Reopen) describe() description {
	what := "Create Namespace " + r.Name
	if r.Namespace.Deleting() {
		what = "Remove Namespace " + r.Name + " through its finalize subresource, and create it again"
	} else if r.Namespace != nil {
		what = "Keep Namespace " + r.Name + " open"
	}
	return description{
		what:    what + " (reopened from " + r.From + "). Delete it again once these have gone",
		objects: r.Resources,
		parts:   r.PutBack,
	}
}

// manifest has the old namespace's labels and annotations, on which admission rules may depend.
func (r Reopen) manifest() *kube.Object {
	namespace := kube.Named(kube.Namespace, "", r.Name)
	annotations := map[string]string{}
	if r.Namespace != nil {
		namespace.SetLabels(r.Namespace.GetLabels())
		maps.Copy(annotations, r.Namespace.GetAnnotations())
	}
	annotations[graph.ReopenedFrom] = r.From
	namespace.SetAnnotations(annotations)
	return namespace
}

func (r Reopen) check(ctx context.Context, c *cluster) error {
	if err := c.checkAll(ctx, r.PutBack); err != nil {
		return err
	}
	if r.Namespace.Deleting() {
		// The API server says that a name is taken only after rights and admission have passed.
		_, err := c.objects.Resource(resourceOf(graph.Namespaces)).
			Create(ctx, r.manifest(), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
		if err != nil && !kerrors.IsAlreadyExists(err) {
			return fmt.Errorf("the namespace could not be created again, so it is left as it is: %w", err)
		}
	}
	reviews := schema.GroupVersionResource{
		Group: "authorization.k8s.io", Version: "v1", Resource: "selfsubjectaccessreviews",
	}
	review := kube.Named(reviews.GroupVersion().WithKind("SelfSubjectAccessReview"), "", "")
	review.Object["spec"] = map[string]any{
		"resourceAttributes": map[string]any{"verb": "delete", "resource": "namespaces", "name": r.Name},
	}
	answer, err := c.objects.Resource(reviews).Create(ctx, review, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	if kube.FieldsAt(answer, "status")["allowed"] != true {
		return errors.New("you may not delete the namespace again, so it is left as it is")
	}
	return nil
}

func (r Reopen) apply(ctx context.Context, c *cluster) error {
	open, err := r.open(ctx, c)
	if err != nil {
		return err
	}
	c.Progress("Namespace " + r.Name + " is open. Waiting for its resources to go")
	err = c.awaitGone(ctx, r.Resources, func(round int, left []*graph.Node) error {
		for _, action := range r.PutBack {
			if err := action.apply(ctx, c); err != nil {
				return err
			}
		}
		// This cuts their backoff short. A provider that is busy with many needs no more to do.
		if round == 0 || len(left) <= 250 && (round == 2 || round%8 == 0) {
			return Wake{Objects: left, Hurry: true}.apply(ctx, c)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("the namespace stays open: %w", err)
	}
	var newcomers []string
	// A list fails if its kind is removed from the cluster just then.
	err = retry.OnError(retry.DefaultBackoff, func(error) bool { return ctx.Err() == nil }, func() (err error) {
		newcomers, err = c.newcomers(ctx, r.Name)
		return err
	})
	if err != nil {
		return fmt.Errorf("what is in the namespace could not be listed, so it stays open: %w", err)
	}
	if len(newcomers) > 0 {
		return fmt.Errorf("these have appeared, so the namespace stays open. Delete it yourself if they may go: %s",
			strings.Join(newcomers, ", "))
	}
	c.Progress("Delete Namespace " + r.Name + " again")
	return Delete{Object: open}.apply(ctx, c)
}

// open returns the Active namespace.
func (r Reopen) open(ctx context.Context, c *cluster) (*graph.Node, error) {
	if r.Namespace != nil && !r.Namespace.Deleting() {
		return r.Namespace, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// An interrupt must not fall between these two writes, since only this process knows the labels then.
	ctx = context.WithoutCancel(ctx)
	namespaces := c.objects.Resource(resourceOf(graph.Namespaces))
	manifest := r.manifest()
	if r.Namespace != nil {
		encoded, _ := json.Marshal(manifest.Object) // It holds only strings.
		c.Progress("  If this is cut short, create it yourself from: " + string(encoded))
		if err := r.finalize(ctx, c); err != nil {
			return nil, fmt.Errorf("cannot finalize the namespace: %w", err)
		}
	}
	created, err := namespaces.Create(ctx, manifest, metav1.CreateOptions{})
	if err != nil {
		return nil, fmt.Errorf("cannot create the namespace again: %w", err)
	}
	return &graph.Node{Object: created, Kind: graph.Namespaces}, nil
}

// finalize removes the terminating namespace, if it is the one that was explained and has got no finalizer since.
func (r Reopen) finalize(ctx context.Context, c *cluster) error {
	namespaces := c.objects.Resource(resourceOf(graph.Namespaces))
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		now, err := namespaces.Get(ctx, r.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		finalizers, _, _ := unstructured.NestedStringSlice(now.Object, "spec", "finalizers")
		if now.GetUID() != r.Namespace.GetUID() || len(now.GetFinalizers()) > 0 ||
			!slices.Equal(finalizers, []string{"kubernetes"}) {
			return errors.New("it is not as it was explained")
		}
		delete(now.Object, "spec")
		_, err = namespaces.Update(ctx, now, metav1.UpdateOptions{}, "finalize")
		return err
	})
}

// newcomers returns the live objects in a namespace that its deletion would take from someone.
func (c *cluster) newcomers(ctx context.Context, namespace string) ([]string, error) {
	lists, err := discovery.ServerPreferredNamespacedResources(c.discovery)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	var found []string
	var group errgroup.Group
	group.SetLimit(concurrency)
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, lists) {
		for _, api := range list.APIResources {
			gvk := schema.FromAPIVersionAndKind(list.GroupVersion, api.Kind)
			if gvk.Kind == kube.Event.Kind || gvk.Kind == crossplane.ConfigUsageKind {
				continue
			}
			group.Go(func() error {
				objects, err := c.metadata.Resource(gvk.GroupVersion().WithResource(api.Name)).Namespace(namespace).
					List(ctx, metav1.ListOptions{LabelSelector: "!" + putBackLabel})
				if err != nil {
					return err
				}
				mu.Lock()
				defer mu.Unlock()
				for _, o := range objects.Items {
					if o.DeletionTimestamp == nil && (len(o.Finalizers) > 0 || !slices.Contains(injected, gvk.GroupKind().String())) {
						found = append(found, gvk.Kind+"/"+o.Name)
					}
				}
				return nil
			})
		}
	}
	err = group.Wait()
	slices.Sort(found)
	return found, err
}

// injected has the kinds that meshes and certificate managers put into each Active namespace at once.
var injected = []string{
	"ConfigMap", "Secret", "ServiceAccount",
	"Role.rbac.authorization.k8s.io", "RoleBinding.rbac.authorization.k8s.io",
	"Role.authorization.openshift.io", "RoleBinding.authorization.openshift.io",
}

// CreateNamespace creates a plain namespace.
type CreateNamespace struct {
	unchecked
	Name string
	// Content is what is stored under that name, and comes alive.
	Content []*graph.Node
}

func (n CreateNamespace) describe() description {
	return description{what: "Create Namespace " + n.Name + ", which brings these back", objects: n.Content}
}

func (n CreateNamespace) apply(ctx context.Context, c *cluster) error {
	_, err := c.objects.Resource(resourceOf(graph.Namespaces)).
		Create(ctx, kube.Named(kube.Namespace, "", n.Name), metav1.CreateOptions{})
	return err
}
