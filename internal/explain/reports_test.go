package explain

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
)

func reported(t *testing.T, name string, focus graph.Focus) Report {
	t.Helper()
	content, err := os.ReadFile("testdata/reports/" + name + ".yaml")
	if err != nil {
		t.Fatal(err)
	}
	return fromDump(t, string(content), focus)
}

func TestTheCureHasWhatTheDumpShows(t *testing.T) {
	for name, c := range map[string]struct {
		subject string
		words   []string
	}{
		"old-revision-controls": {"provider/provider-kubernetes", []string{
			"3c1712b01e08, an inactive revision", "!If another",
		}},
		"composed-unwatchable": {"storage/assets", []string{`["s3.services.k8s.aws"], resources: ["buckets"]`, "!PLURAL"}},
		"login-failed": {"resourcegroup/gov-rg", []string{
			"The cure is in ProviderConfig default", "OIDCTokenFile", "Confidential Client", "!are cut", "!in its spec",
		}},
		"message-too-large": {"lake/data", []string{"Give function-sequencer the argument", "upgrade the function first"}},
		"pod-refused": {"provider/provider-ibm-cloud", []string{
			"runAsUser: Invalid value: 2000", "!are cut", "!cannot list pods",
		}},
		"operation-gave-up": {"watchoperation/on-change", []string{"capability operation", "does not run again"}},
		"replica-blocks-deletion": {"cloudsqlinstance/testdb-mysql-master", []string{
			"Cure:\n    The cloud refuses the deletion", `"testdb-mysql-failover"`, "!upgrade", "!--fix-id",
		}},
		"selector-crossed": {"mysqlcluster/orders", []string{
			"warning: selector-crossed (1 object)", "has bound Key billing-", "matchControllerRef: true", "!holds up",
		}},
		"core-pull-secret-unnamed": {"provider/provider-kubernetes", []string{
			"crossplane-system/crossplane has a pull Secret with no name", "Helm chart", "!patch", "!providerrevisions",
		}},
		"dependency-by-digest": {"provider/provider-azure-storage", []string{"by digest", "skipDependencyResolution"}},
		"target-deleted-first": {"release/platform-ref-aws-xj2qm-z7bz5", []string{
			"was deleted first", "If the target is gone, let the resource go", "compose a Usage",
		}},
		"usage-dropped":   {"usage/net-a08a0-u9x2c", []string{"usage-dropped", "keep its user", "!Delete the user"}},
		"part-name-twice": {"storage/store", []string{`composition-resource-name "bucket"`}},
		"crash-with-inactive-kinds": {"provider/provider-grafana", []string{
			"activate all of its kinds", "folders.oss", "!dashboards.oss",
		}},
		"lookup-gone": {"workspace/dev-net-8xq4z", []string{
			"was deleted first", "\n    Bring back", "add a Usage", "is gone already",
		}},
		"provider-uninstalled":  {"queue/orders", []string{"probably uninstalled", "install it again"}},
		"family-under-an-alias": {"provider/provider-aws-iam", []string{"comes back, set skipDependencyResolution"}},
		"pod-identity":          {"queue/my-queue", []string{"source to PodIdentity", "began with the upgrade to"}},
		"selector-outside": {"cachesubnetgroup/service-cachesubnet", []string{
			"selector-empty", "made outside Crossplane", "!Ask someone",
		}},
		"function-panics": {"xstore/media-4fz8p", []string{"the code of a panic", `in the step "`, "!missing rights"}},
		"late-init-fights": {"kubernetesclusternodepool/example", []string{
			"late initialization", "remove spec.forProvider.nodeCount", "!As the cloud has it",
		}},
		"composed-namespaced": {"conf/app", []string{"Object of provider-kubernetes", "!make it optional"}},
		"chart-name-twice": {"release/test", []string{
			"repository to oci://ghcr.io/actions/actions-runner-controller-charts,", "anonymous token", "!identity of",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			kind, object, _ := strings.Cut(c.subject, "/")
			for _, focus := range []graph.Focus{{Kind: kind, Name: object}, {Unhealthy: true}} {
				r := reported(t, name, focus)
				if says(t, r, append(c.words, "!widest")...); len(r.findings()) != 1 {
					t.Errorf("want one finding in:\n%s", r.Text())
				}
			}
		})
	}
}

func TestADumpWithNoProviderLacksNoResource(t *testing.T) {
	if r := reported(t, "fresh-install", graph.Focus{Unhealthy: true}); r.Status() != 0 {
		t.Errorf("the status is %d:\n%s", r.Status(), r.Text())
	}
	says(t, reported(t, "fresh-install", graph.Focus{Kind: "function", Name: "function-auto-ready"}),
		"a dump cannot show that")
}

func TestOnlyAConfigsPublicSettingsAreShown(t *testing.T) {
	resource := strings.Replace(failing("VPC", "v", "connect failed: oauth2: no"),
		"forProvider: {}", "forProvider: {}, providerConfigRef: {name: c}", 1)
	s := cluster(t, resource, `{apiVersion: a.org/v1, kind: ProviderConfig, metadata: {name: c},
  spec: {environment: gov, configuration: hunter2, credentials: {source: Pod, token: hunter2}}}`)
	says(t, fromDump(t, list(t, resource), graph.Focus{Unhealthy: true}), "login-failed")
	unknown := cluster(t, strings.Replace(resource, "oauth2: no", "api error Odd: no", 1))
	unknown.Objects = append(unknown.Objects, s.Objects[1])
	says(t, unhealthy(unknown), "look first at ProviderConfig c")
	if r := unhealthy(s); !strings.Contains(fmt.Sprint(r.findings()), "sets environment: gov.") {
		t.Errorf("got %v", r.findings())
	}
}

