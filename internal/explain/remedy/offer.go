package remedy

import (
	"slices"

	"github.com/provider-repro/provider-repro/internal/explain/fix"
	"github.com/provider-repro/provider-repro/internal/text"
)

// few is how many objects a remedy treats one by one, with a variable for each.
const few = 5

// An Offer is a remedy or an alternative that repro can carry out.
type Offer struct {
	fix.Plan
	// Text is that of the steps which it stands for.
	Text string
	// Default says that it is a finding's remedy, and not an alternative.
	Default bool
}

// offer gives a case its commands. A remedy has one, at its last step that writes, and so has each alternative.
// The twins are among the grounds. So the ID of a remedy from a partial view is not that of a cluster with a twin.
func (r *Remedies) offer(c *Case) {
	grounds := []string{string(c.Holds[0].Cause)}
	for _, h := range c.Holds {
		if twin := r.conflictOf(h).twin; twin != nil {
			grounds = append(grounds, string(twin.GetUID()))
		}
	}
	for i := len(c.Steps) - 1; i >= 0; i-- {
		if c.Steps[i].writes() {
			c.Steps[i].Command = r.commandFor(grounds, oneStep(c.Steps), true)
			break
		}
	}
	for i, alternative := range c.Alternatives {
		if alternative.writes() {
			c.Alternatives[i].Command = r.commandFor(grounds, alternative, false)
		}
	}
}

func (r *Remedies) commandFor(grounds []string, s Step, isDefault bool) string {
	plan := fix.Plan{Grounds: slices.Concat(grounds, s.grounds), Actions: s.actions}
	slices.Sort(plan.Grounds)
	id := plan.ID()
	if id == "" {
		return ""
	}
	r.Offers = append(r.Offers, Offer{Plan: plan, Text: s.Text, Default: isDefault})
	return text.Shell(slices.Concat(r.question, []string{"--fix-id", id})...)
}

// Variables has, for each sort of variable, what each one of that sort stands for, in the order of their numbers.
type Variables map[string][]string

// input returns the variable for one value. The first value of a sort gets the
// plain name and each later one a number, so that no file is used for two Secrets.
func (r *Remedies) input(sort, value string) *fix.Input {
	i := slices.Index(r.variables[sort], value)
	if i < 0 {
		i = len(r.variables[sort])
		r.variables[sort] = append(r.variables[sort], value)
	}
	if i == 0 {
		return &fix.Input{Sort: sort}
	}
	return &fix.Input{Sort: sort, Number: i + 1}
}

// GroupBy keeps the order in which keys first appear.
func GroupBy[T any](items []T, key func(T) string) [][]T {
	var groups [][]T
	index := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, known := index[k]; !known {
			index[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}
