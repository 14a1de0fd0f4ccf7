//go:build aws

package aws

import (
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestExplainFindsNothingInReadyResources(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	rig.StartMoto(t)
	r := rig.WithReal(t, "provider-aws", "--max-reconcile-rate=100")
	r.Apply(t, rig.Read(t, rig.AWSConfig()))
	for _, file := range []string{
		"ec2/vpc.yaml", "ec2/subnet.yaml", "iam/role.yaml", "iam/user.yaml", "iam/policy.yaml",
		"ecr/repository.yaml", "sns/topic.yaml", "cloudwatchlogs/loggroup.yaml", "kms/key.yaml",
	} {
		r.Apply(t, rig.Read(t, rig.AWSExample(t, file, 0))).Healthy()
	}
	r.Explained(t, "--unhealthy")
}
