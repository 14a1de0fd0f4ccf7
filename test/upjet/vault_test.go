//go:build upjet

package upjet

import (
	"io"
	"log"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/registry"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/test/rig"
)

// surveyed wants a status, some number of resources to become Ready and to go, and Vault to end as it has begun.
func surveyed(t *testing.T, status, resources int, args ...string) rig.Outcome {
	t.Helper()
	inventory := startVault(t)
	before := rig.Shell(t, inventory).Want(0).Stdout
	command := []string{"survey", "--json", "--inventory", inventory, "--provider-env", mark(t)}
	out := rig.Repro(t, append(command, args...)...)
	t.Log("\n" + strings.Join(out.Verdicts(), "\n"))
	rows := out.Want(status).Rows()
	if len(rows) != resources {
		t.Errorf("there are %d rows, not %d", len(rows), resources)
	}
	for _, row := range rows {
		// Vault's plugin reads a password policy even while it has no ID, and Vault refuses that. So none is ever made.
		if ready := row.Results[plan.Ready]; row.Kind == "PasswordPolicy" {
			if ready.Verdict != judge.Fail || !strings.Contains(ready.Reason, "Unable to Read Resource from Vault") {
				t.Errorf("ready of %s is %s: %s", row.Name, ready.Verdict, ready.Reason)
			}
			continue
		}
		for name, result := range row.Results {
			mustPass := name == plan.Ready || name == plan.Settles || name == plan.Import
			if result.Verdict == judge.Fail || mustPass && result.Verdict != judge.Pass {
				t.Errorf("%s of %s is %s: %s", name, row.Name, result.Verdict, result.Reason)
			}
		}
	}
	if after := rig.Shell(t, inventory).Want(0).Stdout; after != before {
		t.Errorf("Vault had:\n%s\nand now has:\n%s", before, after)
	}
	wantNoTerraform(t)
	return out
}

func TestASurveyOfTheCheckout(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	checkout := rig.Tool(t, "upjet-vault")
	// Of the other scope it has the one example whose name in Vault is fixed, so that two files take turns.
	args := examplesIn(checkout, "cluster", "sys/passwordpolicy")
	args = append(args, checkout+"/examples/namespaced", "--provider", checkout)
	surveyed(t, 1, 15, args...).Want(1, "Playing a batch of", "turn 2 of 2")
}

func TestASurveyOfThePackage(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	checkout := rig.Tool(t, "upjet-vault")
	file := saved(t, packageOf(t, checkout, "", "", metaOf("provider-vault", "")))
	surveyed(t, 0, 1, append(examplesIn(checkout, "cluster", "sys/mount"), "--provider", file)...)
}

// The Entity needs a Policy of the other service, and the KVSecret is written in a version of another shape.
func TestASurveyOfAFamilysPackages(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	checkout := rig.Tool(t, "upjet-vault-family")
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	repository := strings.TrimPrefix(server.URL, "http://") + "/acme/provider-family-vault"
	args := examplesIn(checkout, "namespaced", "identity/entity", "sys/kvsecret")
	for _, service := range []string{"sys", "identity"} {
		meta := metaOf("provider-vault-"+service, "{provider: '"+repository+"', version: '>= v1.0.0'}")
		args = append(args, "--provider", saved(t, packageOf(t, checkout, service, service+".", meta)))
	}
	rig.Repro(t, append([]string{"survey"}, args...)...).Want(2, "provider-family-vault, which cannot be pulled")

	config := packageOf(t, checkout, "config", "vault.", metaOf("provider-family-vault", ""))
	rig.Must(t, crane.Push(config, repository+":v1.2.0"))
	surveyed(t, 0, 4, args...)
}

func TestACheckOfAFamilysCheckout(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	checkout := rig.Tool(t, "upjet-vault-family")
	args := []string{
		"check", "--json", "--provider", checkout, "--inventory", startVault(t), "--only=config-in-use", "--only=conversion",
	}
	out := rig.Repro(t, slices.Concat(args, examplesIn(checkout, "cluster", "sys/kvsecret"))...)
	out.Want(0, "Building cmd/provider/sys", "Building cmd/provider/config")
	for name, result := range out.Checks() {
		if result.Verdict != judge.Pass {
			t.Errorf("%s is %s:\n%s", name, result.Verdict, out.Stderr)
		}
	}
	if strings.Contains(out.Stderr, "cmd/provider/identity") {
		t.Error("it has built a service that no example needs")
	}
}
