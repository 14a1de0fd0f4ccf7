package graph

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A lookup is a get that a diagnosis needs.
type lookup struct {
	key   kube.Key
	depth depth
	// outside says that its failure hides only surroundings.
	outside bool
}

// follow gets what the nodes in focus refer to, and what that refers to in turn.
func (r *reader) follow(ctx context.Context, f Focus, subject kube.Key) *Graph {
	asked := map[kube.Key]bool{subject: true}
	for {
		r.Now = time.Now()
		g := New(r.Snapshot)
		inFocus := slices.DeleteFunc(slices.Clone(g.Nodes), func(n *Node) bool { return !f.has(g, n, subject) })
		lookups := append(lookupsForGaps(g), r.lookupsFrom(g, inFocus, false)...)
		if n := g.Get(subject); n != nil && n.Kind != Namespaces {
			lookups = append(lookups, r.lookupsFrom(g, []*Node{n}, true)...)
		}
		var gets errgroup.Group
		gets.SetLimit(concurrency)
		before := len(asked)
		for _, l := range lookups {
			if asked[l.key] {
				continue
			}
			asked[l.key] = true
			gets.Go(func() error {
				if err := r.get(ctx, g.KindOf(l.key), l.key, l.depth); err != nil {
					r.failed("get", g.KindOf(l.key), l.outside, err)
				}
				return nil
			})
		}
		_ = gets.Wait() // A failure is a gap.
		if len(asked) == before {
			return g
		}
	}
}

func lookupsForGaps(g *Graph) (lookups []lookup) {
	for _, gv := range g.Dead {
		lookups = append(lookups, lookup{APIServices.Key("", gv.Version+"."+gv.Group), whole, true})
	}
	for _, gap := range g.Gaps {
		if gap.Reason != Forbidden && gap.Verb == "list" {
			lookups = append(lookups, lookup{g.CRDOf(gap.Kind), whole, true}) // For its conversion webhook.
		}
	}
	return lookups
}

func (r *reader) lookupsFrom(g *Graph, queue []*Node, thorough bool) (lookups []lookup) {
	for seen := map[kube.Key]bool{}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if crd := g.CRDOf(from.Kind); from.Managed() && g.Get(crd) == nil && !seen[crd] {
			seen[crd] = true
			lookups = append(lookups, lookup{crd, metadataOnly, true})
		}
		if from.Kind.isBulky() && len(g.WarningsOf(from)) > 0 {
			lookups = append(lookups, lookup{from.Key(), whole, true})
		}
		for _, key := range g.needs(from, thorough) {
			n := g.Get(key)
			switch {
			case n != nil && r.needsWhole(from, n, thorough):
				lookups = append(lookups, lookup{key, whole, !thorough || n.Kind.isBulky()})
			case n == nil && !g.Missing(key) && !seen[key]:
				// Whether a connection Secret exists is no part of the resource's own health.
				connection, _ := ConnectionSecretOf(from)
				lookups = append(lookups, lookup{key, whole, key == connection || g.KindOf(key).isBulky()})
			}
			if n != nil && !seen[key] {
				queue = append(queue, n)
			}
			seen[key] = true
		}
	}
	return lookups
}

// needsWhole says whether the diagnosis of one node reads more of another than the metadata that a list has given.
func (r *reader) needsWhole(from, n *Node, thorough bool) bool {
	switch {
	case n.Kind == Secrets:
		return r.secretKeys
	case from.Deleting() || n.Kind == Namespaces || n.Kind == CRDs || n.Kind.Name == kube.ConfigMap.Kind:
		return false
	case n.Kind.isBulky():
		return true
	case n.Kind.IsCrossplanes() || n.Object.Object["spec"] != nil:
		return false
	}
	return thorough || !from.Kind.IsPlatform() && !crossplane.Healthy(from.Object) && from.Composes()
}
