package cause

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A function keeps its resources by name, so the second of one name replaces the first in silence.

var (
	inputComment = regexp.MustCompile(`(?s:\{\{-?\s*/\*.*?\*/\s*-?\}\})|(?m:^[ \t]*#[^{\n]*(?:\{\{\s*set.*)?$)`)
	// inputToken matches a Go template's control word, the start of a document, or a name that is all literal.
	inputToken = regexp.MustCompile(`(?m)\{\{-?\s*(if|range|with|define|block|else|end)\b|^(---)|` +
		`composition-resource-name["']?\s*[:=][ \t]*["']?([\w.-]+)["']?[ \t]*(?:[,}#]|\r?$)|` +
		`setResourceNameAnnotation\s+"([\w.-]+)"\s*-?\}\}`)
)

// A repeat is a name that one step's input gives twice.
type repeat struct {
	step, name string
	// certain says that no condition decides whether both are rendered.
	certain bool
}

// repeatedNames finds the names that a text has twice in one block. It knows the blocks only of a Go template.
func repeatedNames(source string, isTemplate bool) (found []repeat) {
	type place struct {
		block int
		name  string
	}
	blocks, document, seenIn := []int{0}, 0, map[place]int{}
	for i, m := range inputToken.FindAllStringSubmatch(inputComment.ReplaceAllString(source, ""), -1) {
		last := len(blocks) - 1
		switch name := cmp.Or(m[3], m[4]); {
		case m[2] != "":
			document++
		case name != "":
			at := place{blocks[last], name}
			earlier, again := seenIn[at]
			r := repeat{name: name, certain: isTemplate && last == 0}
			if again && (earlier != document || !isTemplate) && !slices.Contains(found, r) {
				found = append(found, r)
			}
			seenIn[at] = document
		case m[1] == "end":
			blocks = blocks[:max(1, last)]
		case m[1] == "else":
			blocks[last] = i + 1
		default:
			blocks = append(blocks, i+1)
		}
	}
	return found
}

// repeatsOf looks at each text in the inputs of a Composition or a revision, which may be nil.
func (d Diagnosis) repeatsOf(recipe *graph.Node) []repeat {
	found, known := d.repeats[recipe]
	if known {
		return found
	}
	for _, step := range d.Steps(recipe) {
		_, hasOwnDelimiters := kube.Field(step, "input", "delims")
		isTemplate := kube.String(step, "input", "kind") == "GoTemplate" && !hasOwnDelimiters
		kube.Walk(step.Object["input"], "", func(f kube.Visited) bool {
			source, _ := f.Value.(string)
			for _, r := range repeatedNames(source, isTemplate) {
				r.step = kube.String(step, "step")
				found = append(found, r)
			}
			return true
		})
	}
	d.repeats[recipe] = found
	return found
}

// namesTwice is the rule for a composite, or for a Composition itself.
func (d Diagnosis) namesTwice(n *graph.Node) (f finding) {
	if _, isClaim := d.CompositeOf(n); isClaim {
		return f
	}
	for _, r := range d.repeatsOf(cmp.Or(d.RecipeOf(n), n)) {
		if !r.certain {
			continue
		}
		where := fmt.Sprintf("step %q of %s", r.step, d.compositionName(n))
		f.add(held(PartNameTwice, Failing, where+r.name, "the template of the "+where+" has that name twice").advising(
			fmt.Sprintf("Two resources in the %s have the composition-resource-name %q, so only the last is made",
				where, r.name),
			"Give each a name of its own. Leave this name to the last one, which exists: with another name, "+
				"Crossplane deletes it and makes it again."))
	}
	return f
}

// InputDoubts says what is not known of a composite's pipeline.
func (d Diagnosis) InputDoubts(n *graph.Node) (lines []string) {
	if _, isClaim := d.CompositeOf(n); isClaim {
		return nil
	}
	for _, r := range d.repeatsOf(d.RecipeOf(n)) {
		lines = append(lines, fmt.Sprintf("The step %q has the composition-resource-name %q twice. "+
			"If both resources are rendered, one is lost.", r.step, r.name))
	}
	var steps []string
	for _, step := range d.Steps(n) {
		if step.Object["input"] != nil && kube.String(step, "input", "kind") != "Resources" {
			steps = append(steps, fmt.Sprintf("%q", kube.String(step, "step")))
		}
	}
	if len(steps) > 0 {
		lines = append(lines, fmt.Sprintf("Not checked either: what these steps of %s make of their input: %s. "+
			"`crossplane render` shows that.", d.compositionName(n), strings.Join(steps, ", ")))
	}
	return lines
}
