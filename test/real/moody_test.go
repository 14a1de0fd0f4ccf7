//go:build real

package real

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

// moodyRequests writes a file with one Request for each way in which the cloud behaves. Its update takes
// the random name away, so that only the ID ties a line of the inventory to it.
func moodyRequests(t *testing.T, annotations string, moods ...string) string {
	t.Helper()
	manifests := example(t, "provider-http.yaml", 1)
	for _, mood := range moods {
		manifests += fmt.Sprintf(`---
apiVersion: http.m.crossplane.io/v1alpha2
kind: Request
metadata:
  name: %[1]s
  namespace: default
  annotations: {uptest.upbound.io/update-parameter: '{"payload":{"body":"{\"name\":\"changed\"}"}}', %[3]s}
spec:
  providerConfigRef: {kind: ClusterProviderConfig, name: default}
  forProvider:
    payload: {baseUrl: "%[2]s/%[1]s/things", body: '{"name":"${Rand.RFC1123Subdomain}"}'}
    mappings:
    - {action: CREATE, body: "{name: .payload.body.name}", url: .payload.baseUrl}
    - {action: OBSERVE, url: &thing '.payload.baseUrl + "/" + (.response.body.id|tostring)'}
    - {action: UPDATE, body: "{name: .payload.body.name}", url: *thing}
    - {action: REMOVE, url: *thing}
`, mood, rig.CloudAddress, annotations)
	}
	return rig.Write(t, "requests.yaml", manifests)
}

// onMoodyCloud has --adopt, so that the new name in the update gets no suffix.
func onMoodyCloud(t *testing.T, command, file string, flags ...string) rig.Outcome {
	t.Helper()
	if command == "check" {
		flags = append(flags, "--only=lifecycle", "--only=settles", "--replays", t.TempDir())
	}
	return rig.Repro(t, slices.Concat([]string{command, file, "--json", "--adopt"}, onCloud(t), flags)...)
}

// moods has the right verdicts: those of the checks lifecycle and settles, and of a survey's ready, settles,
// update and delete. No import works with this provider.
var moods = []struct{ mood, check, survey string }{
	{rig.Correct, "pass pass", "pass pass pass pass"},
	{rig.IgnoresUpdates, "fail unknown", "pass pass fail pass"},
	{rig.FakesDeletes, "fail unknown", "pass pass pass fail"},
	{rig.EventuallyConsistent, "pass pass", "pass pass pass pass"},
	{rig.Answers202, "pass pass", "pass pass pass pass"},
	{rig.Slow, "pass pass", "pass pass pass pass"},
	// The provider makes the thing again. Whether a rule notices that depends on when it looks.
	{rig.RestartsEmpty, "(pass|unknown) (pass|unknown)", "pass pass (pass|unknown) (pass|unknown)"},
}

func eachMood() (all []string) {
	for _, c := range moods {
		all = append(all, c.mood)
	}
	return all
}

func TestSlowACheckOfMisbehavingClouds(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	cloud := rig.StartMoodyCloud(t)
	out := onMoodyCloud(t, "check", moodyRequests(t, "uptest.upbound.io/timeout: '45'", eachMood()...),
		"--inventory", rig.CloudInventory)
	checks := out.Want(1).Checks()
	for i, c := range moods {
		got := fmt.Sprint(checks[plan.Lifecycle].Resources[i].Verdict, checks[plan.Settles].Resources[i].Verdict)
		if !regexp.MustCompile(c.check).MatchString(got) {
			t.Errorf("with a cloud that is %s, it gives %s, and not %s", c.mood, got, c.check)
		}
	}
	if listed, held := len(leftovers(out.Stderr)), cloud.Holds(rig.FakesDeletes); t.Failed() || listed < held {
		t.Fatalf("%d are listed, and the cloud holds %d:\n%s", listed, held, out.Stderr)
	}
	out.Finding("lifecycle-not-updated", "PUT")
	out.Finding("lifecycle-leak")
}

func TestASurveyOfMisbehavingClouds(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.StartMoodyCloud(t)
	file := moodyRequests(t, "uptest.upbound.io/timeout: '45', uptest.upbound.io/disable-import: 'true'", eachMood()...)
	out := onMoodyCloud(t, "survey", file, "--inventory", rig.CloudInventory).Want(1)
	for i, c := range moods {
		r := out.Rows()[i].Results
		got := fmt.Sprint(r[plan.Ready].Verdict, r[plan.Settles].Verdict, r[plan.Update].Verdict, r[plan.Delete].Verdict)
		if !regexp.MustCompile(c.survey).MatchString(got) {
			t.Errorf("with a cloud that is %s, it gives %s, and not %s: %+v", c.mood, got, c.survey, r)
		}
	}
}

func TestSlowACloudThatDiesStopsTheCommand(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	for _, command := range []string{"check", "survey"} {
		rig.StartMoodyCloud(t)
		out := onMoodyCloud(t, command, moodyRequests(t, "uptest.upbound.io/disable-import: 'true'", rig.Dies))
		if out.Want(2, "is down"); strings.Contains(out.Stdout, `"`+judge.Fail.String()+`"`) {
			t.Errorf("%s blames the provider:\n%s", command, out.Stdout)
		}
	}
}

func TestSlowASurveyInWhichEachCreateHangsHasNoAnswer(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.StartMoodyCloud(t)
	out := onMoodyCloud(t, "survey", moodyRequests(t, "", rig.Hangs)).Want(2)
	if got := out.Verdicts()[0]; !strings.HasPrefix(got, "hangs pass unknown") {
		t.Errorf("got %q:\n%s", got, out.Stdout)
	}
}
