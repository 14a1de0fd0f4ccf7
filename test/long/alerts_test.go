//go:build long

package long

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/process"
	"github.com/provider-repro/provider-repro/test/rig"
)

// startPrometheus runs the sample configuration with shorter waits. The function that it
// returns says whether a query has a result.
func startPrometheus(t *testing.T, target, address string) func(query string) bool {
	t.Helper()
	dir := t.TempDir()
	rig.Must(t, os.CopyFS(dir, os.DirFS(filepath.Join(rig.Root(), "docs", "alerts"))))
	rig.Edit(t, dir, "prometheus.yml", "127.0.0.1:8080", target)
	rules := filepath.Join(dir, "rules.yml")
	rig.Must(t,
		os.WriteFile(rules, []byte(regexp.MustCompile(`for: \w+`).ReplaceAllString(rig.Read(t, rules), "for: 2s")), 0o600))
	cmd := exec.CommandContext(t.Context(), rig.Tool(t, "prometheus"), "--config.file="+dir+"/prometheus.yml",
		"--web.listen-address="+address, "--storage.tsdb.path="+dir+"/data")
	p, err := process.Start("prometheus", cmd, filepath.Join(dir, "log"))
	rig.Must(t, err)
	t.Cleanup(p.Kill)
	return func(query string) bool {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodGet,
			"http://"+address+"/api/v1/query?query="+url.QueryEscape(query), nil)
		rig.Must(t, err)
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			return false
		}
		defer func() { _ = resp.Body.Close() }()
		var reply struct{ Data struct{ Result []struct{} } }
		return json.NewDecoder(resp.Body).Decode(&reply) == nil && len(reply.Data.Result) > 0
	}
}

// This is what docs/platforms.md says of alerts.
func TestTheSampleAlerts(t *testing.T) {
	t.Parallel()
	for name, alerts := range map[string]string{
		"stuck-namespace": "ResourcesNotSynced ProviderForbidden", "quota-exceeded": "ResourcesNotSynced ResourcesNotReady",
		"provider-crash": "ProviderDown", "workers-starved": "ProviderWorkersBusy",
		"synced-during-update": "", "observe-only-drift": "", "deleted-externally": "", "false-not-found-leak": "",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			free, err := plane.FreeAddresses(t.Context(), 2)
			rig.Must(t, err)
			rig.Up(t, nil, name, "--provider-arg=--metrics-bind-address="+free[0], "--provider-arg=--poll-state-metric=200ms")
			has := startPrometheus(t, free[0], free[1])
			for alert := range strings.FieldsSeq(alerts) {
				rig.Eventually(t, alert+" to fire", func() bool {
					return has(`ALERTS{alertstate="firing", alertname="` + alert + `"}`)
				})
			}
			if alerts == "" {
				rig.Eventually(t, "five scrapes", func() bool {
					return has("count_over_time(crossplane_managed_resource_exists[1m]) >= 5")
				})
				if !has("absent(ALERTS)") {
					t.Error("an alert is pending, or fires")
				}
			}
		})
	}
}
