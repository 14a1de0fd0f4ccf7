package runner

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func crdFile(group, kind, category, versions string) *fstest.MapFile {
	return &fstest.MapFile{Data: fmt.Appendf(nil, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
		metadata: {name: %[2]s}, spec: {group: %[1]s, names: {kind: %[2]s, categories: [%[3]s]}, versions: %[4]s}}`,
		group, kind, category, versions)}
}

func TestAFamilysCheckoutRunsWhatTheExamplesNeed(t *testing.T) {
	groups := map[string]string{"Role": "iam.acme.io", "Bucket": "s3.acme.io", "Project": "acme.io"}
	for _, c := range []struct{ programs, kinds, want string }{
		{"config iam s3 monolith", "Role", "iam config: Project ProviderConfig Role"},
		{"config iam s3 monolith", "Role Bucket", "iam s3 config: Project ProviderConfig Role Bucket+webhook"},
		{"config iam s3 monolith", "Project", "config: Project ProviderConfig"},
		{"config iam s3 monolith", "", "monolith: Project ProviderConfig Role Bucket+webhook"},
		{"config iam s3", "", "iam s3 config: Project ProviderConfig Role Bucket+webhook"},
		{"iam s3 monolith", "Role", "monolith: Project ProviderConfig Role Bucket+webhook"},
		{"iam s3", "Role", "iam: ProviderConfig Role, with no provider for the configs"},
		{"iam", "Bucket", "no program in its cmd/provider serves s3.acme.io"},
	} {
		files := fstest.MapFS{
			"package/crds/1.yaml": crdFile("acme.io", "Project", "managed", "[{name: v1}]"),
			"package/crds/2.yaml": crdFile("acme.io", "ProviderConfig", "provider", "[{name: v1}]"),
			"package/crds/3.yaml": crdFile("iam.acme.io", "Role", "managed", "[{name: v1}]"),
			"package/crds/4.yaml": crdFile("s3.acme.io", "Bucket", "managed", "[{name: v1}, {name: v2}]"),
			"package/kustomize/webhook.yaml": {Data: []byte("{apiVersion: v1, kind: A, " +
				"spec: {conversion: {strategy: Webhook}}}")},
		}
		for program := range strings.FieldsSeq(c.programs) {
			files["cmd/provider/"+program+"/zz_main.go"] = &fstest.MapFile{}
		}
		s := &Source{Path: t.TempDir()}
		if err := os.CopyFS(s.Path, files); err != nil {
			t.Fatal(err)
		}
		if err := s.read(t.Context(), "--provider", "--crds", nil); err != nil {
			t.Fatal(err)
		}
		var objects []*kube.Object
		for kind := range strings.FieldsSeq(c.kinds) {
			gvk := schema.GroupVersionKind{Group: groups[kind], Version: "v1", Kind: kind}
			objects = append(objects, kube.Named(gvk, "", "a"))
		}
		if err := s.pickServices(objects); err != nil {
			if !strings.Contains(err.Error(), c.want) {
				t.Errorf("%s for %q: %v", c.programs, c.kinds, err)
			}
		} else if got := describe(s); got != c.want {
			t.Errorf("%s for %q runs %q, not %q", c.programs, c.kinds, got, c.want)
		}
	}
}

func describe(s *Source) string {
	var programs []string
	for _, p := range s.parts {
		programs = append(programs, p.Name)
	}
	text := strings.Join(programs, " ") + ":"
	for _, crd := range s.options.CRDs {
		text += " " + crd.GetName()
		if kube.String(crd, "spec", "conversion", "strategy") == "Webhook" {
			text += "+webhook"
		}
	}
	if s.LacksConfigs() {
		text += ", with no provider for the configs"
	}
	return text
}
