package examples

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// cloudKinds loads some manifests of a provider whose kinds all have one schema. Each line is
// KIND|NAME|ANNOTATIONS|SPEC.
func cloudKinds(t *testing.T, lines ...string) *Folder {
	t.Helper()
	const schema = `{properties: {spec: {properties: {forProvider: {properties: {
  bucketRef: {properties: {policy: {}}}, roleRef: {properties: {policy: {}}}, vpcIdRef: {properties: {policy: {}}},
  policyArnRef: {}, tableName: {maxLength: 8}, key: {enum: [fixed]},
  extension: {description: The extension to install.}}}}}}}`
	crds := "---\n{apiVersion: v1, kind: CRD, spec: {group: a.org, names: {kind: ProviderConfig}}}"
	manifests := "{apiVersion: a.org/v1, kind: ProviderConfig, metadata: {name: default}}"
	for _, line := range lines {
		parts := strings.SplitN(line, "|", 4)
		crds += fmt.Sprintf("\n---\n{apiVersion: v1, kind: CRD, spec: {group: a.org,"+
			" names: {kind: %s, categories: [managed]},"+
			" versions: [{name: v1, schema: {openAPIV3Schema: %s}}]}}", parts[0], schema)
		manifests += fmt.Sprintf("\n---\n{apiVersion: a.org/v1, kind: %s,"+
			" metadata: {name: %s, annotations: {%s}}, spec: {%s}}",
			parts[0], parts[1], strings.ReplaceAll(parts[2], "ext:", "crossplane.io/external-name:"), parts[3])
	}
	decoded, err := kube.Decode([]byte(crds))
	path := filepath.Join(t.TempDir(), "examples.yaml")
	if err != nil || os.WriteFile(path, []byte(manifests), 0o600) != nil {
		t.Fatal(err)
	}
	folder, err := Load([]string{path}, decoded, nil)
	if err != nil || len(folder.Broken) > 0 {
		t.Fatal(err, folder.Broken)
	}
	return folder
}

