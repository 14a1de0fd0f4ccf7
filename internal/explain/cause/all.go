package cause

import (
	"maps"
	"slices"
)

// All returns each cause, in the order of their names.
func All() []Cause { return slices.Sorted(maps.Keys(known)) }
