package e2e

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/crypto/bcrypt"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/provider/backend"
	"github.com/provider-repro/provider-repro/test/rig"
)

// These tests hold the backend to the real hashicorp/null and hashicorp/random.

func TestTheSchemasAreHashicorps(t *testing.T) {
	t.Parallel()
	terraform := rig.Terraform(t, "resource \"null_resource\" \"a\" {}\nresource \"random_id\" \"a\" { byte_length = 1 }")
	var schemas tfjson.ProviderSchemas
	rig.Must(t, json.Unmarshal([]byte(terraform("providers", "schema", "-json").Want(0).Stdout), &schemas))
	theirs := map[string]*tfjson.Schema{}
	for _, p := range schemas.Schemas {
		maps.Copy(theirs, p.ResourceSchemas)
	}
	const shape = "%s required=%t optional=%t computed=%t sensitive=%t"
	for name, resource := range backend.Provider().ResourcesMap {
		want, got := map[string]string{}, map[string]string{}
		for attribute, a := range theirs[name].Block.Attributes {
			want[attribute] = fmt.Sprintf(shape, a.AttributeType.FriendlyName(), a.Required, a.Optional, a.Computed, a.Sensitive)
		}
		for attribute, a := range resource.CoreConfigSchema().Attributes {
			got[attribute] = fmt.Sprintf(shape, a.Type.FriendlyName(), a.Required, a.Optional, a.Computed, a.Sensitive)
		}
		for _, ours := range []string{"tags", "name", "parent", "issue_token", "token", "payload"} {
			delete(got, ours)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: -hashicorp +ours\n%s", name, diff)
		}
	}
}

type attributes map[string]string

func encodings(prefix string, length int) func(attributes) bool {
	return func(a attributes) bool {
		b, err := base64.RawURLEncoding.DecodeString(a["id"])
		return err == nil && len(b) == length && a["b64_url"] == prefix+a["id"] &&
			a["b64_std"] == prefix+base64.StdEncoding.EncodeToString(b) &&
			a["hex"] == prefix+hex.EncodeToString(b) && a["dec"] == prefix+new(big.Int).SetBytes(b).String()
	}
}

func password(patterns ...string) func(attributes) bool {
	return func(a attributes) bool {
		for _, p := range patterns {
			if !regexp.MustCompile(p).MatchString(a["result"]) {
				return false
			}
		}
		return bcrypt.CompareHashAndPassword([]byte(a["bcrypt_hash"]), []byte(a["result"][:min(72, len(a["result"]))])) == nil
	}
}

// Each case goes through both, and must be refused by both or pass one check in both.
func TestTheFormatsAndRulesAreHashicorps(t *testing.T) {
	t.Parallel()
	types := map[rig.Kind]string{rig.Resource: "null_resource", rig.ID: "random_id", rig.Password: "random_password"}
	for _, c := range []struct {
		kind  rig.Kind
		hcl   string
		valid func(attributes) bool // Nil if the arguments are bad.
	}{
		{rig.Resource, "triggers={}", func(a attributes) bool {
			return regexp.MustCompile(`^\d{1,19}$`).MatchString(a["id"])
		}},
		{rig.ID, "byte_length=17", encodings("", 17)},
		{rig.ID, `byte_length=1 prefix="p-"`, encodings("p-", 1)},
		{rig.Password, "length=200", password(`^[A-Za-z0-9!@#$%&*()\-_=+\[\]{}<>:?]{200}$`,
			"[A-Z]", "[a-z]", "[0-9]", "[^A-Za-z0-9]")},
		{rig.Password, "length=60 upper=false numeric=false special=false", password(`^[a-z]{60}$`)},
		{rig.Password, "length=60 number=false", password(`^[^0-9]{60}$`)},
		{rig.Password, `length=6 min_special=4 min_numeric=2 ` +
			`override_special="~"`, password(`^[~0-9]{6}$`, `(~.*){4}`, `(\d.*){2}`)},
		{rig.Password, "length=4 upper=false min_upper=4", password(`^[A-Z]{4}$`)},
		{rig.Password, "length=0", nil},
		{rig.Password, "length=8 min_upper=6 min_lower=6", nil},
		{rig.Password, "length=8 upper=false lower=false numeric=false special=false", nil},
		{rig.Password, "length=8 number=true numeric=false", nil},
	} {
		terraform := rig.Terraform(t,
			fmt.Sprintf(
				"resource %q \"a\" {\n%s\n}\noutput \"a\" {\nsensitive = true\n"+
					"value = { for k, v in %[1]s.a : k => try(tostring(v), \"\") }\n}",
				types[c.kind], strings.ReplaceAll(c.hcl, " ", "\n")))
		kind := c.kind
		kind.Required = strings.NewReplacer(" ", ", ", "=", ": ").Replace(
			regexp.MustCompile("_.").ReplaceAllStringFunc(c.hcl, func(s string) string { return strings.ToUpper(s[1:]) }))
		resource := rig.Shared(t).Tenant(t, kind, "{}").Add()
		applied := terraform("apply", "-auto-approve", "-no-color")
		if c.valid == nil {
			applied.Want(1, "Error")
			resource.Says("Synced", "InvalidConfiguration")
			resource.Delete()
			continue
		}
		applied.Want(0)
		var theirs attributes
		rig.Must(t, json.Unmarshal([]byte(terraform("output", "-json", "a").Want(0).Stdout), &theirs))
		resource.Healthy()
		external, ours := resource.HasExternals(1)[0], attributes{}
		for name := range theirs {
			if ours[name] = kube.String(external.Object, "data", name); external.GetKind() == "Secret" {
				b, err := base64.StdEncoding.DecodeString(ours[name])
				rig.Must(t, err)
				ours[name] = string(b)
			}
		}
		if !c.valid(theirs) || !c.valid(ours) {
			t.Errorf("%s: hashicorp gives %v, and we give %v", c.hcl, theirs, ours)
		}
		for _, name := range []string{"upper", "lower", "numeric", "number", "special", "min_upper", "min_special"} {
			if ours[name] != theirs[name] {
				t.Errorf("%s: hashicorp's %s is %q, and ours %q", c.hcl, name, theirs[name], ours[name])
			}
		}
	}
}

func TestAnEmptyIDIsRefusedHereAlone(t *testing.T) {
	t.Parallel()
	rig.Terraform(t, `resource "random_id" "a" { byte_length = 0 }`)("apply", "-auto-approve").Want(0)
	empty := rig.ID
	empty.Required = "byteLength: 0"
	resource := rig.Shared(t).Tenant(t, empty, "{}").Add()
	resource.Says("Synced", "InvalidConfiguration", "byteLength must be from 1")
	resource.Delete()
}