func TestACopyStandsForNothingThatIsThereAlready(t *testing.T) {
	const role, bucket = "Role|r|ext: prod-role|forProvider: {}", "Bucket|b||forProvider: {}"
	for _, c := range []struct {
		manifests []string
		// These are about the last manifest.
		has, lacks, unsafe string
	}{
		{manifests: []string{role}, has: "external-name:prod-role-RUN"},
		{manifests: []string{"Zone|z|ext: dev.example.org|forProvider: {}"}, has: "external-name:devRUN.example.org"},
		{manifests: []string{"VPC|v|ext: vpc-0a1b2c3d4e5f67890|forProvider: {}"}, lacks: "external-name"},
		{manifests: []string{"Topic|t|ext: 'arn:aws:sns:a:1:b'|forProvider: {name: b}"}, has: "name:bRUN", lacks: "arn"},
		{manifests: []string{"Zone|z|ext: Z1D633PJN98FT9|forProvider: {}"}, lacks: "external-name"},
		{manifests: []string{"Project|p|ext: '4711'|forProvider: {path: p}"}, has: "path:pRUN", lacks: "4711"},
		{manifests: []string{"Queue|q|ext: q.fifo|forProvider: {queueName: q.fifo}"}, has: "external-name:qRUN.fifo"},
		{manifests: []string{"Role|r|ext: prod|managementPolicies: [Observe], forProvider: {name: a}"}, has: "name:prod]"},
		{manifests: []string{"Role|r||forProvider: {path: /team/, key: fixed}"}, has: "key:fixed path:/team/"},
		{manifests: []string{"Mount|m||forProvider: {path: kv-${Rand.RFC1123Subdomain}}"}, lacks: "-RUN"},
		{manifests: []string{`Request|r||forProvider: {payload: {body: '{"name": "a"}'}}`}, has: `{"name": "aRUN"}`},
		{manifests: []string{`Request|r||forProvider: {url: 'h/a', body: '{"name": "a"}'}`}, has: `{"name": "a"}`},
		{manifests: []string{`Pool|p|uptest.upbound.io/update-parameter: '{"name":"b"}'|forProvider: {}`}, has: `"bRUN"`},
		{manifests: []string{"Role|r|crossplane.io/external-create-pending: then|forProvider: {}"}, lacks: "pending"},
		{manifests: []string{"Table|t||forProvider: {tableName: t}"}, unsafe: "cannot be made random"},

		{manifests: []string{role, "RolePolicy|p||forProvider: {role: prod-role}"}, has: "role:prod-role-RUN"},
		{manifests: []string{role, "Job|j||forProvider: {roleArn: 'a:role/prod-role'}"}, has: "a:role/prod-role-RUN"},
		{manifests: []string{bucket, "BucketACL|a||forProvider: {bucket: x, bucketRef: {name: b}}"}, lacks: "bucket:x"},
		{manifests: []string{role, "RolePolicyAttachment|a||forProvider: {roleRef: {name: r}, policyArn: theirs}"}},
		{manifests: []string{"Subnet|s||forProvider: {vpcId: vpc-1}"}, has: "vpcId:vpc-1"},
		{manifests: []string{"BucketPolicy|p||forProvider: {bucket: prod}"}, unsafe: `bucket "prod"`},
		{manifests: []string{"Extension|e||forProvider: {extension: hstore}"}, unsafe: "under a fixed name"},
		{manifests: []string{bucket, "Extension|e||forProvider: {extension: a, bucketRef: {name: b}}"}, has: "extension:a]"},
		{manifests: []string{"Grant|g||forProvider: {role: prod}"}, unsafe: `role "prod"`},
		{manifests: []string{"AccountPasswordPolicy|p||forProvider: {length: 8}"}, unsafe: "no name of its own"},
		{
			manifests: []string{"Bucket|b||managementPolicies: [Observe]", "BucketACL|a||forProvider: {bucketRef: {name: b}}"},
			unsafe:    "Bucket b",
		},
		{
			manifests: []string{"Bucket|b||managementPolicies: [Observe]", "BucketACL|a||forProvider: {bucket: b}"},
			unsafe:    `bucket "b"`,
		},
	} {
		e, err := cloudKinds(t, c.manifests...).Copies(false)
		if err != nil {
			t.Fatal(c.manifests, err)
		}
		last := e.Resources()[len(c.manifests)-1]
		got := strings.ReplaceAll(fmt.Sprint(last.GetAnnotations(), kube.FieldsAt(last, "spec", "forProvider")), Run, "RUN")
		if !strings.Contains(got, c.has) || c.lacks != "" && strings.Contains(got, c.lacks) ||
			!strings.Contains(e.Unsafe(last), c.unsafe) || c.unsafe == "" && e.Unsafe(last) != "" {
			t.Errorf("%q gives %s, and is unsafe since %q", c.manifests, got, e.Unsafe(last))
		}
	}
}

func TestASurveyKeepsOnlyTheNamesThatAProviderLooksUp(t *testing.T) {
	subjects, _, err := cloudKinds(t,
		"Role|r|ext: prod-role|forProvider: {}", "Topic|t||forProvider: {name: news}",
		"TopicPolicy|own||forProvider: {topicArn: 'a:news'}", "TopicPolicy|other||forProvider: {topicArn: 'a:theirs'}",
	).Subjects(nil)
	if err != nil {
		t.Fatal(err)
	}
	if safe := SafeAsWritten(subjects); len(safe) != 1 || safe[0] != subjects[0] {
		t.Errorf("%d are safe as written", len(safe))
	}
	Protect(subjects)
	name := kube.String(subjects[1].Resource, "spec", "forProvider", "name")
	if !regexp.MustCompile(`^news\w{8}$`).MatchString(name) ||
		kube.String(subjects[2].Resource, "spec", "forProvider", "topicArn") != "a:"+name ||
		len(subjects[2].Needs) != 1 || subjects[2].Risk != "" || subjects[3].Risk == "" {
		t.Errorf("the topic is %s, and its policies are %+v and %+v", name, subjects[2], subjects[3])
	}
}
