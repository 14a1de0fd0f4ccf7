package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A depth is how much of each object a request asks for.
type depth bool

const (
	metadataOnly depth = false
	whole        depth = true
)

// discover takes two requests. The API server marks a dead group as stale, so none of
// them waits for one.
func (r *reader) discover() error {
	lists, err := discovery.ServerPreferredResources(r.api)
	if failed, ok := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); ok {
		r.Dead = slices.SortedFunc(maps.Keys(failed.Groups),
			func(a, b schema.GroupVersion) int { return cmp.Compare(a.String(), b.String()) })
	} else if err != nil {
		return fmt.Errorf("cannot discover the cluster's kinds: %w", err)
	}
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "delete"}}, lists) {
		gv, err := schema.ParseGroupVersion(list.GroupVersion)
		if err != nil {
			return err
		}
		for _, api := range list.APIResources {
			role := crossplane.RoleOf(gv.WithKind(api.Kind).GroupKind(), api.Categories)
			r.Kinds = append(r.Kinds, Kind{gv.Group, gv.Version, api.Name, api.Kind, api.Namespaced, role})
		}
	}
	return nil
}

// kindNamed takes a kind as kubectl does: by its plural, singular or short name, with
// all of its group or the start of it.
func (r *reader) kindNamed(typed string) (Kind, error) {
	mapper := restmapper.NewShortcutExpander(restmapper.NewDeferredDiscoveryRESTMapper(r.api), r.api, nil)
	withVersion, withoutVersion := schema.ParseResourceArg(strings.ToLower(typed))
	for _, resource := range []*schema.GroupVersionResource{withVersion, new(withoutVersion.WithVersion(""))} {
		if resource == nil {
			continue
		}
		gvk, _ := mapper.KindFor(*resource)
		if i := slices.IndexFunc(r.Kinds, func(k Kind) bool { return k.GroupKind() == gvk.GroupKind() }); i >= 0 {
			return r.Kinds[i], nil
		}
	}
	return Kind{}, fmt.Errorf("the cluster has no kind %q: see `kubectl api-resources`", typed)
}

func (r *reader) request(k Kind, namespace string, d depth, partial string) *rest.Request {
	root := "/apis"
	if k.Group == "" {
		root = "/api"
	}
	accept := "application/json"
	metadata := accept + ";as=" + partial + ";g=meta.k8s.io;v=v1"
	if k.GroupKind() == Secrets.GroupKind() && (!r.secretKeys || d == metadataOnly) {
		accept = metadata
	} else if d == metadataOnly {
		accept = metadata + "," + accept
	}
	// A kind whose conversion webhook is down answers "retry later" for ever.
	return r.api.RESTClient().Get().AbsPath(root, k.Group, k.Version).
		NamespaceIfScoped(namespace, k.Namespaced && namespace != "").
		Resource(k.Resource).SetHeader("Accept", accept).MaxRetries(2)
}

// fetch parses an answer once, where the dynamic client takes several passes.
func fetch[T any](ctx context.Context, request *rest.Request) (T, error) {
	var answer T
	result := request.Do(ctx)
	if err := result.Error(); err != nil {
		return answer, err
	}
	body, _ := result.Raw()
	return answer, json.Unmarshal(body, &answer)
}

// list takes selectors as pairs of a parameter and its value.
func (r *reader) list(
	ctx context.Context, k Kind, namespace string, d depth, selectors ...string,
) ([]*kube.Object, error) {
	var objects []*kube.Object
	for next := ""; ; {
		// Pages keep the memory low, since each is slimmed before the next is read.
		request := r.request(k, namespace, d, "PartialObjectMetadataList").Param("limit", "500").Param("continue", next)
		for pair := range slices.Chunk(selectors, 2) {
			request.Param(pair[0], pair[1])
		}
		page, err := fetch[struct {
			Items    []map[string]any `json:"items"`
			Metadata struct {
				Continue string `json:"continue"`
			} `json:"metadata"`
		}](ctx, request)
		if err != nil {
			return nil, err
		}
		for _, fields := range page.Items {
			objects = append(objects, objectOf(k, fields))
		}
		if next = page.Metadata.Continue; next == "" {
			return objects, nil
		}
	}
}

// get records the object, or that it is missing. Any other error is returned.
func (r *reader) get(ctx context.Context, k Kind, key kube.Key, d depth) error {
	fields, err := fetch[map[string]any](ctx, r.request(k, key.Namespace, d, "PartialObjectMetadata").Name(key.Name))
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case kerrors.IsNotFound(err):
		r.Missing = append(r.Missing, key)
	case err != nil:
		return err
	default:
		r.Objects = append(r.Objects, objectOf(k, fields))
		r.isWhole[key] = d == whole
	}
	return nil
}

func objectOf(k Kind, fields map[string]any) *kube.Object {
	o := &kube.Object{Object: fields}
	o.SetGroupVersionKind(k.GroupKind().WithVersion(k.Version))
	if k.GroupKind() == Secrets.GroupKind() {
		redact(o)
	}
	return slim(o)
}

func (r *reader) failed(verb string, k Kind, outside bool, err error) {
	gap := Gap{Verb: verb, Kind: k, Reason: err.Error(), Outside: outside}
	if kerrors.IsForbidden(err) {
		gap.Reason = Forbidden
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.Gaps, gap) {
		r.Gaps = append(r.Gaps, gap)
	}
}
