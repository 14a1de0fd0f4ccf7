package confine

import (
	"os"
	"slices"
	"strings"
)

// neededToRun are the variables that a program gets from the user's environment unasked. None holds a credential.
var neededToRun = []string{
	"PATH", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", "SSL_CERT_FILE", "SSL_CERT_DIR",
	"GOGC", "GOMAXPROCS", "GOMEMLIMIT", "GODEBUG", "GOTRACEBACK", "GORACE", "GOCOVERDIR",
}

// IsProxyVariable says whether a variable tells HTTP clients which proxy to use.
func IsProxyVariable(name string) bool {
	return slices.Contains([]string{"http_proxy", "https_proxy", "all_proxy", "no_proxy"}, strings.ToLower(name))
}

// Inherited returns the variables, as NAME=VALUE, that a program gets from the user's environment.
func (o Options) Inherited() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		if IsProxyVariable(name) {
			return !o.RealCloud
		}
		return !o.HostCredentials && !slices.Contains(neededToRun, name)
	})
}

// Environment returns a program's whole environment. Of two variables with one name, the later counts. The folder
// emptyHome stands in for the user's home, image are the variables of the program's image, and given are the user's.
func (n *Network) Environment(emptyHome string, image, given []string) []string {
	// Terraform would ask HashiCorp for its latest version, and AWS's SDK would look for the machine's identity.
	env := []string{"CHECKPOINT_DISABLE=1"}
	if !n.options.RealCloud || !n.options.HostCredentials {
		env = append(env, "AWS_EC2_METADATA_DISABLED=true")
	}
	env = slices.Concat(env, n.options.Inherited(), image)
	if !n.options.HostCredentials {
		env = append(env, "HOME="+emptyHome)
	}
	env = append(env, given...)
	if n.options.RealCloud {
		return env
	}
	proxy := "=http://" + n.proxy.String()
	const direct = "=127.0.0.1,::1"
	return append(env, "HTTP_PROXY"+proxy, "HTTPS_PROXY"+proxy, "NO_PROXY"+direct,
		"http_proxy"+proxy, "https_proxy"+proxy, "no_proxy"+direct)
}
