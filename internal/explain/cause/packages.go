package cause

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// pkg leads from a package to its revision. The package has errors of its own too, such as a version that
// cannot be pulled while the revision of the last one runs on.
func (d Diagnosis) pkg(n *graph.Node) finding {
	f := d.paused(n)
	if !f.empty() {
		return f
	}
	revision := d.CurrentRevision(n)
	if revision != nil {
		f = waitsFor(revision, "has the current revision")
	}
	c := n.Condition("Installed")
	if c.Status != "False" && !d.waitsForTrouble(f) {
		c = failing(n)
	}
	if c.Reason == "InactivePackageRevision" {
		c.Message = cmp.Or(c.Message, "Package is inactive")
	}
	if c.Type != "" && c.Status != "True" && (c.Message != "" || !d.waitsForTrouble(f)) {
		f.add(d.packageError(n, c, ""))
	}
	return f
}

// failing returns the condition that says most of a package's or a revision's trouble, or an empty one.
func failing(n *graph.Node) kube.Condition {
	for _, typ := range []string{"Verified", "RevisionHealthy", "RuntimeHealthy", "Installed", "Healthy"} {
		if c := n.Condition(typ); c.Status == "False" || c.Status == "Unknown" && c.Reason != "" {
			return c
		}
	}
	return kube.Condition{}
}

// upgradeStopped returns the condition of an active revision that cannot take over its objects, or "".
func upgradeStopped(revision *graph.Node) string {
	if c := failing(revision); revision.Active() && strings.Contains(c.Message, "already controlled by") {
		return c.String()
	}
	return ""
}

// runsOutside says whether n is the revision of a function that the package manager does not run.
// Such a one has no package, and is paused by design.
func runsOutside(n *graph.Node) bool {
	return n.IsRevision() && len(n.GetOwnerReferences()) == 0 && n.Field("status", "endpoint") != ""
}

func (d Diagnosis) revision(n *graph.Node) (f finding) {
	if !runsOutside(n) {
		f = d.paused(n)
	}
	if !f.empty() {
		return f
	}
	if successor := d.Successor(n); successor != nil && d.ailing(successor) {
		return waitsFor(successor, "is inactive, and is to be replaced by")
	}
	if !n.Active() {
		if pkg := d.PackageOf(n); pkg != nil && d.Successor(n) == nil {
			return waitsFor(pkg, "is inactive, as is each revision of")
		}
		return f
	}
	if c, runtime := failing(n), d.revisionRuntime(n); c.Type != "" || runtime != "" {
		return d.packageError(n, c, runtime)
	}
	for _, key := range d.Under(n) {
		if installed := d.Get(key); installed.Is(graph.Definitions) {
			f.add(waitsFor(installed, "has installed"))
		}
	}
	for _, dependency := range d.Dependencies(n) {
		f.add(waitsFor(dependency, "depends on"))
	}
	return f
}

var (
	duplicateNode = regexp.MustCompile(`node (\S+) already exists`)
	controlledBy  = regexp.MustCompile(`(\S+) is already controlled by (\w+) ([\w.-]+)(?: \(UID ([\w-]+)\))?`)
	missingSource = regexp.MustCompile(`missing dependencies: \W*([\w.:-]+/[\w./-]+)(?:"? \(([^)]+)\))?`)
)

