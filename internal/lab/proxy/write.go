package proxy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/kubernetes/scheme"
)

// A Target is the object that a write or a watch event is about.
type Target struct {
	Namespace, Name string
	// Kind is its own, and Owner the name of its controller, where the request shows those.
	Kind, Owner, OwnerKind string
}

// A Write is a request that changes an object.
type Write struct {
	Target
	Verb, Group string
	// Resource is as in an RBAC rule, such as requests/status.
	Resource string
	Body     []byte
}

var requests = request.RequestInfoFactory{
	APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api"),
}

// readWrite leaves out events and dry runs, which change nothing that a provider reads.
func readWrite(r *http.Request) (Write, bool) {
	info, err := requests.NewRequestInfo(r)
	if err != nil || !info.IsResourceRequest ||
		!slices.Contains([]string{"create", "update", "patch", "delete"}, info.Verb) ||
		info.Resource == "events" || r.URL.Query().Has("dryRun") {
		return Write{}, false
	}
	body, _ := io.ReadAll(r.Body) // The API server refuses a body that was cut short.
	r.Body = io.NopCloser(bytes.NewReader(body))
	target := targetOf(metadataOf(body))
	target.Namespace = info.Namespace
	target.Name = cmp.Or(info.Name, target.Name)
	return Write{
		Target: target, Verb: info.Verb, Group: info.APIGroup,
		Body: body, Resource: path.Join(info.Resource, info.Subresource),
	}, true
}

// metadataOf reads an object in JSON, or one of Kubernetes' own kinds in protobuf.
func metadataOf(body []byte) metav1.Object {
	var partial metav1.PartialObjectMetadata
	var object metav1.Object = &partial
	if json.Unmarshal(body, &partial) != nil {
		decoded, _, _ := scheme.Codecs.UniversalDeserializer().Decode(body, nil, nil)
		if o, ok := decoded.(metav1.Object); ok {
			object = o
		}
	}
	return object
}

func targetOf(object metav1.Object) Target {
	target := Target{Namespace: object.GetNamespace(), Name: cmp.Or(object.GetName(), object.GetGenerateName())}
	if owner := metav1.GetControllerOf(object); owner != nil {
		target.Owner = owner.Name
		target.OwnerKind = owner.Kind
	}
	if typed, ok := object.(*metav1.PartialObjectMetadata); ok {
		target.Kind = typed.Kind
	}
	return target
}
