package play

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/text"
)

// commands returns some steps as kubectl commands, for the objects as they are now.
func (p *player) commands(ctx context.Context, steps []scenario.Step) (lines []string) {
	secrets := p.watcher.Cluster.Secrets
	comment := func(s string) { lines = append(lines, "# "+text.Line(secrets.Hide(s))) }
	for _, s := range steps {
		if wanted, _ := cmp.Or(s.If, "true").Eval(ctx, p.variables.scope(ctx)); !wanted {
			continue
		}
		targets, err := p.targets(ctx, s)
		if err == nil {
			s.With, err = s.With.Eval(ctx, p.variables.shown(ctx))
		}
		sent := &kube.Object{Object: map[string]any{"create": map[string]any(s.Create), "with": map[string]any(s.With)}}
		switch {
		case err != nil:
			comment(fmt.Sprintf("Take the step at line %d by hand: %v", s.Line, err))
		case s.Patch != "" && slices.ContainsFunc(targets, secret.Holds) || secret.Holds(sent) ||
			strings.Contains(string(scenario.Fields(secret.Hidden(secrets, sent.Object)).JSON()), secret.Redacted):
			comment(fmt.Sprintf("Take the step at line %d by hand, since it has a Secret's value.", s.Line))
		case s.Create != nil:
			lines = append(lines, "echo "+text.Shell(string(s.Create.JSON()))+" | kubectl create -f -")
		case s.Wait != "":
			comment("Wait for " + awaited(s) + ".")
		case s.Restart != "":
			for _, id := range p.watcher.Cluster.Plane.Provider.PIDs() {
				lines = append(lines, fmt.Sprint("kill -9 ", id))
			}
		case s.Repeat > 0:
			lines = append(lines, p.commands(ctx, s.Steps)...)
		default:
			for _, o := range targets {
				lines = append(lines, kubectl(s, o))
			}
		}
	}
	return lines
}

// kubectl returns the command that takes a step on one object.
func kubectl(s scenario.Step, o *kube.Object) string {
	command := func(verb string, args ...string) string {
		words := []string{
			"kubectl", "-n", o.GetNamespace(), verb,
			strings.ToLower(o.GroupVersionKind().GroupKind().String()) + "/" + o.GetName(),
		}
		if o.GetNamespace() == "" {
			words = slices.Delete(words, 1, 3)
		}
		return text.Shell(append(words, args...)...)
	}
	switch {
	case s.Patch != "":
		return command("patch", "--type=merge", "-p", string(s.With.JSON()))
	case s.Wake != "":
		return command("annotate", "--overwrite") + " " + wakeAnnotation + "=$RANDOM"
	case s.Backdate != "":
		return command("annotate", crossplane.CreatePending+"-", crossplane.CreateSucceeded+"-")
	case s.Finalize != "":
		namespace := scenario.Fields(kube.Named(kube.Namespace, "", o.GetName()).Object)
		return "echo " + text.Shell(string(namespace.JSON())) + " | " +
			text.Shell("kubectl", "replace", "--raw", "/api/v1/namespaces/"+o.GetName()+"/finalize", "-f", "-")
	case s.Cascade != "":
		return command("delete", "--cascade="+s.Cascade, "--wait=false")
	}
	return command("delete", "--wait=false")
}
