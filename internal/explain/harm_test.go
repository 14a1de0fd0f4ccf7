package explain

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/explain/remedy"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// database returns a resource whose external resource has the ARN arn:db.
func database(name, annotations, metadata, spec string) string {
	return "{THING, kind: VPC, metadata: {name: " + name + ", annotations: {crossplane.io/external-name: db, " +
		annotations + "}, " + metadata + "}, spec: {forProvider: {name: staff}, " + spec +
		"}, status: {HEALTHY, atProvider: {arn: 'arn:db'}}}"
}

const (
	paused    = "crossplane.io/paused: 'true'"
	finalized = "finalizers: [" + crossplane.ManagedFinalizer + "]"
	deleted   = "DELETED, " + finalized
)

func commands(steps []remedy.Step) (texts []string) {
	for _, step := range steps {
		if step.Command != "" {
			texts = append(texts, step.Text)
		}
	}
	return texts
}

// Each case asks about its first object. Its cure is the default with no twin, and only then.
func TestNoDefaultReachesWhatAnotherManages(t *testing.T) {
	const withConfig = "providerConfigRef: {name: gone}"
	for name, c := range map[string]struct {
		objects []string
		cure    string
	}{
		"a pause": {[]string{database("old", paused, deleted, "")}, "remove the annotation"},
		"a dependant that is gone": {
			[]string{database("old", "", strings.Replace(deleted, "]", ", "+crossplane.DependantFinalizer+"1]", 1), "")},
			"Remove that finalizer",
		},
		"a paused dependant": {[]string{
			"{THING, kind: Route, metadata: {name: r, annotations: {" + paused + "}, " + deleted + "}, spec: {forProvider: {}}}",
			database("old", "", strings.Replace(deleted, "]", ", "+crossplane.DependantFinalizer+"Route-r]", 1), ""),
		}, "remove the annotation"},
		"a paused composite": {[]string{
			"{apiVersion: b.org/v1, kind: Tenant, metadata: {name: t, DELETED, annotations: {" + paused + "}, finalizers: [" +
				crossplane.CompositeFinalizer + "]}}",
			database("old", "", finalized+", ownerReferences: [{uid: Tenant-t, controller: true}]", ""),
		}, "remove the annotation"},
		"a config that another resource waits for too": {[]string{
			"{THING, kind: Route, metadata: {name: r, " + deleted + "}, spec: {forProvider: {}, " + withConfig + "}}",
			database("old", "", deleted, withConfig),
		}, "Put back"},
		"a name that is taken": {[]string{strings.Replace(
			failing("VPC", "old", "create failed: staff already exists"), "{}", "{name: staff}", 1)}, "adopt it"},
	} {
		t.Run(name, func(t *testing.T) {
			ask := func(s graph.Snapshot) (Report, bool) {
				g := graph.New(s)
				r := Diagnose(g, g.Get(kube.KeyOf(s.Objects[0])), patient)
				return r, strings.Contains(strings.Join(commands(r.Objects[0].Findings[0].Remedy), "\n"), c.cure)
			}
			if r, cures := ask(cluster(t, c.objects...)); !cures {
				t.Errorf("with no twin, want %q in:\n%s", c.cure, r.Text())
			}
			r, cures := ask(cluster(t, append(c.objects, database("new", "", finalized, ""))...))
			if cures || !strings.Contains(r.Text(), "VPC new") {
				t.Errorf("with a twin, want it named and no cure by default:\n%s", r.Text())
			}
			partial := cluster(t, c.objects...)
			partial.Listed = slices.DeleteFunc(partial.Listed, func(key kube.Key) bool { return key.Kind == "VPC" })
			if r, cures := ask(partial); cures || !strings.Contains(r.Text(), c.cure) {
				t.Errorf("where a twin cannot be seen, want the cure only as an alternative:\n%s", r.Text())
			}
		})
	}
}

func TestADumpGivesNoDefaultThatDeletes(t *testing.T) {
	r := fromDump(t, list(t, database("old", paused, deleted, "")), graph.Focus{Kind: "vpc", Name: "old"})
	if f := r.Objects[0].Findings[0]; len(commands(f.Remedy)) > 0 || len(commands(f.Alternatives)) != 2 {
		t.Errorf("want two ways and no default:\n%s", r.Text())
	}
}

