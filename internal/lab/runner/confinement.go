package runner

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/confine"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

// allowed returns what the provider may reach. The user is told at once of each address that it is refused.
func (s *Setup) allowed() confine.Options {
	return confine.Options{
		RealCloud: s.RealCloud, HostCredentials: s.HostCredentials, Cloud: s.cloudAddress,
		OnRefusal: func(r confine.Refusal) { s.Progress(r.String()) },
	}
}

// checkConfinement reads --provider-env, and learns each credential that the provider will get.
func (s *Setup) checkConfinement() error {
	s.sayProtection = sync.OnceFunc(func() { s.Progress(s.allowed().Protection()) })
	s.givenEnv = nil
	for _, given := range s.ProviderEnv {
		variable, err := s.readVariable(given)
		if err != nil {
			return err
		}
		s.givenEnv = append(s.givenEnv, variable)
	}
	for _, variable := range slices.Concat(s.allowed().Inherited(), s.givenEnv) {
		name, value, _ := strings.Cut(variable, "=")
		if credential := credentialIn(name, value); credential != "" {
			holder := kube.Named(kube.Secret, "", "environment")
			holder.Object["stringData"] = map[string]any{name: credential}
			s.Secrets.Learn(holder)
		}
	}
	return nil
}

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.-]*$`)

// readVariable returns one --provider-env as NAME=VALUE. No error quotes what may be a value.
func (s *Setup) readVariable(given string) (string, error) {
	name, _, hasValue := strings.Cut(given, "=")
	switch {
	case !variableName.MatchString(name):
		return "", errors.New("--provider-env takes NAME or NAME=VALUE, with a name such as VAULT_TOKEN")
	case slices.Contains(plane.OwnVariables, name):
		return "", fmt.Errorf("--provider-env cannot pass %s, which repro sets for its own control plane", name)
	case confine.IsProxyVariable(name) && !s.RealCloud:
		return "", fmt.Errorf("--provider-env %s needs --real-cloud, since a proxy can take calls off this machine", name)
	case hasValue:
		return given, nil
	}
	value, isSet := os.LookupEnv(name)
	if !isSet {
		return "", fmt.Errorf("--provider-env %s names a variable that is not set: export it, or give %[1]s=VALUE", name)
	}
	return name + "=" + value, nil
}

var credentialName = regexp.MustCompile(
	`(?i)SECRET|TOKEN|PASSW|PASSPHRASE|CREDENTIAL|CONNECTION_STRING|KEY(_ID)?$|(^|_)(PASS|PAT|AUTH|CREDS|DSN)$|_PWD$`)

// credentialIn returns what looks like a credential in a variable, or "". The path of a file that holds one is none.
func credentialIn(name, value string) string {
	if address, err := url.Parse(value); err == nil {
		if password, has := address.User.Password(); has {
			return password
		}
	}
	if _, err := os.Stat(value); err == nil && filepath.IsAbs(value) || !credentialName.MatchString(name) {
		return ""
	}
	return value
}

// confinementFlags returns the flags with which another command allows the same. They hold no variable's value.
func (s *Setup) confinementFlags() (flags []string) {
	for _, variable := range s.ProviderEnv {
		name, _, _ := strings.Cut(variable, "=")
		flags = append(flags, "--provider-env="+name)
	}
	if s.RealCloud {
		flags = append(flags, "--real-cloud")
	}
	if s.HostCredentials {
		flags = append(flags, "--host-credentials")
	}
	return flags
}
