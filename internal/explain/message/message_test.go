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
		"create failed: failed to pull chart: it is not there":                   "failed to pull chart: it is not there",
		"observe failed: cannot read it: EOF":                                    "cannot read it: EOF",
	} {
		if got := Innermost(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Each has words of an entry that it must not lead to.
func TestLikeWordsAreNoCause(t *testing.T) {
	for _, c := range []struct{ sort, text, want string }{
		{"managed", "failed to pull chart: failed to fetch anonymous token: 403 Forbidden", "helm-chart-missing"},
		{"managed", "failed to pull chart: dial tcp: lookup a.io: no such host", "server-unreachable"},
		{"managed", "proxyconnect: 403 Forbidden", "call-forbidden"},
		{"managed", "create failed: the key ring is scheduled for deletion", ""},
		{"managed", "create failed: the rate limit must be at least 100", ""},
		{"managed", "create failed: api error AuthFailure: Not authorized for images", ""},
		{"managed", "create failed: invalid value for parameter engine", ""},
		{"managed", "create failed: x509: malformed certificate", ""},
		{"managed", "create failed: syntax error: expected comma, got end", ""},
		{"managed", "cannot refresh credentials: invalid character '<' looking for beginning of value", ""},
		{"managed", "InvalidSignatureException: Signature expired: 1 is now earlier than 2", "aws-clock-skewed"},
		{"managed", `cannot get object: no matches for kind "ProviderConfig" in version "a.org/v1"`, "kind-not-served"},
		{"managed", "failed to get rate limit token, retry quota exceeded, 0 available", "throttled"},
		{"composite", `pipeline step "a" returned a fatal result: expected exactly one zone`, "function-fatal"},
		{"composite", `pipeline step "a" returned a fatal result: az: credential not found`, "step-credentials-unnamed"},
		{"managed", "Error 403: This API method requires billing to be enabled", "gcp-billing-disabled"},
		{"composite", "cannot apply composite resource status: context deadline exceeded", "reconcile-timeout"},
		{
			"composite", `pipeline step "a" returned a fatal result: User "fn" cannot get resource "pods" in API group ""`,
			"function-fatal",
		},
		{
			"composite", `cannot apply composed resource "a": failed calling webhook "b.io": context deadline exceeded`,
			"admission-webhook-failing",
		},
	} {
		var got string
		if found := Find(c.text, c.sort); found != nil {
			got = found.ID
		}
		if got != c.want {
			t.Errorf("%q leads to %q, want %q", c.text, got, c.want)
		}
	}
}
