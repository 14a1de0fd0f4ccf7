package runner

import (
	"slices"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

func TestOnlyCredentialsAmongTheVariablesAreHidden(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("USERS_API_KEY", "inherited-key")
	s := Setup{Secrets: &secret.Values{}, HostCredentials: true, ProviderEnv: []string{
		"VAULT_TOKEN=a-long-token", "DATABASE_URL=postgres://me:a-password@localhost/db",
		"AWS_REGION=eu-central-1", "GOOGLE_APPLICATION_CREDENTIALS=" + dir,
	}}
	if err := s.checkConfinement(); err != nil {
		t.Fatal(err)
	}
	for value, hidden := range map[string]bool{
		"a-long-token": true, "a-password": true, "inherited-key": true, "eu-central-1": false, dir: false,
	} {
		if got := s.Secrets.Hide(value); (got != value) != hidden {
			t.Errorf("%s is shown as %s", value, got)
		}
	}
}

func TestAReplayRepeatsTheFlagsWithNoValue(t *testing.T) {
	s := Setup{ProviderEnv: []string{"A=value", "B"}, RealCloud: true, HostCredentials: true}
	want := []string{"--provider-env=A", "--provider-env=B", "--real-cloud", "--host-credentials"}
	if got := s.Flags(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
