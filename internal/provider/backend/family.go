package backend

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/names"
)

// A parent has an annotation for each child, so that its delete needs no list of the backend.
const childPrefix = "child." + names.Prefix

// setChild adds a child's annotation to its parent, or removes it.
func (s Store) setChild(ctx context.Context, t resourceType, parent, child string, isChild bool) error {
	annotations := map[string]*string{fmt.Sprintf("%s%.16x", childPrefix, sha256.Sum256([]byte(child))): nil}
	for key := range annotations {
		if isChild {
			annotations[key] = &child
		}
	}
	// It holds only strings.
	patch, _ := json.Marshal(map[string]map[string]map[string]*string{"metadata": {"annotations": annotations}})
	o := s.object(t, parent)
	err := s.Client.Patch(ctx, o, client.RawPatch(types.MergePatchType, patch))
	if kerrors.IsNotFound(err) && isChild {
		return fmt.Errorf("InvalidConfiguration: the parent %q does not exist", parent)
	}
	return wrap("update", o, client.IgnoreNotFound(err))
}

// refuseIfParent fails while a child exists. The annotation of one that was deleted from outside
// stays, so each is checked.
func (s Store) refuseIfParent(ctx context.Context, t resourceType, id string) error {
	o := s.object(t, id)
	if err := s.Client.Get(ctx, client.ObjectKeyFromObject(o), o); err != nil {
		return wrap("read", o, client.IgnoreNotFound(err))
	}
	for key, child := range o.GetAnnotations() {
		if !strings.HasPrefix(key, childPrefix) {
			continue
		}
		if r, err := s.read(ctx, t, child); err == nil && r["parent"] == id {
			return fmt.Errorf("DependencyViolation: %q still has the child %q", id, child)
		} else if err != nil && !kerrors.IsNotFound(err) {
			return err
		}
	}
	return nil
}
