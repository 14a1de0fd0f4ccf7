package confine

import (
	"net/netip"
	"strings"
	"testing"
)

// This sends nothing.
func TestEachAddressNeedsItsFlags(t *testing.T) {
	for _, c := range []struct {
		options       Options
		address, want string
	}{
		{Options{}, "127.0.0.2:80", ""},
		{Options{}, "[::ffff:127.0.0.1]:80", ""},
		{Options{}, "[2001:db8::1]:80", "--real-cloud"},
		{Options{HostCredentials: true}, "192.0.2.1:80", "--real-cloud"},
		{Options{Cloud: "192.0.2.1:80"}, "192.0.2.1:80", ""},
		{Options{Cloud: "192.0.2.1:80"}, "192.0.2.1:81", "--real-cloud"},
		{Options{RealCloud: true}, "192.0.2.1:80", ""},
		{Options{}, "169.254.0.1:80", "--real-cloud --host-credentials"},
		{Options{RealCloud: true}, "169.254.0.1:80", "--host-credentials"},
		{Options{RealCloud: true}, "169.254.0.1:53", ""},
		{Options{RealCloud: true, HostCredentials: true}, "169.254.0.1:80", ""},
	} {
		if got := c.options.missingFlag(netip.MustParseAddrPort(c.address)); got != c.want {
			t.Errorf("%s with %+v needs %q, want %q", c.address, c.options, got, c.want)
		}
	}
}

func TestAProgramGetsOnlyTheVariablesThatItIsAllowed(t *testing.T) {
	t.Setenv("HOME", "/users")
	t.Setenv("PATH", "/bin")
	t.Setenv("CLOUD_TOKEN", "users")
	t.Setenv("ALL_PROXY", "users")
	for _, c := range []struct {
		options Options
		want    map[string]string
	}{
		{Options{}, map[string]string{
			"HOME": "/empty", "PATH": "/bin", "CLOUD_TOKEN": "", "ALL_PROXY": "", "A": "image", "B": "given",
			"AWS_EC2_METADATA_DISABLED": "true",
		}},
		{Options{RealCloud: true}, map[string]string{"HOME": "/empty", "CLOUD_TOKEN": "", "ALL_PROXY": "users"}},
		{Options{HostCredentials: true}, map[string]string{"HOME": "/users", "CLOUD_TOKEN": "users", "ALL_PROXY": ""}},
	} {
		got := map[string]string{}
		network := &Network{options: c.options}
		for _, variable := range network.Environment("/empty", []string{"A=image", "B=image"}, []string{"B=given"}) {
			name, value, _ := strings.Cut(variable, "=")
			got[name] = value
		}
		for name, want := range c.want {
			if got[name] != want {
				t.Errorf("with %+v, %s is %q, want %q", c.options, name, got[name], want)
			}
		}
	}
}
