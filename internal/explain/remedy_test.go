package explain

import (
	"os/exec"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A config's field names come from the cluster, so they can be any text.
func TestThePatchOfAConfigReachesKubectlAsJSON(t *testing.T) {
	namespace := kube.Named(kube.Namespace, "", "team")
	namespace.SetDeletionTimestamp(new(metav1.Now()))
	// This kubectl prints the last argument of a patch.
	kubectl := []string{"bash", "-c", `[[ $0 != patch ]] || printf %s "${@: -1}"`}
	d := &diagnosis{view: &view{name: "team", namespace: namespace}, options: Options{Kubectl: kubectl}}

	for _, field := range []string{"credentials", `it's "$(id)"`, "\x1b[2J\a\x7f", "é\U000e0001"} {
		path := []string{"spec", field, "secretRef"}
		steps := d.restoreCredentials([]hold{{
			object: object{Object: &kube.Object{}},
			needs:  needs{configName: "default", secret: secretRef{namespace: "team", name: "aws", path: path}},
		}})
		out, err := exec.CommandContext(t.Context(), "bash", "-c", "CREDENTIALS_FILE=file; "+steps[0].Command).Output()
		if err != nil {
			t.Fatalf("%s: %v", steps[0].Command, err)
		}
		var patch kube.Object
		if err := json.Unmarshal(out, &patch.Object); err != nil {
			t.Fatalf("the patch %q is not JSON: %v", out, err)
		}
		got, _, _ := unstructured.NestedStringMap(patch.Object, path...)
		if diff := cmp.Diff(map[string]string{"namespace": "crossplane-system", "name": "credentials-team"}, got); diff != "" {
			t.Errorf("%q: -want +got\n%s", field, diff)
		}
	}
}
