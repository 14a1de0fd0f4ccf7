package survey

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
)

var fieldInError = regexp.MustCompile(`unknown field "([^"]+)"|\b(spec[\w.\[\]]*):`)

// A server says whether it would take an object, and changes nothing.
type server struct {
	create func(context.Context, *kube.Object) error
	// evidence is that of a pass.
	evidence string
}

func apiServer(c client.Client) server {
	create := func(ctx context.Context, o *kube.Object) error {
		return c.Create(ctx, o, client.DryRunAll, client.FieldValidation(metav1.FieldValidationStrict))
	}
	return server{create: create, evidence: "the API server took it in a dry run"}
}

// applies returns the result of that name.
func (c server) applies(ctx context.Context, s *examples.Subject) conclusion.Result {
	example := s.Written[0]
	if why := examples.Manual(s.Resource); why != "" {
		return conclusion.Result{Verdict: judge.Skipped, Reason: why}
	}
	o := &kube.Object{Object: kube.MapStrings(s.Resource.Object, func(_ []string, text string) string {
		return strings.ReplaceAll(text, examples.Run, "run")
	})}
	o.SetResourceVersion("")
	// The survey has replaced this field, but a user would apply it as it is written.
	if written, isSet := kube.Field(example.Object, "spec", "providerConfigRef"); isSet {
		kube.FieldsAt(o, "spec")["providerConfigRef"] = written
	}
	err := c.create(ctx, o)
	switch {
	case meta.IsNoMatchError(err) || kerrors.IsNotFound(err):
		return conclusion.Result{Verdict: judge.Fail, Cause: o.GetAPIVersion(), Reason: fmt.Sprintf(
			"line %d: the provider serves no kind %s in %s", example.Line("apiVersion"), o.GetKind(), o.GetAPIVersion())}
	case kerrors.IsInvalid(err) || kerrors.IsBadRequest(err):
		// The start of the message repeats what the row says.
		message := err.Error()
		for _, start := range []string{"strict decoding error: ", " is invalid: "} {
			if _, rest, found := strings.Cut(message, start); found {
				message = rest
			}
		}
		field := append(fieldInError.FindStringSubmatch(message), "", "", "")
		return conclusion.Result{
			Verdict: judge.Fail, Cause: o.GetKind() + message,
			Reason: fmt.Sprintf("line %d: %s", example.Line(field[1]+field[2]), message),
		}
	case s.Problem != nil:
		return conclusion.Result{Verdict: judge.Fail, Reason: s.Problem.Error()}
	case err != nil:
		return conclusion.Result{Verdict: judge.Unknown, Reason: err.Error()}
	}
	return conclusion.Result{Verdict: judge.Pass, Evidence: []string{c.evidence}}
}
