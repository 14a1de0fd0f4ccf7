package scenario

import (
	"encoding/json"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// Kubectl returns the command that takes a writing step on one object.
func (s Step) Kubectl(o *kube.Object) string {
	encode := func(f Fields) string {
		b, _ := json.Marshal(f) // It was read from JSON.
		return text.Shell(string(b))
	}
	switch {
	case s.Create != nil:
		return "echo " + encode(s.Create) + " | kubectl create -f -"
	case s.Patch != "":
		return KubectlFor("patch", o) + " --type=merge -p " + encode(s.With)
	case s.Finalize != "":
		return "echo " + encode(kube.Named(kube.Namespace, "", o.GetName()).Object) + " | kubectl replace --raw " + text.Shell("/api/v1/namespaces/"+o.GetName()+"/finalize") + " -f -"
	case s.Cascade != "":
		return KubectlFor("delete", o) + " --cascade=" + s.Cascade + " --wait=false"
	}
	return KubectlFor("delete", o) + " --wait=false"
}

// KubectlFor starts a command for one object.
func KubectlFor(verb string, o *kube.Object) string {
	if o.GetNamespace() == "" {
		return text.Shell("kubectl", verb, FullName(o))
	}
	return text.Shell("kubectl", "-n", o.GetNamespace(), verb, FullName(o))
}

// FullName names an object so that kubectl cannot take it for another provider's.
func FullName(o *kube.Object) string {
	return strings.ToLower(o.GroupVersionKind().GroupKind().String()) + "/" + o.GetName()
}
