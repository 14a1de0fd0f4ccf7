//go:build aws

// Package aws tests against provider-aws on moto, an emulator of AWS. It needs Linux and
// micromamba, and has a build tag because that provider takes minutes to build: see `make test-aws`.
package aws

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/survey"
	"github.com/provider-repro/provider-repro/test/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

func checked(t *testing.T, flags []string, args ...string) rig.Outcome {
	t.Helper()
	return rig.Repro(t,
		slices.Concat([]string{"check", "--json", "--replays", t.TempDir(), rig.AWSConfig()}, flags, args)...)
}

// verdicts returns each resource's own in one check, by its name.
func verdicts(out rig.Outcome, name string) string {
	var all []string
	for _, r := range out.Checks()[name].Resources {
		all = append(all, r.Name+" "+r.Verdict.String())
	}
	return strings.Join(all, ", ")
}

func TestALostReplyMakesASecondVPCAndNoSecondRole(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	flags := rig.StartMoto(t)
	out := checked(t, flags, "--only=lifecycle", "--only=cloud-errors", rig.AWSExample(t, "ec2/vpc.yaml", 0),
		rig.AWSExample(t, "iam/role.yaml", 0), rig.AWSExample(t, "ec2/securitygroup.yaml",
			0, "vpcIdRef:\n      name: sample-vpc", "vpcId: vpc-absent"))
	out.Want(1, "Waiting for SecurityGroup sample-cluster-sg to become Ready: create failed", "never became Ready")
	for name, want := range map[string]string{
		plan.Lifecycle:   "sample-vpc pass, somerole pass, sample-cluster-sg unknown",
		plan.CloudErrors: "sample-vpc fail, somerole pass, sample-cluster-sg unknown",
	} {
		if got := verdicts(out, name); got != want {
			t.Errorf("%s gives %s:\n%s", name, got, out.Stderr)
		}
	}
	f := out.Finding("cloud-errors-duplicate.vpc", "CreateVpc for sample-vpc: applied, and its reply lost")
	inventory := rig.MotoVPCs + `"$REPRO_CLOUD" | grep -o '<vpcId>[^<]*' || true`
	replay := []string{
		"run", "--json", "--runs=5", f.Replay, "--inventory", inventory,
		"--secrets", rig.AWSConfig(),
	}
	results := rig.Repro(t, append(replay, flags...)...).Want(0).Results()
	for _, r := range results {
		// The inventory is moto's own DescribeVpcs, in that run's account.
		made := slices.DeleteFunc(r.Timeline, func(e history.Event) bool { return e.Lane != history.LaneExternal })
		if len(results) != 5 || len(made) < 2 {
			t.Errorf("moto showed %v in the account %s", made, r.Account)
		}
	}
}

func TestExamplesThatCannotWorkAreRefusedAtOnce(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	flags, examples := rig.StartMoto(t), rig.RealExamples(t, "provider-aws")
	for words, path := range map[string]string{
		"repro survey": examples, `refers to "sample-vpc", and no such resource`: examples + "/ec2/subnet.yaml",
		"${data.x}": rig.AWSExample(t, "ec2/vpc.yaml", 0, "10.0.0.0/16", "${data.x}"),
		"manual intervention: It costs": rig.AWSExample(t, "ec2/vpc.yaml", 0,
			"metadata:", "metadata:\n  annotations: {upjet.upbound.io/manual-intervention: It costs.}"),
	} {
		if out := checked(t, flags, path).Want(2, words); strings.Contains(out.Stderr, "Starting etcd") {
			t.Errorf("%s started a control plane", path)
		}
	}
}

func TestAPlantedLeakAndARealUpdateLoopFail(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	flags := rig.StartMoto(t)
	out := checked(t, append(flags[2:], "--provider", rig.Tool(t, "provider-aws-leaky")),
		"--only=lifecycle", "--only=settles",
		rig.AWSExample(t, "iam/role.yaml", 0), rig.RealExamples(t, "provider-aws")+"/sqs/queue.yaml").Want(1)
	out.Finding("lifecycle-leak.role", "no call has deleted somerole", "Observe still finds it")
	out.Finding("settles-restless.queue", "SetQueueAttributes")
}

func TestTwoKindsWithOneNameAreNoDuplicate(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.StartMoto(t) // With no --cloud, only the IDs in the provider's writes can show a duplicate.
	checked(t, rig.RealFlags(t, "provider-aws"), "--only=settles", "--strict",
		rig.AWSExample(t, "ec2/vpc.yaml", 0, "sample-vpc", "example"),
		rig.AWSExample(t, "ec2/subnet.yaml", 0, "sample-vpc", "example", "sample-subnet1", "example")).Want(0)
}

func TestASurveyUpdatesFiveKinds(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	args := append([]string{"survey", "--json", "--config", rig.AWSConfig()}, rig.StartMoto(t)...)
	const tags = `{"tags":[{"key":"a","value":"b"}]}`
	for file, update := range map[string]string{
		"iam/role.yaml": `{"description":"new"}`, "iam/user.yaml": tags,
		"ecr/repository.yaml": `{"imageTagMutability":"MUTABLE"}`,
		"sns/topic.yaml":      `{"displayName":"new"}`, "cloudwatchlogs/loggroup.yaml": `{"retentionInDays":7}`,
	} {
		args = append(args, rig.AWSExample(t, file, 0,
			"\nmetadata:", "\nmetadata:\n  annotations: {uptest.upbound.io/update-parameter: '"+update+"'}"))
	}
	out := rig.Repro(t, args...)
	passed := slices.DeleteFunc(out.Rows(),
		func(r survey.Row) bool { return r.Results[plan.Update].Verdict != judge.Pass })
	if len(passed) != 5 {
		t.Errorf("got %q:\n%s", out.Verdicts(), out.Stderr)
	}
}
