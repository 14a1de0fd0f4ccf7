package edit

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// Where an edit's value comes from. One that is nil has none.

// newKey is that of a new item in a map, or of a new tag.
const newKey = "edited"

func (d *deriver) newText() string { return "x" + d.Unique }

// changedText keeps a text's shape, with an ending such as .fifo, and makes it the run's own.
func (d *deriver) changedText(text string) string {
	if strings.Contains(text, d.Unique) {
		return strings.Replace(text, d.Unique, d.newText(), 1)
	}
	stem, ending, hasEnding := strings.Cut(text, ".")
	if hasEnding && !strings.Contains(text, " ") {
		return stem + d.newText() + "." + ending
	}
	return text + d.newText()
}

// freeText matches what is no address, no ID, no expression and no constant of the API's.
var freeText = regexp.MustCompile(`^[A-Za-z][\w ,.'!-]*$`)

func isFreeText(text string) bool { return freeText.MatchString(text) && text != strings.ToUpper(text) }

// otherValue returns one in place of a single value that the example has.
func (d *deriver) otherValue(at place, value any) (other any, isPlain bool) {
	text, isText := value.(string)
	isUnique := strings.Contains(text, d.Unique)
	if isText && at.isInLabel && fits(d.changedText(text), at.schema) && !isKeyOfTag(at) {
		return d.changedText(text), true
	}
	// A value that keeps a run apart from others must not give way to one that they share.
	for _, known := range slices.Concat(d.inOthers(at), enumOf(at.schema)) {
		if !isUnique && encode(known) != encode(value) {
			return known, !isText && isPlainField(at)
		}
	}
	if flag, isFlag := value.(bool); isFlag {
		return !flag, true
	}
	if n, isNumber := number(value); isNumber && !isID.MatchString(at.name()) {
		return nextNumber(n, at.schema), isPlainField(at)
	}
	switch fields := inJSON(text); {
	case fields != nil:
		return d.changedDocument(text, fields), false
	case isFreeText(text) && at.schema["enum"] == nil && fits(d.changedText(text), at.schema):
		return d.changedText(text), at.schema == nil && isPlainField(at)
	}
	return nil, false
}

// isID matches a field whose next number may be that of someone else's thing.
var isID = regexp.MustCompile(`(^id|I[dD])s?$`)

func isPlainField(at place) bool { return !identifying.MatchString(at.name()) }

func isKeyOfTag(at place) bool {
	return len(at.path) > 1 && strings.HasSuffix(strings.ToLower(at.name()), "key")
}

// changedDocument changes one free text in a text that is JSON, and keeps its layout.
func (d *deriver) changedDocument(document string, fields map[string]any) any {
	leaves := kube.Leaves(fields, "")
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(leaves))) {
		quoted := strconv.Quote(leaves[path])
		if isFreeText(leaves[path]) && strings.Count(document, quoted) == 1 {
			return strings.Replace(document, quoted, strconv.Quote(d.changedText(leaves[path])), 1)
		}
	}
	return nil
}

var (
	defaultsToTrue = regexp.MustCompile(`(?i)defaults?( value)?( is| to|:) .?true|true.? by default|enabled by default`)
	describedRange = regexp.MustCompile(`(?i)(?:from|between|range is|valid values:?|minimum(?: of| is|:)?) ` +
		`(?:an integer from )?(\d[\d,]*)`)
)

// firstValue returns one for a field that the example lacks.
func (d *deriver) firstValue(at place) (value any, isPlain bool) {
	if label := d.newLabel(at); label != nil {
		return label, true
	}
	for _, candidate := range slices.Concat(d.inOthers(at), enumOf(at.schema)) {
		if encode(candidate) != encode(at.schema["default"]) {
			return candidate, false
		}
	}
	description := strings.Join(strings.Fields(at.schema.Text("description")), " ")
	switch at.schema.Text("type") {
	case "boolean":
		return at.schema["default"] != true && !defaultsToTrue.MatchString(description), true
	case "integer", "number":
		if n, found := number(at.schema["default"]); found {
			return nextNumber(n, at.schema), isPlainField(at)
		}
		least, found := number(at.schema["minimum"])
		if match := describedRange.FindStringSubmatch(description); !found && match != nil {
			least, found = number(strings.ReplaceAll(match[1], ",", ""))
		}
		if found {
			return nextNumber(least, at.schema), isPlainField(at)
		}
	}
	return nil, false
}

// newLabel returns a description, or a map or a list with one tag.
func (d *deriver) newLabel(at place) any {
	if !at.isInLabel || isKeyOfTag(at) {
		return nil
	}
	switch at.schema.Text("type") {
	case "string":
		if at.schema["enum"] == nil && fits(d.newText(), at.schema) {
			return d.newText()
		}
	case "object":
		if at.schema.Part("additionalProperties").Text("type") == "string" {
			return map[string]any{newKey: d.newText()}
		}
	case "array":
		if tag := d.newTag(at.schema.Part("items")); tag != nil {
			return []any{tag}
		}
	}
	return nil
}

// newTag returns an item of a list of tags, which is a text or has a key and a value.
func (d *deriver) newTag(schema crossplane.Schema) any {
	if schema.Text("type") == "string" {
		return d.newText()
	}
	tag := map[string]any{}
	for name := range schema.Part("properties") {
		switch lower := strings.ToLower(name); {
		case strings.HasSuffix(lower, "key") || lower == "name":
			tag[name] = newKey
		case strings.HasSuffix(lower, "value"):
			tag[name] = d.newText()
		}
	}
	if len(tag) != 2 {
		return nil
	}
	return tag
}

// newItem returns one that a list lacks.
func (d *deriver) newItem(at place, items []any) any {
	schema := at.schema.Part("items")
	if at.isInLabel {
		return d.newTag(schema)
	}
	known := enumOf(schema)
	for _, list := range d.inOthers(at) {
		others, _ := list.([]any)
		known = slices.Concat(others, known)
	}
	for _, item := range known {
		if !slices.ContainsFunc(items, func(own any) bool { return encode(own) == encode(item) }) {
			return item
		}
	}
	if text, _ := items[0].(string); isFreeText(text) && schema["enum"] == nil && fits(d.newText(), schema) {
		return d.newText()
	}
	return nil
}

func enumOf(schema crossplane.Schema) []any {
	values, _ := schema["enum"].([]any)
	return slices.DeleteFunc(slices.Clone(values), func(value any) bool { return value == "" })
}

// number reads one, or a text that is one.
func number(value any) (n float64, isNumber bool) {
	n, err := strconv.ParseFloat(fmt.Sprint(value), 64)
	return n, err == nil
}

// nextNumber returns one more than a number, or one less at the schema's maximum.
func nextNumber(n float64, schema crossplane.Schema) any {
	next := int64(n) + 1
	if most, isBounded := number(schema["maximum"]); isBounded && float64(next) > most {
		next = int64(n) - 1
	}
	if schema.Text("type") == "string" {
		return strconv.FormatInt(next, 10)
	}
	return next
}

// placeholder matches a word that is to become a run's name, or another random value.
var placeholder = regexp.MustCompile(`placeholder__[\w.]+?__end`)

func fits(text string, schema crossplane.Schema) bool {
	return schema.Takes(placeholder.ReplaceAllString(text, "rxxxxxxx"))
}
