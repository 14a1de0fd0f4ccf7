package survey

import (
	"context"
	"slices"
	"time"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/cluster"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/interrupt"
	"github.com/provider-repro/provider-repro/internal/lab/leftover"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// An inventory's lines cannot be told apart by run, so a survey lists the cloud for all its resources at once.

// listingLag is how long a cloud may go on listing what it has deleted.
const listingLag = 10 * time.Second

// newLines returns the lines of the user's inventory that it did not have before the pass.
func (p *pass) newLines(ctx context.Context) (lines []string, err error) {
	if p.Inventory == nil {
		return nil, nil
	}
	// What is left must be listed after a signal too.
	ctx, cancel := context.WithCancel(interrupt.CleanUp(ctx))
	defer cancel()
	inventory := &cluster.Inventory{Command: p.Inventory.Command, Kubeconfig: p.Inventory.Kubeconfig}
	if p.Cluster.Cloud != nil {
		if inventory.Cloud, err = p.Cluster.Cloud.AddressFor(ctx, p.account); err != nil {
			return nil, err
		}
	}
	lines, err = inventory.Lines(ctx)
	return slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(p.linesBefore, line) }), err
}

// listAtEnd returns what is left, and adds that to the evidence of each resource's deletion. If a
// deleted resource still has a line, it lists once more.
func (p *pass) listAtEnd(ctx context.Context) (left []string, err error) {
	left, err = p.newLines(ctx)
	if err != nil || ctx.Err() != nil || !p.addListing(left, false) {
		return left, err
	}
	_ = cluster.Sleep(ctx, listingLag)
	left, err = p.newLines(ctx)
	if err == nil {
		p.addListing(left, true)
	}
	return left, err
}

// addListing says whether any resource that has gone still has a line.
func (p *pass) addListing(lines []string, isSecond bool) (anyIsLeft bool) {
	holders := map[string][]*run{}
	for _, r := range p.runs {
		for _, id := range r.identities() {
			holders[id] = append(holders[id], r)
		}
	}
	for _, r := range p.runs {
		// A part of another resource, such as a bucket's policy, often has that one's name.
		ids := slices.DeleteFunc(r.identities(), func(id string) bool { return slices.ContainsFunc(holders[id], r.uses) })
		isAmbiguous := slices.ContainsFunc(ids, func(id string) bool {
			return slices.ContainsFunc(holders[id], func(other *run) bool { return other != r && !other.uses(r) })
		})
		own := linesWith(ids, lines)
		switch {
		case isAmbiguous && (isSecond || len(own) == 0): // One listing alone makes it unknown.
		case len(own) == 0 && len(linesWith(ids, p.linesAtRest)) == 0:
		case r.life.addListing(own):
			anyIsLeft = anyIsLeft || len(own) > 0
		}
	}
	return anyIsLeft
}

func (r *run) uses(other *run) bool { return slices.Contains(other.users, r) }

func linesWith(ids, lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		return !slices.ContainsFunc(ids, func(id string) bool { return leftover.HasWord(line, id) })
	})
}

// identities returns the names by which an inventory could list a resource that has become Ready.
func (r *run) identities() []string {
	if r.life == nil || len(r.life.attempts) == 0 {
		return nil
	}
	h := r.life.attempts[len(r.life.attempts)-1].History
	o := h.Last(scenario.Ready).Get(kube.KeyOf(r.Resource))
	if o == nil {
		return nil
	}
	id := leftover.Outermost(crossplane.IDs(o))
	name := crossplane.ExternalNameOf(o)
	// The runtime gives a resource its own name as its external name, even where the cloud never sees that.
	if name == id || id != "" && name == o.GetName() && !leftover.HasWord(id, name) {
		return []string{id}
	}
	return slices.DeleteFunc([]string{id, name}, func(s string) bool { return s == "" })
}

// addListing adds one more look after the deletion, if the resource has come to that.
func (l *life) addListing(lines []string) bool {
	last := l.attempts[len(l.attempts)-1]
	if last.Plan != l.stages.LookAfterDeletion || last.To == last.From {
		return false
	}
	h := last.History
	listing := history.Checkpoint{
		Name:    scenario.CloudEmpty,
		Seconds: h.Checkpoints[last.To-1].Seconds,
		Cloud:   &history.Listing{Externals: lines, Covers: []kube.Key{kube.KeyOf(l.stages.Example)}},
	}
	h.Checkpoints = append(slices.Clip(h.Checkpoints), listing)
	task := conclusion.Task{Plan: last.Plan, Number: last.Number + 1}
	played := conclusion.Played{History: h, From: last.To, To: last.To + 1}
	l.attempts = append(l.attempts, conclusion.NewAttempt(task, played))
	return true
}
