package report

import (
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

func TestACommandLineLosesTheValuesOfVariables(t *testing.T) {
	args := strings.Fields("run --provider-env A=1 --provider-env=B=2=3 --provider-env C --function f=g")
	got := replaceInFlags(args, new(secret.Values).Hide)
	if want := "run --provider-env A --provider-env=B --provider-env C --function f=g"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}
