// Package backend plays the cloud. It is a Terraform SDK provider, called in
// process, whose external resources are objects in one namespace.
package backend

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/provider/fault"
)

// A Session is what Connect hands to the CRUD functions, as Terraform's meta.
type Session struct {
	Store  Store
	Faults fault.Target
	// Owner is the managed resource that the calls are for.
	Owner metav1.Object
}

// Provider returns a new Terraform provider. Upjet changes the schemas that it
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

// A resourceType is all that differs between the three types.
type resourceType struct {
	name, description string
	sensitive         bool
	schema            map[string]*schema.Schema

	// generate checks the arguments, and returns a new ID with the computed
	// attributes.
	generate func(*schema.ResourceData) (record, error)
}

func crud(fn func(context.Context, *schema.ResourceData, Session) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		s, ok := meta.(Session)
		if !ok {
			return diag.Errorf("the Terraform meta is a %T, not a backend session", meta)
		}
		return diag.FromErr(fn(ctx, d, s))
	}
}

// draws bounds the search for an unused ID. One byte has only 256 of them.
const draws = 32

func (t resourceType) create(ctx context.Context, d *schema.ResourceData, s Session) error {
	r, err := t.newRecord(d)
	if err != nil {
		return err
	}
	err = s.Faults.Call(ctx, fault.Create, func() error {
		for range draws {
			err := s.Store.create(ctx, t, r, s.Owner)
			if err == nil {
				// From here on upjet keeps the ID, even if the call fails.
				return t.load(d, r)
			}
			if !kerrors.IsAlreadyExists(err) {
				return err
			}
			if r, err = t.newRecord(d); err != nil {
				return err
			}
		}
		return fmt.Errorf("the backend already has each of %d IDs drawn at random: ask for a longer one", draws)
	})
	if err != nil {
		return err
	}
	// An ignored create reports an ID too, with nothing behind it.
	return t.load(d, r)
}

func (t resourceType) read(ctx context.Context, d *schema.ResourceData, s Session) error {
	err := s.Faults.Call(ctx, fault.Observe, func() error {
		r, err := s.Store.read(ctx, t, d.Id())
		if err != nil {
			return err
		}
		r["id"] = d.Id()
		return t.load(d, r)
	})
	if errors.Is(err, fault.ErrNotFound) || kerrors.IsNotFound(err) {
		d.SetId("")
		return nil
	}
	return err
}

func (t resourceType) update(ctx context.Context, d *schema.ResourceData, s Session) error {
	return s.Faults.Call(ctx, fault.Update, func() error {
		tags, err := t.encode(d, "tags")
		if err != nil {
			return err
		}
		return s.Store.update(ctx, t, d.Id(), record{"tags": tags})
	})
}

func (t resourceType) delete(ctx context.Context, d *schema.ResourceData, s Session) error {
	return s.Faults.Call(ctx, fault.Delete, func() error { return s.Store.delete(ctx, t, d.Id()) })
}
