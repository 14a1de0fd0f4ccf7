package scenario

import (
	"maps"
	"slices"
)

// Reads says whether any of the scenario's expressions reads a variable.
func (s Scenario) Reads(variable string) bool {
	for _, step := range s.Steps() {
		for _, e := range step.expressions() {
			if c, err := e.compile(); err == nil && slices.Contains(c.variables, variable) {
				return true
			}
		}
	}
	return false
}

// expressions returns each of a step's, with those in its texts.
func (s Step) expressions() []Expression {
	all := []Expression{
		Expression(s.If), Expression(s.Wait), Expression(s.Expect), Expression(s.Until),
		s.Patch, s.Delete, s.Finalize, s.Wake, s.Backdate,
	}
	all = slices.AppendSeq(all, maps.Values(s.Save))
	collect := func(t Text) (string, error) {
		return t.replace(func(e Expression) (string, error) {
			all = append(all, e)
			return "", nil
		})
	}
	texts := []Text{s.Say, s.Found}
	if s.Absent != nil {
		all = append(all, Expression(s.Absent.If))
		texts = append(texts, s.Absent.Because)
	}
	for _, t := range texts {
		_, _ = collect(t) // It cannot fail.
	}
	_, _ = s.With.expand(collect)
	return slices.DeleteFunc(all, func(e Expression) bool { return e == "" })
}
