// Package permit decides what a scenario file may touch. A file can come from a stranger,
// so it may do only what is known to stay within its own run, and what the user has allowed.
package permit

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// Allowed is what the user allows.
type Allowed struct {
	// Disturb allows any kind among the file's manifests, and patches of its literal outside(…) targets.
	Disturb bool
	// Configs are the names of configs that the cluster has already, and that resources may use.
	Configs []string
	// HostCredentials allows a config to take credentials from where its provider runs.
	HostCredentials bool
}

// A Permit judges the writes of one run.
type Permit struct {
	Allowed
	// Scenario has the run's values in its placeholders.
	Scenario scenario.Scenario
	// Kinds is set on a user's cluster. It says what the cluster knows of a kind.
	Kinds func(schema.GroupVersionKind) (role crossplane.Role, namespaced bool)
	// Made, if set, says whether an external name is that of something which the run has made.
	Made func(externalName string) bool
}

// A Disturbance is the error of something that --disturb-cluster allows.
type Disturbance string

func (d Disturbance) Error() string {
	return string(d) + ", so on your cluster it is played only by name, with --disturb-cluster"
}

// File returns the first thing in the file's text that is not allowed.
func (p Permit) File() error {
	var problems []error
	if why := p.Scenario.Needs.WholeCluster; why != "" && p.Kinds != nil {
		problems = append(problems, Disturbance(why))
	}
	for _, o := range p.Scenario.Objects() {
		problems = append(problems, p.review(o)...)
	}
	for _, step := range p.Scenario.Steps() {
		for _, err := range p.reviewStep(step) {
			problems = append(problems, fmt.Errorf("line %d: %w", step.Line, err))
		}
	}
	return p.first(problems)
}

// first returns a problem that no flag allows, if there is one, and else one that is not allowed yet.
func (p Permit) first(problems []error) error {
	for _, err := range problems {
		if _, disturbs := errors.AsType[Disturbance](err); !disturbs {
			return err
		}
	}
	if len(problems) == 0 || p.Disturb {
		return nil
	}
	return problems[0]
}

// reviewStep judges as much of a step as shows before its target and its expressions are known.
func (p Permit) reviewStep(step scenario.Step) (problems []error) {
	outside := literalTargets(step.Patch + step.Delete + step.Finalize)
	outside = slices.DeleteFunc(outside, p.declares)
	for _, key := range outside {
		problems = append(problems, p.Outside(step, key))
	}
	if step.Patch != "" && len(outside) == 0 {
		r := review{Permit: p, subject: "the patch", home: p.Scenario.Values.Run, partial: true}
		r.isConfig = step.Patch == "config" || strings.Contains(string(step.Patch), crossplane.ConfigKind)
		r.content(&kube.Object{Object: step.With})
		problems = append(problems, r.problems...)
	}
	return slices.DeleteFunc(problems, func(err error) bool { return err == nil })
}

// Patch judges a patch of one of the run's own objects, by what it would make of that object. It returns that too.
func (p Permit) Patch(before *kube.Object, patch scenario.Fields) (*kube.Object, error) {
	old, _ := before.MarshalJSON() // Both were read from JSON.
	change, _ := json.Marshal(patch)
	merged, err := jsonpatch.MergePatch(old, change)
	after := &kube.Object{}
	if err == nil {
		err = after.UnmarshalJSON(merged)
	}
	if err != nil || kube.KeyOf(after) != kube.KeyOf(before) {
		return nil, fmt.Errorf("a patch may not change the kind or the name of %s", kube.KeyOf(before))
	}
	// Controllers fill in much that a file could not say.
	known := p.review(before)
	return after, p.first(slices.DeleteFunc(p.review(after), func(problem error) bool {
		return slices.ContainsFunc(known, func(other error) bool { return other.Error() == problem.Error() })
	}))
}

// Outside judges a step that writes to an object which the run did not make.
func (p Permit) Outside(step scenario.Step, target kube.Key) error {
	patch := &kube.Object{Object: step.With}
	_, adopts := kube.Field(patch, "metadata", "ownerReferences")
	switch {
	case target.GroupKind() == kube.Secret.GroupKind():
		return fmt.Errorf("the run did not make %s, and a file may use only its own Secrets", target)
	case step.Patch == "" || p.Scenario.Needs.WholeCluster == "" || !slices.Contains(literalTargets(step.Patch), target):
		return fmt.Errorf("the run did not make %s: a step may only patch such an object, "+
			"with needs.wholeCluster, and by an outside(…) of four literal strings", target)
	case adopts || len(reservedKeys(patch)) > 0:
		return fmt.Errorf("a patch of %s, which the run did not make, may not set its owners, or a label or annotation "+
			"by which a run knows its own objects: the clean-up would delete it", target)
	}
	return nil
}

const literal = `\s*['"]([^'"\\]*)['"]\s*`

var outsideCall = regexp.MustCompile(`\boutside\(` + literal + "," + literal + "," + literal + "," + literal + `\)`)

func literalTargets(e scenario.Expression) (keys []kube.Key) {
	for _, m := range outsideCall.FindAllStringSubmatch(string(e), -1) {
		keys = append(keys, kube.KeyOf(kube.Named(schema.FromAPIVersionAndKind(m[1], m[2]), m[3], m[4])))
	}
	return keys
}

// MustBeNew returns the objects that the file takes as its own by their names alone: those
// that it creates, and their connection Secrets. The caller must find that none exists.
func (p Permit) MustBeNew() []*kube.Object {
	return slices.DeleteFunc(p.declared(), func(o *kube.Object) bool {
		return p.Scenario.Mentions(o.GetNamespace() + "/" + o.GetName())
	})
}

func (p Permit) declared() (all []*kube.Object) {
	for _, o := range p.Scenario.Objects() {
		all = append(all, kube.Named(o.GroupVersionKind(), p.namespaceOf(o, "default"), o.GetName()))
		if key := crossplane.ConnectionSecret(o); key.Name != "" {
			all = append(all, kube.Named(kube.Secret, cmp.Or(key.Namespace, "default"), key.Name))
		}
	}
	return all
}

func (p Permit) declares(key kube.Key) bool {
	return slices.ContainsFunc(p.declared(), func(o *kube.Object) bool { return kube.KeyOf(o) == key })
}
