package edit

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Source is all that edits are derived from.
type Source struct {
	Resource *kube.Object
	// Schema is that of its spec.forProvider.
	Schema crossplane.Schema
	// Others are the other examples of its kind.
	Others []*kube.Object
	// NameFields are those of spec.forProvider that hold its own name.
	NameFields []string
	// Unique is a word that only one run has. A new text has it, and so names nothing that exists.
	Unique string
}

// Why a field is not tried.
const (
	isReference    = "it names another object"
	isPlace        = "it says where or how to reach the cloud"
	isProtection   = "it could keep the external resource from being deleted"
	isConfidential = "it may hold a secret value"
	hasNoValue     = "no other value is known to be valid"
)

var (
	placing = regexp.MustCompile(`(?i)(region|location|zone|project|namespace|account|endpoint|url|host|header|` +
		`tls|insecure|waitTimeout|kubeconfig)s?(id|name|config)?$|^(insecure|apiVersion$)`)
	securing   = regexp.MustCompile(`(?i)insecure|tls`)
	protecting = regexp.MustCompile(`(?i)protect|^isTemplate|objectLock|locked|retain|immutab|prevent|preserve|` +
		`recoveryWindow|force|skipFinal|destroy|delet|keep(Rem|On)|abandon|orphan|archive|` +
		`disable.*(Termination|Stop)|removal`)
	labelling   = regexp.MustCompile(`(?i)^(tags?|tagSet|labels|annotations|displayName)$|(description|comment|note)s?$`)
	identifying = regexp.MustCompile(`(?i)(id|number|port|priority|index|version|name|key|type|path|arn|` +
		`member|user|group|role|principal|subject|owner|email)s?$`)
	confidential = regexp.MustCompile(`(?i)(password|passwd|secret|token|privateKey|credential)s?$`)
)

// A deriver collects the edits of one resource.
type deriver struct {
	Source
	before  map[string]any
	edits   []Edit
	untried []Untried
}

// A place is a field below spec.forProvider.
type place struct {
	path   fieldpath.Segments
	schema crossplane.Schema
	// isRequired is true of each item of a required list too.
	isRequired bool
	// isInLabel says that it is a tag or a part of one.
	isInLabel bool
}

func (p place) name() string { return lastName(p.path) }

func (p place) field(name string) place {
	schema := p.schema.At(name)
	if schema == nil {
		schema = p.schema.Part("additionalProperties")
	}
	required, _ := p.schema["required"].([]any)
	return place{
		path:       append(slices.Clip(p.path), fieldpath.Field(name)),
		schema:     schema,
		isRequired: slices.Contains(required, any(name)),
		isInLabel:  p.isInLabel || labelling.MatchString(name),
	}
}

func (p place) item(index int) place {
	p.path = append(slices.Clip(p.path), fieldpath.FieldOrIndex(strconv.Itoa(index)))
	p.schema = p.schema.Part("items")
	return p
}

// Derive returns a resource's edits, with the likeliest to show a bug first, and the fields that have none.
func Derive(source Source) ([]Edit, []Untried) {
	d := &deriver{Source: source, before: kube.FieldsAt(source.Resource, "spec", "forProvider")}
	if d.before == nil {
		d.before = map[string]any{}
	}
	d.object(place{schema: source.Schema}, d.before)
	slices.SortStableFunc(d.edits, func(a, b Edit) int { return cmp.Compare(a.rank(), b.rank()) })
	return d.edits, d.untried
}

// rank puts a label that is set before the other fields that the example lacks.
func (e Edit) rank() Action {
	if e.Action == Set && e.IsLabel {
		return AddItem
	}
	return e.Action
}

// add makes an edit that puts a value at a place, or with nil removes what is there.
func (d *deriver) add(action Action, at place, value any, isPlain bool) {
	after := fieldpath.Pave(kube.CopyFields(d.before))
	var err error
	if value == nil {
		err = after.DeleteField(at.path.String())
	} else {
		err = after.SetValue(at.path.String(), value)
	}
	e := Edit{
		Action: action, Path: at.path, Before: d.before, After: after.UnstructuredContent(),
		IsLabel: at.isInLabel, IsPlain: isPlain,
	}
	isKnown := slices.ContainsFunc(d.edits, func(other Edit) bool { return encode(other.After) == encode(e.After) })
	if err == nil && !isKnown && encode(e.After) != encode(e.Before) {
		d.edits = append(d.edits, e)
	}
}

func (d *deriver) skip(at place, why string) {
	d.untried = append(d.untried, Untried{Field: at.path.String(), Why: why})
}

// whyNotEdited says why a field of an object is left as it is, or returns "".
func whyNotEdited(parent place, name string) string {
	isFlag := parent.schema.At(name).Text("type") == "boolean"
	isSelector := strings.HasSuffix(name, "Selector") && parent.schema.At(name).At("matchLabels") != nil
	switch {
	case parent.isInLabel:
		return ""
	case strings.HasSuffix(name, "Ref"), strings.HasSuffix(name, "Refs"), isSelector, parent.schema.IsReferable(name):
		return isReference
	case placing.MatchString(name) && (!isFlag || securing.MatchString(name)):
		return isPlace
	case confidential.MatchString(name) && !isFlag:
		return isConfidential
	case protecting.MatchString(name):
		return isProtection
	}
	return ""
}

