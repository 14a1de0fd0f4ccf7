package backend

import (
	"context"
	"errors"
	"fmt"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/provider-repro/provider-repro/internal/provider/fault"
)

// A Session is the cloud's API, for one resource and under the faults of its config. Connect
// hands it to the CRUD functions of both of Terraform's plugin libraries.
type Session struct {
	Store  Store
	Faults fault.Target
	// Owner is the managed resource that the calls are for.
	Owner metav1.Object
	// WantedPayload reads the payload that the resource asks for now.
	WantedPayload func(context.Context) (string, error)
	// OnCreateEnd, if it is set, is called just before a create returns.
	OnCreateEnd func(context.Context)
}

// draws bounds the search for an unused ID. One byte has only 256 of them.
const draws = 32

// create stores a record that draw returns. It tells made of the record as soon as the cloud
// has it, since upjet keeps the ID from then on, even if the call fails. The fault loseID prevents that.
func (s Session) create(
	ctx context.Context, t resourceType, draw func() (record, error), made func(record) error,
) error {
	if s.OnCreateEnd != nil {
		defer s.OnCreateEnd(ctx)
	}
	r, err := draw()
	if err != nil {
		return fmt.Errorf("InvalidConfiguration: %w", err)
	}
	err = s.Faults.Call(ctx, fault.Create, func() error {
		for range draws {
			if r["parent"] != "" {
				if err := s.Store.setChild(ctx, t, r["parent"], r["id"], true); err != nil {
					return err
				}
			}
			switch err := s.Store.create(ctx, t, t.stored(r), s.Owner); {
			case err == nil && s.Faults.LosesID(ctx):
				return nil
			case err == nil:
				return made(r)
			case !kerrors.IsAlreadyExists(err):
				return err
			case r["name"] != "":
				return fmt.Errorf("AlreadyExists: the name %q is taken", r["name"])
			}
			if r, err = draw(); err != nil {
				return err
			}
		}
		return fmt.Errorf("the backend already has each of %d IDs drawn at random: ask for a longer one", draws)
	})
	if err != nil {
		return err
	}
	return made(r) // An ignored create reports an ID too, with nothing behind it.
}

// read returns nil for an external resource that does not exist.
func (s Session) read(ctx context.Context, t resourceType, id string) (r record, err error) {
	err = s.Faults.Call(ctx, fault.Observe, func() (err error) {
		r, err = s.Store.read(ctx, t, id)
		return err
	})
	if errors.Is(err, fault.ErrNotFound) || kerrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	r["id"] = id
	return r, nil
}

func (s Session) update(ctx context.Context, t resourceType, id string, changed record) error {
	return s.Faults.Call(ctx, fault.Update, func() error { return s.Store.update(ctx, t, id, t.stored(changed)) })
}

func (s Session) delete(ctx context.Context, t resourceType, id, parent string) error {
	return s.Faults.Call(ctx, fault.Delete, func() error {
		if t.schema["parent"] != nil {
			if err := s.Store.refuseIfParent(ctx, t, id); err != nil {
				return err
			}
		}
		return s.Faults.AfterDeleteLag(ctx, func(ctx context.Context) error {
			if err := s.Store.delete(ctx, t, id); err != nil || parent == "" {
				return err
			}
			return s.Store.setChild(ctx, t, parent, id, false)
		})
	})
}
