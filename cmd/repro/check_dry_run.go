package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/admission"
	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// describe is the dry run of a check. It validates the examples, and says what it would play.
func (f *checkFlags) describe(ctx context.Context, e *examples.Examples) error {
	current := admission.NewValidator(f.setup.ProviderCRDs())
	older := admission.NewValidator(f.setup.OlderCRDs())
	var errs []error
	for _, o := range slices.Concat(e.WithRole(crossplane.Config), e.Resources()) {
		filled := &kube.Object{Object: kube.MapStrings(o.Object, withSamplePlaceholders)}
		if err := current.Create(ctx, filled); err != nil && older.Create(ctx, filled) != nil {
			errs = append(errs, fmt.Errorf("the API server would refuse %s: %s",
				e.Given(kube.KeyOf(o)), examples.WithoutRun(err.Error(), sampleRun)))
		}
	}
	if len(errs) > 0 {
		return errors.Join(errs...)
	}
	for _, key := range e.SkippedKeys() {
		out.Say(fmt.Sprintf("%s would be skipped, since %s.", key, e.Skipped[key]))
	}
	out.Say(fmt.Sprintf("A check would play %s on %s, with about %d copies in all.", strings.Join(f.only, ", "),
		text.Count(len(e.Resources()), "resource"), check.Copies(e, f.only, f.setup.Cloud != "")))
	r := f.newReport()
	for _, name := range f.only {
		r.Checks = append(r.Checks, conclusion.Check{
			Check: name, Verdict: judge.Skipped, Notes: []string{"this is a dry run"},
			Findings: []conclusion.Finding{}, Resources: []conclusion.ResourceResult{},
		})
	}
	return out.End(r)
}

const sampleRun = "rdryrun2"

var samples = strings.NewReplacer(examples.Run, sampleRun, scenario.Mask("${Rand.RFC1123Subdomain}"), "op-sample22")

func withSamplePlaceholders(_ []string, text string) string { return samples.Replace(text) }