func TestSharingIsNoCrossedSelector(t *testing.T) {
	part := func(kind, name, owner, labels, fields string) string {
		return fmt.Sprintf("{THING, kind: %s, metadata: {name: %s, labels: {%s}, ownerReferences: [{uid: Tenant-%s, "+
			"controller: true}]}, spec: {forProvider: {%s}}, status: {HEALTHY}}", kind, name, labels, owner, fields)
	}
	for fields, want := range map[string]string{
		"vpcIdRef: {name: theirs}": "",
		"vpcIdRef: {name: theirs}, vpcIdSelector: {matchLabels: {role: hub}}":   "",
		"vpcIdRef: {name: theirs}, vpcIdSelector: {matchControllerRef: false}":  "",
		"vpcIdRefs: [{name: theirs}], vpcIdSelector: {matchLabels: {app: net}}": "",
		"vpcIdRef: {name: ours}, vpcIdSelector: {}":                             "",
		"vpcIdRef: {name: theirs}, vpcIdSelector: {}":                           "selector-crossed Subnet",
		"vpcIdRefs: [{name: ours}, {name: theirs}], vpcIdSelector: {}":          "selector-crossed Subnet",
		"vpcIdRef: {name: theirs}, vpcIdSelector: {matchLabels: {app: net}}":    "selector-crossed Subnet",
	} {
		r := unhealthy(cluster(t,
			"{apiVersion: b.org/v1, kind: Tenant, metadata: {name: a}, status: {HEALTHY}}",
			"{apiVersion: b.org/v1, kind: Tenant, metadata: {name: b}, status: {HEALTHY}}",
			part("VPC", "theirs", "a", "app: net, role: hub", ""), part("VPC", "ours", "b", "app: net", ""),
			part("Subnet", "s", "b", "", fields)))
		if causesOf(r) != want {
			t.Errorf("%s gives:\n%s", fields, r.Text())
		}
	}
}

func TestACutIsOfManyWholeWords(t *testing.T) {
	words := func(count int) string { return strings.TrimSpace(strings.Repeat("abcdef ", count)) }
	for long, want := range map[string]string{
		words(15): words(15),
		"Trace ID: " + strings.Repeat("0", 36) + " " + words(15): words(15),
		words(40): words(6) + " (190 characters are cut) " + words(7),
	} {
		if got := cutTo(long, 100); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestANamesakeInAnotherGroupIsNamed(t *testing.T) {
	group := func(name string) string {
		return fmt.Sprintf(`{"name": %q, "versions": [{"groupVersion": "%[1]s/v1", "version": "v1"}]}`, name)
	}
	const kinds = `{"resources": [{"name": "databases", "singularName": "database", "kind": "Database",
  "verbs": ["list", "delete"]}], "groupVersion": `
	answers := map[string]string{
		"/version": "{}", "/api": "{}", "/apis": `{"groups": [` + group("a.org") + "," + group("b.org") + "]}",
		"/apis/a.org/v1": kinds + `"a.org/v1"}`, "/apis/b.org/v1": kinds + `"b.org/v1"}`,
		"/apis/b.org/v1/databases/orders": `{"apiVersion": "b.org/v1", "kind": "Database", "metadata": {"name": "orders"}}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if answers[r.URL.Path] == "" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, answers[r.URL.Path])
	}))
	defer server.Close()
	for name, want := range map[string]string{"orders": "ask about databases.b.org/orders", "other": "cluster has no"} {
		_, _, err := graph.Read(t.Context(), &rest.Config{Host: server.URL},
			graph.Focus{Kind: "Database.a.org", Name: name}, false)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestACauseNeedsItsSigns(t *testing.T) {
	for _, c := range []struct {
		name, subject, old, replacement string
		words                           []string
	}{
		{"usage-dropped", "usage/net-a08a0-u9x2c", "resourceRefs:\n",
			"resourceRefs:\n  - {apiVersion: apiextensions.crossplane.io/v1alpha1, kind: Usage, name: net-a08a0-u9x2c}\n",
			[]string{"in-use", "!--fix-id"}},
		{"part-name-twice", "storage/store", "GoTemplate", "Other", []string{"If both", `of their input: "render"`}},
		{"dependency-by-digest", "provider/provider-azure-storage", "version: sha256:b6f5", "version: v1.0.0+",
			[]string{"which does not fit"}},
		{"crash-with-inactive-kinds", "provider/provider-grafana", "spec: {}", "spec: {args: [--token=hunter2]}",
			[]string{`the arguments "--token"`, "!hunter2"}},
	} {
		content, err := os.ReadFile("testdata/reports/" + c.name + ".yaml")
		if err != nil {
			t.Fatal(err)
		}
		kind, name, _ := strings.Cut(c.subject, "/")
		edited := strings.ReplaceAll(string(content), c.old, c.replacement)
		says(t, fromDump(t, edited, graph.Focus{Kind: kind, Name: name}), c.words...)
	}
}
