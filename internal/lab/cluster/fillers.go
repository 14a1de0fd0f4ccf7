package cluster

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/rand"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/names"
)

// fillerCRD takes a number, a group and the run's label.
const fillerCRD = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: filler%[1]ds.%[2]s, labels: {` + names.RunLabel + `: %[3]s}}
spec:
  group: %[2]s
  scope: Namespaced
  names: {kind: Filler%[1]d, plural: filler%[1]ds}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`

// Fillers are unused namespaced kinds, such as a cloud provider brings by the
// hundred. Each sweep of a namespace visits them all.
type Fillers struct {
	count int
	run   string
}

// NewFillers returns count kinds, with names of their own.
func NewFillers(count int) Fillers { return Fillers{count, "fillers-" + rand.String(5)} }

// Install creates them, ten to an API group.
func (f Fillers) Install(ctx context.Context, c client.Client) error {
	var stream strings.Builder
	for i := range f.count {
		fmt.Fprintf(&stream, fillerCRD, i, fmt.Sprintf("g%d.%s.example.org", i/10, f.run), f.run)
	}
	crds, err := kube.Decode([]byte(stream.String()))
	if err != nil {
		return err
	}
	return plane.Create(ctx, c, crds...)
}

// Remove removes them.
func (f Fillers) Remove(ctx context.Context, c *Cluster) error {
	_, err := remover{Cluster: c, selector: names.RunLabel + "=" + f.run}.run(ctx,
		c.PrimaryKinds(func(k Kind) bool { return k.GroupVersionKind == kube.CRD }))
	return err
}
