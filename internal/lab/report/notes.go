package report

import (
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/text"
)

// SharedNotes are those that several checks have, such as that a resource never became Ready. They are said once.
type SharedNotes struct {
	// Heading names the checks.
	Heading string
	Notes   []string
}

// SharedNotes returns them, by the checks that have them.
func (r Report) SharedNotes() (shared []SharedNotes) {
	var notes []string
	checksOf := map[string][]string{}
	for _, c := range r.Checks {
		for _, note := range c.Notes {
			if checksOf[note] == nil {
				notes = append(notes, note)
			}
			checksOf[note] = append(checksOf[note], c.Check)
		}
	}
	for _, note := range notes {
		if len(checksOf[note]) < 2 {
			continue
		}
		heading := "For " + strings.Join(checksOf[note], ", ")
		i := slices.IndexFunc(shared, func(s SharedNotes) bool { return s.Heading == heading })
		if i < 0 {
			i = len(shared)
			shared = append(shared, SharedNotes{Heading: heading})
		}
		shared[i].Notes = append(shared[i].Notes, note)
	}
	return shared
}

// ownNotes returns those of a check that are not shared.
func ownNotes(c conclusion.Check, shared []SharedNotes) []string {
	return slices.DeleteFunc(slices.Clone(c.Notes), func(note string) bool {
		return slices.ContainsFunc(shared, func(s SharedNotes) bool { return slices.Contains(s.Notes, note) })
	})
}

func noteLines(notes []string) string {
	var b strings.Builder
	for _, note := range notes {
		b.WriteString("  Note: " + text.Line(note) + ".\n")
	}
	return b.String()
}
