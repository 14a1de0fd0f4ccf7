// Package fault decides whether and how a fault fires. It knows nothing of
// Terraform: a call is a function that applies a change.
package fault

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/provider-repro/provider-repro/apis/settings"
)

// An Operation is one of the provider's five calls.
type Operation string

// The operations.
const (
	Connect Operation = "connect"
	Observe Operation = "observe"
	Create  Operation = "create"
	Update  Operation = "update"
	Delete  Operation = "delete"
)

func (op Operation) in(f settings.Faults) *settings.Fault {
	switch op {
	case Connect:
		return f.Connect
	case Observe:
		return f.Observe
	case Create:
		return f.Create
	case Update:
		return f.Update
	case Delete:
		return f.Delete
	}
	return nil
}

// ErrNotFound is the result of the outcome NotFound.
var ErrNotFound = errors.New("the external resource does not exist")

// A Target is one resource, as seen by the faults of its config.
type Target struct {
	Injector *Injector
	Resource Resource

	// Config returns the config as it is now; the zero Config once it is gone.
	Config func(context.Context) (Config, error)
}

// Call runs apply at most once, under whatever fault the config sets for op. If
// that fault is edited while the call waits, the call goes on under the new one.
func (t Target) Call(ctx context.Context, op Operation, apply func() error) error {
	start := time.Now()
	for {
		cfg, err := t.Config(ctx)
		if err != nil {
			return err
		}
		f := op.in(cfg.Faults)
		if f == nil || !t.Injector.take(t.Resource, op, cfg) {
			return apply()
		}
		if f.When == settings.AfterApply {
			if err := apply(); err != nil {
				return err
			}
			apply = func() error { return nil }
		}
		t.Injector.report(t.Resource, op, cmp.Or(f.Outcome, settings.Succeed))

		edited, err := t.wait(ctx, op, f, start)
		if err != nil {
			return err
		}
		if !edited {
			return t.end(op, f, apply)
		}
	}
}

// LosesID says whether a create is to keep its ID to itself until it has succeeded.
func (t Target) LosesID(ctx context.Context) bool {
	cfg, _ := t.Config(ctx) // The call itself reports the error.
	return cfg.Faults.Create != nil && cfg.Faults.Create.LoseID
}

// Flaw returns the config's.
func (t Target) Flaw(ctx context.Context) settings.Flaw {
	cfg, _ := t.Config(ctx) // The call itself reports the error.
	return cfg.Faults.Flaw
}

// Log writes a line with one value to the provider's log.
func (t Target) Log(message, key, value string) {
	t.Injector.log.Info(message, "name", t.Resource.Name.Name, key, value)
}

// AfterDeleteLag applies a delete now or, if the config has a deleteLag, returns and applies it later.
func (t Target) AfterDeleteLag(ctx context.Context, apply func(context.Context) error) error {
	cfg, err := t.Config(ctx)
	if err != nil {
		return err
	}
	lag, _ := time.ParseDuration(cfg.Faults.DeleteLag) // The API server has checked it.
	if lag == 0 {
		return apply(ctx)
	}
	time.AfterFunc(lag, func() {
		if err := apply(context.WithoutCancel(ctx)); err != nil {
			t.Injector.log.Info("A delete that was to take effect later has failed", "name", t.Resource.Name.Name, "error", err)
		}
	})
	return nil
}

// wait returns when f's delay is over, or early if f is edited. Only an edit or
// the context ends a Hang.
func (t Target) wait(ctx context.Context, op Operation, f *settings.Fault, start time.Time) (edited bool, err error) {
	var delay time.Duration
	if f.Delay != nil {
		if delay, err = time.ParseDuration(f.Delay.String()); err != nil {
			return false, fmt.Errorf("cannot read faults.%s.delay: %w", op, err)
		}
	}
	if delay > 0 || f.Outcome == settings.Hang {
		defer standAside(ctx)()
	}
	var over <-chan time.Time
	if f.Outcome != settings.Hang {
		over = time.After(time.Until(start.Add(delay)))
	}
	for {
		// Subscribe before reading, so that no edit falls between the two.
		next := t.Injector.nextEdit()
		cfg, err := t.Config(ctx)
		if err != nil {
			return false, err
		}
		if !reflect.DeepEqual(f, op.in(cfg.Faults)) {
			return true, nil
		}
		select {
		case <-over:
			return false, nil
		case <-ctx.Done():
			return false, fmt.Errorf("%s did not finish: %w", op, ctx.Err())
		case <-next:
		}
	}
}

func (t Target) end(op Operation, f *settings.Fault, apply func() error) error {
	switch f.Outcome {
	case settings.Fail:
		return failure(op, f)
	case settings.Ignore:
		return nil
	case settings.NotFound:
		return ErrNotFound
	case settings.Crash:
		t.Injector.exit(1)
		return nil
	default:
		return apply()
	}
}

var cloudErrors = map[settings.CloudError]string{
	settings.ExpiredCredentials:   "the security token in the request has expired (status 401)",
	settings.QuotaExceeded:        "the account has reached its quota for this type of resource (status 429)",
	settings.InvalidConfiguration: "a parameter of the request is not valid (status 400)",
	settings.NetworkTimeout:       "the service did not answer: i/o timeout",
	settings.AccessDenied:         "the caller is not authorized to perform this operation (status 403)",
	settings.ServiceUnavailable:   "the service is temporarily unavailable (status 503)",
}

func failure(op Operation, f *settings.Fault) error {
	switch {
	case f.Error != "":
		return fmt.Errorf("%s: %s", f.Error, cmp.Or(f.Message, cloudErrors[f.Error]))
	case f.Message != "":
		return errors.New(f.Message)
	default:
		return fmt.Errorf("the config's faults.%s made this call fail", op)
	}
}
