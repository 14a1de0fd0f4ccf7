// Package fix carries out a remedy. It is the only part of the diagnosis that writes to a cluster.
//
// A remedy is a Plan: a list of typed actions. Each write to an existing object carries that
// object's UID, so it fails on a namesake. All that can be checked is checked before the first write.
package fix

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/text"
)

// An Action is a write, or a wait between writes.
type Action interface {
	describe() description
	// check changes nothing.
	check(ctx context.Context, c *cluster) error
	apply(ctx context.Context, c *cluster) error
}

// A description is all that a plan needs to know of an action to show it, and to give it an ID.
type description struct {
	// what is the write in words, without its objects and its inputs.
	what    string
	objects []*graph.Node
	inputs  []*Input
	// parts are the actions that it takes in its course.
	parts []Action
}

// An Input is a value that only the user knows. It comes from an environment variable.
type Input struct {
	// Sort is the variable's plain name, such as CREDENTIALS_FILE.
	Sort string
	// Number follows that name, unless it is 0.
	Number int
}

func (i *Input) String() string {
	if i.Number == 0 {
		return i.Sort
	}
	return i.Sort + "_" + strconv.Itoa(i.Number)
}

// A Plan is the writes of one remedy, in order.
type Plan struct {
	// Grounds are the facts that the remedy rests on, such as its cause. Other grounds give another ID.
	Grounds []string
	Actions []Action
}

func (p Plan) descriptions() (all []description) {
	for _, action := range p.Actions {
		d := action.describe()
		all = append(all, d)
		all = append(all, Plan{Actions: d.parts}.descriptions()...)
	}
	return all
}

func (p Plan) inputs() (all []*Input) {
	for _, d := range p.descriptions() {
		all = append(all, d.inputs...)
	}
	return all
}

// ID stands for the grounds, the writes and their objects' UIDs. It is "" if an object has no UID, as in a dump
// that was edited. The numbers of the variables follow the hash, since they depend on the rest of a report,
// which changes as other remedies are carried out.
func (p Plan) ID() string {
	facts := slices.Clone(p.Grounds)
	for _, d := range p.descriptions() {
		var uids []string
		for _, n := range d.objects {
			if n.GetUID() == "" {
				return ""
			}
			uids = append(uids, string(n.GetUID()))
		}
		slices.Sort(uids)
		facts = append(facts, d.what, strings.Join(uids, " "))
	}
	id := fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.Join(facts, "\n"))))
	if slices.ContainsFunc(p.inputs(), func(i *Input) bool { return i.Number != 0 }) {
		for _, input := range p.inputs() {
			id += "-" + strconv.Itoa(input.Number)
		}
	}
	return id
}

// Claim says whether an ID is this plan's. If so, the plan's variables get the numbers that they had
// in the report which printed that ID.
func (p Plan) Claim(id string) bool {
	own, _, _ := strings.Cut(p.ID(), "-")
	parts := strings.Split(id, "-")
	inputs := p.inputs()
	if own == "" || parts[0] != own || len(parts) > 1 && len(parts) != len(inputs)+1 {
		return false
	}
	numbers := make([]int, len(inputs))
	for i, part := range parts[1:] {
		number, err := strconv.Atoi(part)
		if err != nil {
			return false
		}
		numbers[i] = number
	}
	for i, input := range inputs {
		input.Number = numbers[i]
	}
	return true
}

// Writes lists each action on a line, and under it at most so many of its objects, with their UIDs.
func (p Plan) Writes(most int) (lines []string) {
	for _, d := range p.descriptions() {
		lines = append(lines, d.String())
		for _, n := range d.objects[:min(len(d.objects), most)] {
			lines = append(lines, fmt.Sprintf("  %s, with the UID %s", n, n.GetUID()))
		}
		if len(d.objects) > most {
			lines = append(lines, fmt.Sprintf("  and %d more, which --dry-run lists", len(d.objects)-most))
		}
	}
	return lines
}

func (d description) String() string {
	says := d.what
	for i, input := range d.inputs {
		if i == 0 {
			says += ", from $" + input.String()
		} else {
			says += " or $" + input.String()
		}
	}
	if len(d.objects) > 0 {
		says += " (" + text.Count(len(d.objects), "object") + ")"
	}
	return says
}

// Options are what a plan needs from its user.
type Options struct {
	// Getenv gives the value of an input.
	Getenv func(name string) string
	// Progress is told each step before it is taken.
	Progress func(line string)
}

// Apply checks each action, and then takes them in order. It stops at the first that fails.
func (p Plan) Apply(ctx context.Context, cfg *rest.Config, o Options) error {
	c, err := connect(cfg, o)
	if err != nil {
		return err
	}
	if err := c.checkAll(ctx, p.Actions); err != nil {
		return fmt.Errorf("nothing is changed: %w", err)
	}
	if err := c.applyAll(ctx, p.Actions); err != nil {
		return fmt.Errorf("the fix has stopped, and the same command prints what remains: %w", err)
	}
	return nil
}
