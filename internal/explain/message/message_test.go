package message

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

// An error in an entry's own words must lead to that entry, so that no earlier one hides it.
func TestEachPatternReachesItsEntry(t *testing.T) {
	ids := map[string]bool{}
	for _, e := range Entries() {
		if ids[e.ID] || e.From == "" || e.Means == "" || e.Cure == "" || len(e.Match) == 0 {
			t.Errorf("%s is there twice, or lacks a field", e.ID)
		}
		ids[e.ID] = true
		for _, sort := range e.Of {
			if !slices.Contains(strings.Fields("managed composite package definition operation usage workload"), sort) {
				t.Errorf("%s is of %q", e.ID, sort)
			}
		}
		for _, pattern := range e.Match {
			text := gap.ReplaceAllString(pattern+": "+cmp.Or(e.And...), "x")
			if found := Find(text, cmp.Or(e.Of...)); found == nil || found.Entry != e {
				t.Errorf("%q does not lead to %s, but to %+v", text, e.ID, found)
			}
		}
	}
}

func TestValuesAreTakenFromTheError(t *testing.T) {
	for _, c := range [][2]string{
		{
			`cannot change the value of the argument \"vpc_config.0.subnet_ids\" from \"a b\" to \"c\"`,
			"spec.forProvider.vpcConfig.subnetIds cannot",
		},
		{
			"User: arn:aws:iam::1:user/a is not authorized to perform: s3:GetObject on resource: b",
			"arn:aws:iam::1:user/a lacks the IAM permission s3:GetObject",
		},
		{"(a.org/v1, Kind=B): .spec.forProvider.size: field not declared in schema", "The field .spec.forProvider.size is"},
	} {
		text, want := c[0], c[1]
		if found := Find(text, "managed"); found == nil || !strings.HasPrefix(found.Fill(found.Means), want) {
			t.Errorf("%q gives %+v", text, found)
		}
	}
}

func TestInnermost(t *testing.T) {
	for text, want := range map[string]string{
		"create failed: failed to create the resource: [{0 it is too long  []}]": "it is too long",
		"observe failed: cannot read it: EOF":                                    "cannot read it: EOF",
	} {
		if got := Innermost(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
