//go:build real

package real

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/test/rig"
)

// distantCloud serves an address that is not loopback, and counts the calls that arrive.
func distantCloud(t *testing.T) (address string, calls *atomic.Int32) {
	t.Helper()
	address, calls = rig.Elsewhere(t)+":9001", &atomic.Int32{}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address)
	rig.Must(t, err)
	answer := func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		_, _ = io.WriteString(w, "{}")
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(answer)}}
	server.Start()
	t.Cleanup(server.Close)
	return address, calls
}

func TestAProviderGetsNothingOfTheUsersUnasked(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	distant, calls := distantCloud(t)
	home, seen := t.TempDir(), filepath.Join(t.TempDir(), "seen")
	rig.Must(t, os.WriteFile(filepath.Join(home, "credentials"), []byte("from-the-home"), 0o600))
	// It looks around each time that it is run, also for its --help, and then is our provider.
	provider := rig.Write(t, "provider", fmt.Sprintf(`#!/bin/sh
{ echo "$USERS_OWN $CLOUD_TOKEN"; cat "$HOME/credentials"; curl -sS --noproxy '*' http://%s; } >>%s 2>&1
exec %s "$@"
`, distant, seen, rig.Provider()))
	file := rig.Write(t, "bug.yaml", "{apiVersion: "+scenario.APIVersion+", kind: Scenario, metadata: {name: a}, "+
		"signature: [{say: it holds t0ken-of-the-cloud}, {expect: 'true'}]}")
	run := func(flags ...string) (rig.Outcome, string) {
		cache, err := os.UserCacheDir()
		rig.Must(t, err)
		rig.Must(t, os.WriteFile(seen, nil, 0o600))
		out := rig.ReproWith(t, []string{"HOME=" + home, "XDG_CACHE_HOME=" + cache, "USERS_OWN=from-the-environment"},
			append([]string{"run", file, "--provider", provider, "--crds", rig.Root() + "/package/crds"}, flags...)...)
		return out, rig.Read(t, seen)
	}

	out, got := run()
	if strings.Contains(got, "from-the-") || calls.Load() > 0 {
		t.Fatalf("the provider has made %d calls, and has seen:\n%s", calls.Load(), got)
	}
	out.Want(0, "A network namespace keeps", "refused a call to "+distant, "--real-cloud")

	page := rig.Write(t, "report.md", "")
	out, got = run("--host-credentials", "--real-cloud", "--provider-env=CLOUD_TOKEN=t0ken-of-the-cloud", "--report", page)
	out.Want(0, "may call any address", "it holds REDACTED")
	if !rig.HasAll(got, "from-the-environment t0ken-of-the-cloud", "from-the-home") || calls.Load() == 0 {
		t.Errorf("the provider has made %d calls, and has seen only:\n%s", calls.Load(), got)
	}
	if report := rig.Read(t, page); strings.Contains(report, "t0ken") || !strings.Contains(report, "=CLOUD_TOKEN ") {
		t.Errorf("the report should have the variable's name alone:\n%s", report)
	}
}

func TestACallThatMissesTheCloudIsRefusedAndNotBlamed(t *testing.T) {
	if !rig.Isolated(t) {
		return
	}
	// As on macOS and on GitHub's runners, there is only the proxy. The limit is that of the test's own user namespace.
	rig.Must(t, os.WriteFile("/proc/sys/user/max_net_namespaces", []byte("0"), 0))
	rig.StartCloud(t)
	distant, calls := distantCloud(t)
	request := func(name, address string) string {
		return "---\n" + example(t, "provider-http.yaml", 2, rig.CloudAddress, address,
			"name: r,", "name: "+name+", annotations: {uptest.upbound.io/timeout: '10'},")
	}
	file := rig.Write(t, "requests.yaml", example(t, "provider-http.yaml", 1)+
		request("near", rig.CloudAddress)+request("plain", "http://"+distant)+request("secure", "https://cloud.invalid"))
	out := rig.Repro(t, append([]string{"survey", file, "--json"}, onCloud(t)...)...)
	if calls.Load() > 0 {
		t.Fatalf("%d calls have left for %s", calls.Load(), distant)
	}
	if !strings.Contains(out.Stderr, "Only a proxy keeps") {
		t.Errorf("it does not say which protection is in force:\n%s", out.Stderr)
	}
	rows := out.Rows()
	if len(rows) != 3 || rows[0].Results[plan.Ready].Verdict != judge.Pass {
		t.Fatalf("got %q:\n%s", out.Verdicts(), out.Stderr)
	}
	refused := map[string]string{"plain": distant, "secure": "cloud.invalid:443"}
	for _, row := range rows[1:] {
		if ready := row.Results[plan.Ready]; ready.Verdict != judge.Unknown ||
			!rig.HasAll(ready.Reason, refused[row.Name], "--real-cloud") {
			t.Errorf("%s is %+v", row.Name, ready)
		}
	}
}