// packageError reads the failing condition of a package or a revision, and what its pods say.
func (d Diagnosis) packageError(n *graph.Node, c kube.Condition, runtime string) finding {
	// Older versions of core leave the error to an event.
	if warnings := d.standingWarnings(n); c.Type != "" && c.Message == "" && len(warnings) > 0 {
		c.Message = warnings[0].Message
	}
	evidence := runtime
	if c.Type != "" {
		evidence = strings.TrimSuffix(c.String()+"; "+runtime, "; ")
	}
	if m := duplicateNode.FindStringSubmatch(c.Message); m != nil {
		if d.Lock() != nil && d.ailing(d.Lock()) {
			return waitsFor(d.Lock(), "cannot resolve its dependencies, like every package, because of")
		}
		return d.duplicate(m[1], evidence)
	}
	if m := controlledBy.FindStringSubmatch(c.Message); m != nil && !strings.Contains(c.Message, "hook failed") {
		return d.controlled(n, m[1], m[2], m[3], evidence)
	}
	if strings.Contains(c.Message, "dependenc") {
		return d.dependencies(n, c)
	}
	cause, severity := PackageUnhealthy, Failing
	if n.Is(crossplane.ProviderRevision.GroupKind()) {
		cause = ProviderDown
	}
	if d.young(n) && (c.Reason != "UnpackingPackage" || c.Message == "") {
		severity = Waiting
	}
	f := held(cause, severity, n.String(), evidence)
	// Where the condition says only that the Deployment is unavailable, the pods say why.
	if runtime != "" && !hasOwnCure(c.Message, n) {
		return f.withError(runtime)
	}
	return f.withError(c.Message)
}

// Contested returns the object that a stopped upgrade cannot take over, and the name of its controller.
func (h Hold) Contested() (object, controller string) {
	if m := controlledBy.FindStringSubmatch(h.Evidence); m != nil {
		return m[1], m[3]
	}
	return "", ""
}

const keepsCRDs = "The deletion of a package deletes each CRD that only it owns, with all resources of that kind."

// controlled tells an upgrade that has stopped from two packages that bring one object.
func (d Diagnosis) controlled(n *graph.Node, object, kind, name, evidence string) finding {
	own := n.GetName()
	if n.IsRevision() {
		own = graph.PackageName(n)
	}
	other := d.RevisionNamed(name)
	theirs := name[:max(0, strings.LastIndex(name, "-"))] // A revision is named after its package, with a hash.
	if other != nil {
		theirs = graph.PackageName(other)
	}
	if own == theirs || own == "" || theirs == "" {
		return held(UpgradeStopped, Failing, n.String(), evidence)
	}
	says := fmt.Sprintf("Two packages, %s and %s, both bring %s, and %s %s controls it", own, theirs, object, kind, name)
	cure := fmt.Sprintf("Only one of the two can be installed. To keep %[2]s, remove %[1]s, once `kubectl "+
		"get crd -o yaml` "+
		"shows that it controls no CRD with resources. To move to %[1]s, set revisionActivationPolicy: Manual in %[2]s and "+
		"desiredState: Inactive in its revision, wait until %[1]s is healthy, and only then remove %[2]s. %[3]s",
		own, theirs, keepsCRDs)
	if other != nil && other.Source() != n.Source() && path.Base(other.Source()) == path.Base(n.Source()) {
		says += fmt.Sprintf(". They are one package from two sources, %s and %s", n.Source(), other.Source())
		cure += " A dependency is matched by its whole source, and comes back if you remove it. So take all packages of a " +
			"family from one registry and organisation, and use an ImageConfig's rewriteImage for a mirror."
	}
	return held(PackageConflict, Failing, own+" "+theirs, evidence).advising(says, cure)
}

func (d Diagnosis) lock(n *graph.Node) finding {
	c := n.Condition("Resolved")
	if c.Status != "False" {
		return finding{}
	}
	if m := duplicateNode.FindStringSubmatch(c.Message); m != nil {
		return d.duplicate(m[1], c.String())
	}
	return held(DependencyMissing, Failing, "lock", c.String())
}

