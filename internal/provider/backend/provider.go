// Package backend plays the cloud. It is a Terraform provider, called in
// process, whose external resources are objects in one namespace.
package backend

import (
	"context"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/provider-repro/provider-repro/apis/settings"
)

// Provider returns a new provider of the types on the Plugin SDK. Upjet changes the schemas that it
// is given, so each caller needs its own.
func Provider() *schema.Provider {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{}}
	for _, t := range []resourceType{nullResource(), randomID(), randomPassword()} {
		// The SDK's other CRUD functions would cut a delay at 20 minutes.
		r := &schema.Resource{
			Description:          t.description,
			Schema:               t.schema,
			CreateWithoutTimeout: crud(t.create),
			ReadWithoutTimeout:   crud(t.read),
			DeleteWithoutTimeout: crud(t.delete),
		}
		if t.schema["tags"] != nil {
			r.UpdateWithoutTimeout = crud(t.update)
		}
		p.ResourcesMap[t.name] = r
	}
	return p
}

// A resourceType is all that differs between the types.
type resourceType struct {
	name, description string
	sensitive         bool
	schema            map[string]*schema.Schema

	// generate checks the arguments, and returns a new ID with the computed
	// attributes.
	generate func(*schema.ResourceData) (record, error)
}

func crud(
	fn func(context.Context, *schema.ResourceData, Session) error,
) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(ctx context.Context, d *schema.ResourceData, session any) diag.Diagnostics {
		s, ok := session.(Session)
		if !ok {
			return diag.Errorf("the Terraform meta is a %T, not a backend session", session)
		}
		return diag.FromErr(fn(ctx, d, s))
	}
}

func (t resourceType) create(ctx context.Context, d *schema.ResourceData, s Session) error {
	return s.create(ctx, t, func() (record, error) { return t.newRecord(d) }, func(r record) error { return t.load(d, r) })
}

func (t resourceType) read(ctx context.Context, d *schema.ResourceData, s Session) error {
	r, err := s.read(ctx, t, d.Id())
	if err != nil {
		return err
	}
	if r == nil && s.Faults.Flaw(ctx) == settings.NotFoundIsAnError && !meta.WasDeleted(s.Owner) {
		return errGone
	}
	if r == nil {
		d.SetId("")
		return nil
	}
	for name, attribute := range t.schema {
		// To report an output as empty would blank the connection Secret. A deletion needs none.
		if attribute.Computed && !attribute.Optional && r[name] == "" && !t.withholds(name) && !meta.WasDeleted(s.Owner) {
			return fmt.Errorf("backend object %s has lost its %s: put that back, or delete the object to have a new one made",
				objectName(t.name, d.Id()), name)
		}
	}
	if err := t.misread(ctx, d, s, r); err != nil {
		return err
	}
	return t.load(d, r)
}

func (t resourceType) update(ctx context.Context, d *schema.ResourceData, s Session) error {
	tags, err := t.encode(d, "tags")
	if err != nil {
		return err
	}
	changed := record{"tags": tags}
	if s.Faults.Flaw(ctx) == settings.TagsNotSent {
		delete(changed, "tags")
	}
	if d.HasChange("payload") {
		changed["payload"] = stringAttr(d, "payload")
	}
	return s.update(ctx, t, d.Id(), changed)
}

func (t resourceType) delete(ctx context.Context, d *schema.ResourceData, s Session) error {
	return s.delete(ctx, t, d.Id(), stringAttr(d, "parent"))
}
