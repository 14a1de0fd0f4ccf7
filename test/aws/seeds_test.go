//go:build aws

package aws

import (
	"regexp"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

// The Role and the VPC are named by their external names, and CreateTopic takes over a namesake.
func TestWhatMotoHeldIsUntouched(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.StartMoto(t)
	requestID := regexp.MustCompile(`(?i)<requestId>[^<]*`)
	call := func(service, form string) string {
		return requestID.ReplaceAllString(rig.Shell(t, "curl -sS -H 'Authorization: AWS4-HMAC-SHA256 "+
			"Credential=a/20260101/us-east-1/"+service+"/aws4_request' -d '"+form+"' "+rig.MotoAddress).Want(0).Stdout, "")
	}
	call("iam", "Action=CreateRole&RoleName=prod-role&Description=theirs&AssumeRolePolicyDocument={}")
	vpc := regexp.MustCompile(`vpc-[0-9a-f]{8,}`).FindString(call("ec2", "Action=CreateVpc&CidrBlock=10.9.0.0/16"))
	topic := regexp.MustCompile(`arn:[^<]*`).FindString(call("sns", "Action=CreateTopic&Name=sample-topic"))
	named := func(file, name string) string {
		return "\n---\n" + rig.Read(t, rig.AWSExample(t, file, 0,
			"\nmetadata:", "\nmetadata:\n  annotations: {crossplane.io/external-name: "+name+"}"))
	}
	checked, surveyed := rig.Seeded{
		Provider: "provider-aws",
		Manifests: rig.Read(t, rig.AWSConfig()) + named("iam/role.yaml", "prod-role") + named("ec2/vpc.yaml", vpc) +
			"\n---\n" + rig.Read(t, rig.AWSExample(t, "sns/topic.yaml", 0)),
		Seeds: func() string {
			return call("iam", "Action=GetRole&RoleName=prod-role") + call("ec2", "Action=DescribeVpcs&VpcId.1="+vpc) +
				call("sns", "Action=GetTopicAttributes&TopicArn="+topic)
		},
	}.Play(t)
	if result := checked.Checks()[plan.Lifecycle]; result.Plans != 3 || strings.Contains(checked.Stderr, "never became") {
		t.Errorf("the copies were not checked:\n%s", checked.Stderr)
	}
	got := surveyed.Verdicts()
	if !strings.HasPrefix(got[0], "somerole pass unknown") || !strings.HasPrefix(got[1], "sample-vpc pass unknown") ||
		!strings.Contains(got[2], " pass pass ") || !strings.Contains(surveyed.Stdout, "was there already") {
		t.Errorf("the survey gives %q:\n%s", got, surveyed.Stderr)
	}
}