// duplicate finds out why the Lock has one source twice.
func (d Diagnosis) duplicate(source, evidence string) finding {
	f := held(LockDuplicate, Failing, source, evidence)
	var packages []*graph.Node
	for _, pkg := range d.Packages() {
		if pkg.Source() == source {
			packages = append(packages, pkg)
		}
	}
	if len(packages) < 2 {
		var spare []string
		for _, entry := range d.Locked() {
			revision := d.RevisionNamed(kube.String(entry, "name"))
			if kube.String(entry, "source") == source && (revision == nil || !revision.Active()) {
				spare = append(spare, kube.String(entry, "name"))
			}
		}
		return f.advising("The Lock has "+source+" twice, so no package can resolve its dependencies",
			"Look with `kubectl get pkgrev`. With `kubectl edit lock lock`, remove the entry of the revision that is gone "+
				"or inactive ("+list(spare)+"). An active revision adds itself again, and nothing is deleted. "+
				"If two packages have this source, keep one. "+keepsCRDs)
	}
	// The one to keep comes first: that of a GitOps tool, or else the older.
	slices.SortStableFunc(packages, func(a, b *graph.Node) int {
		return cmp.Or(cmp.Compare(b.Manager(), a.Manager()), byCreation(a, b))
	})
	keep, extra := packages[0], packages[1]
	why := "is the older"
	if keep.Manager() != "" {
		why = "comes from " + keep.Manager()
	}
	return f.advising(
		fmt.Sprintf("%s and %s have one source, %s, so the Lock is unusable for every package", keep, extra, source),
		fmt.Sprintf("Keep %[1]s, which %[3]s, and remove %[2]s. First check in the ownerReferences of its CRDs that "+
			"a revision of %[1]s owns them; if only %[2]s does, keep that one. %[4]s Crossplane installs a missing "+
			"dependency under a name of its own. If %[2]s comes back, set skipDependencyResolution: true in each "+
			"package that depends on it, and remove it again.", keep, extra, why, keepsCRDs))
}

func (d Diagnosis) dependencies(n *graph.Node, c kube.Condition) (f finding) {
	if strings.Contains(c.Message, "incompatible") {
		return held(DependencyMissing, Failing, n.String(), c.String()).withError(c.Message)
	}
	for _, other := range d.Dependencies(n) {
		revision := d.CurrentRevision(other)
		if d.ailing(other) && (revision == nil || !strings.Contains(failing(revision).Message, "dependenc")) {
			f.add(waitsFor(other, "depends on"))
		}
	}
	if !f.empty() {
		return f
	}
	missing := held(DependencyMissing, Failing, n.String(), c.String()).withError(c.Message)
	if m := missingSource.FindStringSubmatch(c.Message); m != nil {
		for _, pkg := range d.Packages() {
			if path.Base(pkg.Source()) != path.Base(m[1]) {
				continue
			}
			missing.holds[0].Evidence += "; " + pkg.String() + " has " + pkg.Field("spec", "package")
			if pkg.Source() != m[1] {
				f = missing.advising(
					fmt.Sprintf("It depends on %s, and %s has that package from another source, %s", m[1], pkg, pkg.Source()),
					"A dependency is matched by its whole source. Change spec.package of "+pkg.String()+" to "+m[1]+
						", or the dependency in crossplane.yaml. To pull from a mirror, use an ImageConfig's rewriteImage.")
			} else if says, cure := d.installedAs(n, pkg, m[2]); says != "" {
				f = missing.advising(says, cure)
				break
			}
		}
	}
	if d.Lock() != nil && d.ailing(d.Lock()) {
		f.add(waitsFor(d.Lock(), "waits for a dependency, whose installation is the job of"))
	}
	if f.empty() {
		return missing
	}
	return f
}

// packageTrouble says what is wrong with the package that serves n's kind, if anything.
func (d Diagnosis) packageTrouble(n *graph.Node) string {
	if trouble, known := d.troubles[n.Kind]; known {
		return trouble
	}
	var trouble string
	switch revision := d.RevisionOf(n.Kind); {
	case d.Get(d.CRDOf(n.Kind)).Deleting():
		trouble = "its CRD " + n.Kind.Plural() + " is being deleted, as when its provider is uninstalled"
	case revision == nil:
	case revision.Deleting():
		trouble = revision.String() + " is being deleted"
	case revision.Field("spec", "desiredState") == "Inactive":
		trouble = revision.String() + " is inactive"
	case failing(revision).Status == "False":
		trouble = strings.TrimSuffix(
			revision.String()+" says "+failing(revision).String()+"; "+d.revisionRuntime(revision), "; ")
	default:
		trouble = d.revisionRuntime(revision)
	}
	d.troubles[n.Kind] = trouble
	return trouble
}