func (d *deriver) object(at place, fields map[string]any) {
	hasProperties := at.schema["properties"] != nil
	isManifest := !hasProperties && fields["apiVersion"] != nil && fields["kind"] != nil
	names := slices.Concat(slices.Collect(maps.Keys(fields)), slices.Collect(maps.Keys(at.schema.Part("properties"))))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		field := at.field(name)
		value, isSet := fields[name]
		switch why := whyNotEdited(at, name); {
		case isManifest && name == "metadata":
			d.add(Rename, field.field("name"), d.newText(), false)
		case isManifest && (name == "kind" || name == "apiVersion"), why == isReference && !isSet:
		case isManifest && fields["kind"] == kube.Secret.Kind:
			d.skip(field, isConfidential)
		case why != "":
			d.skip(field, why)
		case len(at.path) == 0 && (slices.Contains(d.NameFields, name) || name == "name" && !isSet):
			d.rename(field, value)
		case !isSet:
			d.set(field)
		default:
			d.value(field, value)
			d.remove(at, field, fields, isManifest)
		}
	}
	isTextMap := at.schema.Part("additionalProperties").Text("type") == "string"
	if (isTextMap || at.schema == nil && hasOnlyTexts(fields) && !isManifest) && len(at.path) > 0 {
		d.add(AddItem, at.field(newKey), d.newText(), true)
	}
}

func hasOnlyTexts(fields map[string]any) bool {
	for _, value := range fields {
		if _, isText := value.(string); !isText {
			return false
		}
	}
	return len(fields) > 0
}

// keepsRunApart says whether a value has a name of the run's own, other than in a reference. Without
// that, the resource could come to stand for something that the run has not made.
func (d *deriver) keepsRunApart(value any) bool {
	for path, text := range kube.Leaves(map[string]any{"value": value}, "") {
		if strings.Contains(text, d.Unique) && !strings.Contains(path, "Ref") && !strings.Contains(path, "Selector") {
			return true
		}
	}
	return false
}

func (d *deriver) remove(parent, field place, fields map[string]any, isInManifest bool) {
	value, isAlone := fields[field.name()], len(fields) == 1
	isInItem := len(parent.path) > 0 && parent.path[len(parent.path)-1].Type == fieldpath.SegmentIndex
	switch {
	case field.isRequired, field.schema["default"] != nil, isInManifest, isInItem, d.keepsRunApart(value):
	case parent.schema["properties"] == nil && isAlone: // That leaves an empty map, which the parent's removal covers.
	case parent.schema["properties"] == nil:
		d.add(RemoveItem, field, nil, false)
	default:
		d.add(Remove, field, nil, false)
	}
}

func (d *deriver) rename(at place, value any) {
	name, _ := value.(string)
	if renamed := d.changedText(name); fits(renamed, at.schema) {
		d.add(Rename, at, renamed, false)
	}
}

// value derives the edits of a field that the example sets.
func (d *deriver) value(at place, value any) {
	switch value := value.(type) {
	case map[string]any:
		d.object(at, value)
	case []any:
		d.list(at, value)
	default:
		other, isPlain := d.otherValue(at, value)
		if other == nil {
			d.skip(at, hasNoValue)
			return
		}
		d.add(Change, at, other, isPlain)
	}
}

func (d *deriver) list(at place, items []any) {
	if len(items) == 0 {
		return
	}
	_, ofObjects := items[0].(map[string]any)
	if ofObjects && at.isRequired && len(items) > 1 && !at.isInLabel {
		d.skip(at, "its items may only work together")
		return
	}
	d.value(at.item(0), items[0])
	if len(items) > 1 {
		d.add(RemoveItem, at.item(len(items)-1), nil, false)
	}
	most, isBounded := number(at.schema["maxItems"])
	if item := d.newItem(at, items); item != nil && (!isBounded || len(items) < int(most)) {
		d.add(AddItem, at.item(len(items)), item, at.isInLabel)
	}
}

// set derives the edit of a field that the example lacks.
func (d *deriver) set(at place) {
	value, isPlain := d.firstValue(at)
	if value == nil {
		d.skip(at, hasNoValue)
		return
	}
	d.add(Set, at, value, isPlain)
}

// inOthers returns the values that the other examples have at a place. It leaves out any that could name
// something which exists, and a block with a field that is not edited.
func (d *deriver) inOthers(at place) (values []any) {
	if !isPlainField(at) {
		return nil
	}
	isRisky := func(value any) (found bool) {
		kube.Walk(map[string]any{"": value}, "", func(f kube.Visited) bool {
			found = found || f.Name != "" && (identifying.MatchString(f.Name) || whyNotEdited(place{}, f.Name) != "")
			return true
		})
		return found || isRandomOrTemplate.MatchString(encode(value))
	}
	for _, other := range d.Others {
		value, err := fieldpath.Pave(kube.FieldsAt(other, "spec", "forProvider")).GetValue(at.path.String())
		if err == nil && value != nil && !isRisky(value) {
			values = append(values, value)
		}
	}
	return values
}

var isRandomOrTemplate = regexp.MustCompile(`placeholder__|\{\{`)