func TestATwinKeepsWhatItHasTakenOver(t *testing.T) {
	for name, old := range map[string]string{
		"empty policies":           database("old", "", deleted, "managementPolicies: []"),
		"empty policies, and live": database("old", "", finalized, "managementPolicies: []"),
		"paused, and live":         database("old", paused, finalized, ""),
	} {
		t.Run(name, func(t *testing.T) {
			s := cluster(t, old, database("new", "", finalized, ""))
			g := graph.New(s)
			r := Diagnose(g, g.Get(kube.KeyOf(s.Objects[0])), patient)
			says(t, r, "has a twin, VPC new", "leaves 1 external resource", "!allow every action")
		})
	}
}

func TestNoDataIsSavedOrPrinted(t *testing.T) {
	const object = `{apiVersion: kubernetes.crossplane.io/v1, kind: Object, metadata: {name: o, annotations: {%A}},
  spec: {forProvider: {manifest: {apiVersion: v1, kind: Secret, metadata: {annotations: {%A}}, %D}}},
  status: {FAILS '%M'}]}}`
	fill := func(annotations, data, message string) string {
		return strings.NewReplacer("%A", annotations, "%D", data, "%M", message).Replace(object)
	}
	const copies = `kapp.k14s.io/original: '{"data":{"a":"4711"}}', objectset.rio.cattle.io/applied: H4sI4711`
	for name, objects := range map[string][]string{
		"a number":       {fill("", "stringData: {pw: 987654711012}", "got 987654711012, or 9.87654711012e+11")},
		"a short number": {fill("", "stringData: {pw: 4711}", "cannot take 4711")},
		"a map":          {fill("", "stringData: {pw: {a: [x4711]}}", "cannot take map[a:[x4711]]")},
		"base64":         {fill("", "data: {pw: eDQ3MTE=}", `cannot take "x4711"`)},
		"an event": {
			fill("", "stringData: {pw: 4711}", "no"),
			"{apiVersion: v1, kind: Event, metadata: {name: e}, type: Warning, " +
				"involvedObject: {uid: Object-o}, message: a 4711}",
		},
		"copies in annotations": {
			fill(copies, "data: {}", "no"),
			"{apiVersion: v1, kind: ConfigMap, metadata: {namespace: a, name: c, annotations: {" + copies + "}}}",
		},
		"a Secret that was never stored": {
			fill("", "data: {}", ".stringData.pw: expected string, got &value.valueUnstructured{Value:4711}"),
		},
		"a patch that is quoted": {fill("", "data: {}", `Invalid value: "{\"stringData\":{\"pw\":4711}}"`)},
	} {
		t.Run(name, func(t *testing.T) {
			saved := graph.Saved{Snapshot: cluster(t, objects...)}
			o := patient
			o.Focus = graph.Focus{Kind: "object", Name: "o"}
			r, err := FromFile(saved, o)
			kept, _ := json.Marshal(saved)
			if err != nil || r.Status() != 1 || strings.Contains(r.Text()+string(kept), "4711") {
				t.Errorf("got %v:\n%s\n%s", err, r.Text(), kept)
			}
		})
	}
}

// The second reading is that of --fix, after the first Secret has been put back.
func TestAVariableKeepsItsMeaningFromOneReadingToTheNext(t *testing.T) {
	lacking := func(name string) []string {
		return []string{
			"{apiVersion: a.org/v1, kind: ProviderConfig, metadata: {name: " + name + "}, spec: {credentials: " +
				"{source: Secret, secretRef: {namespace: keys, name: " + name + ", key: k}}}}",
			strings.Replace(failing("VPC", name, `cannot get credentials secret: Secret "`+name+`" not found`),
				"forProvider: {}", "forProvider: {}, providerConfigRef: {name: "+name+"}", 1),
		}
	}
	o := patient
	o.Unhealthy, o.Variables = true, remedy.Variables{}
	const second = `Set CREDENTIALS_FILE_2 to a file with the value of key "k" of Secret keys/test`
	says(t, Diagnose(graph.New(cluster(t, slices.Concat(lacking("prod"), lacking("test"))...)), nil, o), second)
	says(t, Diagnose(graph.New(cluster(t, lacking("test")...)), nil, o), second)
}
