package backend

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// newRecord returns a new external resource: the arguments, and what the type
// generates from them.
func (t resourceType) newRecord(d *schema.ResourceData) (record, error) {
	r, err := t.generate(d)
	if err != nil {
		return nil, err
	}
	for name := range t.schema {
		if _, generated := r[name]; generated {
			continue
		}
		v, err := t.encode(d, name)
		if err != nil {
			return nil, err
		}
		if _, set := d.GetOk(name); v != "" && (set || name != "issue_token") {
			r[name] = v
		}
	}
	return r, nil
}

// withholds says whether an attribute is too secret for a ConfigMap. It then lives in Terraform's state alone.
func (t resourceType) withholds(name string) bool {
	return !t.sensitive && t.schema[name] != nil && t.schema[name].Sensitive
}

// stored returns what the backend keeps of a record.
func (t resourceType) stored(r record) record {
	kept := record{}
	for name, value := range r {
		if !t.withholds(name) {
			kept[name] = value
		} else if t.schema[name].Optional {
			kept[name+"_sha256"] = fmt.Sprintf("%x", sha256.Sum256([]byte(value)))
		}
	}
	return kept
}

// encode returns an attribute as text: a string as it is, anything else as JSON.
func (t resourceType) encode(d *schema.ResourceData, name string) (string, error) {
	if s, ok := d.Get(name).(string); ok {
		return s, nil
	}
	b, err := json.Marshal(d.Get(name))
	if err != nil {
		return "", fmt.Errorf("cannot encode %s: %w", name, err)
	}
	return string(b), nil
}

// load makes r the Terraform state.
func (t resourceType) load(d *schema.ResourceData, r record) error {
	d.SetId(r["id"])
	for name, s := range t.schema {
		text, ok := r[name]
		if _, had := d.GetOk(name); !ok && (!had || t.withholds(name)) {
			continue
		}
		if err := set(d, name, s.Type, text); err != nil {
			return fmt.Errorf("backend object %s has a bad %s: %w", objectName(t.name, r["id"]), name, err)
		}
	}
	return nil
}

func set(d *schema.ResourceData, name string, typ schema.ValueType, text string) error {
	switch {
	case text == "":
		return d.Set(name, nil)
	case typ == schema.TypeMap:
		var m map[string]string
		if err := json.Unmarshal([]byte(text), &m); err != nil {
			return fmt.Errorf(`want a JSON object of strings, such as {"team": "a"}: %w`, err)
		}
		return d.Set(name, m)
	case typ == schema.TypeInt:
		n, err := strconv.Atoi(text)
		if err != nil {
			return fmt.Errorf("want a whole number: %w", err)
		}
		return d.Set(name, n)
	case typ == schema.TypeBool:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("want true or false: %w", err)
		}
		return d.Set(name, b)
	default:
		return d.Set(name, text)
	}
}

func intAttr(d *schema.ResourceData, name string) int {
	n, _ := d.Get(name).(int)
	return n
}

func stringAttr(d *schema.ResourceData, name string) string {
	s, _ := d.Get(name).(string)
	return s
}

// boolAttr returns an argument as configured, where unset differs from false.
func boolAttr(d *schema.ResourceData, name string) (value, isSet bool) {
	v := d.GetRawConfig().GetAttr(name)
	return !v.IsNull() && v.True(), !v.IsNull()
}

func fixedMap(description string) *schema.Schema {
	return &schema.Schema{
		Type: schema.TypeMap, Elem: &schema.Schema{Type: schema.TypeString},
		Optional: true, ForceNew: true, Description: description,
	}
}

func tags() *schema.Schema {
	s := fixedMap("Tags of the external resource. They are the one thing that Update can change.")
	s.ForceNew = false
	return s
}

func output(description string) *schema.Schema {
	return &schema.Schema{Type: schema.TypeString, Computed: true, Description: description}
}
