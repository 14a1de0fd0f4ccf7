package cause

import (
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// What the objects around a package show of an error that says little itself.

// corePullSecrets returns those of core's ServiceAccount, which each fetch uses, or else of its pod.
func (d Diagnosis) corePullSecrets() (holder *graph.Node, names []string) {
	for _, pod := range d.Running(graph.CoreApp) {
		account := d.Get(graph.ServiceAccounts.Key(pod.GetNamespace(), pod.Field("spec", "serviceAccountName")))
		holder = pod
		secrets := kube.Maps(pod.Object, "spec", "imagePullSecrets")
		if account != nil && len(kube.Maps(account.Object, "imagePullSecrets")) > 0 {
			holder, secrets = account, kube.Maps(account.Object, "imagePullSecrets")
		}
		for _, secret := range secrets {
			names = append(names, kube.String(secret, "name"))
		}
		if len(names) > 0 {
			return holder, names
		}
	}
	return nil, nil
}

// installedAs compares a dependency that n misses with the package that has its source. It may have nothing to say.
func (d Diagnosis) installedAs(n, pkg *graph.Node, constraint string) (says, cure string) {
	version := strings.TrimLeft(strings.TrimPrefix(pkg.Field("spec", "package"), pkg.Source()), ":@")
	for _, entry := range d.Locked() {
		if kube.String(entry, "source") == pkg.Source() {
			version = kube.String(entry, "version")
		}
	}
	wanted, err := semver.NewConstraint(constraint)
	if err != nil {
		return "", ""
	}
	says = fmt.Sprintf("It needs %s at %s, and %s has that ", pkg.Source(), constraint, pkg)
	cure = fmt.Sprintf("Set spec.package of %s to a tag that fits %s, with no digest. Or, if you manage the dependencies "+
		"yourself, set skipDependencyResolution: true in the package of %s. Do not install it a second time. %s",
		pkg, constraint, n, keepsCRDs)
	switch installed, err := semver.NewVersion(version); {
	case strings.Contains(version, "sha256:"):
		return says + "by digest, which satisfies no version constraint", cure
	case err != nil:
		return says + "at " + version + ", which is no semantic version", cure
	case !wanted.Check(installed):
		return says + "at " + version + ", which does not fit", cure
	}
	return "", ""
}

// lookAtCrash finds what sets a crashing package apart from a plain install of it.
func (d Diagnosis) lookAtCrash(h Hold) (s sight) {
	revision := d.revisionFor(h.Node)
	if revision == nil {
		return s
	}
	log := "Its last log settles it: " + h.Known.Values["logs"] + " --previous."
	if steps := d.stepsCalling(revision); len(steps) > 0 && strings.Contains(h.Error, "exit code 2") {
		s.says = "The function keeps exiting with the code of a panic, which a step's input most often causes"
		s.cure = fmt.Sprintf("Look for a field that the function needs and the input lacks, in %s. `crossplane render` "+
			"shows the same panic. If the input is right, upgrade the function. %s", join(steps), log)
	}
	if config := d.Get(d.runtimeConfigFor(revision)); config != nil && len(config.Flags()) > 0 {
		s.note("%s gives it the arguments %s.", config, list(config.Flags()))
		s.cure = fmt.Sprintf("Check first that this version knows the arguments %s from %s. Other causes are missing "+
			"rights, and a panic on one resource. %s", list(config.Flags()), config, log)
	}
	inactive := d.inactiveKinds(revision)
	if len(inactive) == 0 {
		return s
	}
	if !safeStart(revision) {
		s.note("It does not declare the capability safe-start, so it expects each CRD.")
	}
	s.says = "The provider keeps exiting, perhaps since it starts a controller for a kind that is not activated"
	s.cure = "If its log has `no matches for kind` or a cache that does not sync, activate all of its kinds in a " +
		"ManagedResourceActivationPolicy, or move to a version whose safe-start covers each kind. An activation " +
		"cannot be undone. These have no CRD: " + list(inactive) + ". " + log
	return s
}

// stepsCalling names the steps that give an input to a function's revision, the latest edit first.
func (d Diagnosis) stepsCalling(revision *graph.Node) (names []string) {
	compositions := slices.SortedStableFunc(slices.Values(d.All(graph.Compositions)), func(a, b *graph.Node) int {
		return b.LastEdit().Compare(a.LastEdit())
	})
	for _, composition := range compositions {
		for _, step := range d.Steps(composition) {
			if step.Object["input"] != nil && revision.Is(crossplane.FunctionRevision.GroupKind()) &&
				kube.String(step, "functionRef", "name") == graph.PackageName(revision) {
				names = append(names, fmt.Sprintf("the step %q of %s", kube.String(step, "step"), composition))
			}
		}
	}
	return names
}

func safeStart(revision *graph.Node) bool {
	return slices.ContainsFunc(stringsAt(revision.Object, "status", "capabilities"), func(capability string) bool {
		return strings.EqualFold(strings.ReplaceAll(capability, "-", ""), "safestart")
	})
}

// inactiveKinds asks the activation policies about each definition of which only the metadata was read.
func (d Diagnosis) inactiveKinds(revision *graph.Node) (names []string) {
	var activated []string
	for _, policy := range d.All(graph.ActivationPolicies) {
		activated = append(activated, stringsAt(policy.Object, "status", "activated")...)
	}
	byPolicy := safeStart(revision) && d.SeesAll(graph.ActivationPolicies)
	for _, n := range d.Owned(revision) {
		if n.Is(graph.ManagedDefinitions) && (n.Field("spec", "state") == "Inactive" ||
			n.MetadataOnly() && byPolicy && !slices.Contains(activated, n.GetName())) {
			names = append(names, n.GetName())
		}
	}
	return names
}
