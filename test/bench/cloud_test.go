package bench

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/provider-repro/provider-repro/internal/lab/judge"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
	"github.com/provider-repro/provider-repro/internal/text"
	"github.com/provider-repro/provider-repro/test/rig"
)

func BenchmarkCloudProxy(b *testing.B) {
	const calls = 2000
	reply := "<Response>" + strings.Repeat("<item><id>vpc-0123456789</id></item>", 50) + "</Response>"
	cloud := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, reply)
	}))
	defer cloud.Close()
	target, _ := url.Parse(cloud.URL)
	forwarder := proxy.NewForwarder(target)
	address, err := forwarder.Listen(b.Context(), nil, func(proxy.Call) (proxy.Fault, func(proxy.Answer)) {
		return nil, func(a proxy.Answer) { a.Values() }
	})
	rig.Must(b, err)
	milliseconds := func(address string) float64 {
		return timed(func() {
			for range calls {
				request, _ := http.NewRequestWithContext(b.Context(), http.MethodPost, address+"?Action=DescribeVpcs", nil)
				response, err := http.DefaultClient.Do(request)
				rig.Must(b, err)
				_, _ = io.Copy(io.Discard, response.Body)
				_ = response.Body.Close()
			}
		}) * 1000 / calls
	}
	atMost(b, "added-ms", milliseconds(address)-milliseconds(cloud.URL), 2)
}

func checkAWS(b *testing.B, flags []string, file string, only ...string) (verdicts string, seconds float64) {
	b.Helper()
	var out rig.Outcome
	seconds = timed(func() {
		out = rig.Repro(b,
			slices.Concat([]string{"check", "--json", rig.AWSConfig(), rig.AWSExample(b, file, 0)}, flags, only)...)
	})
	for _, name := range plan.Checks {
		if result, ran := out.Checks()[name]; ran {
			verdicts += fmt.Sprint(name, "=", result.Verdict, " ")
		}
	}
	b.Logf("%s in %.0f s: %s", file, seconds, verdicts)
	return verdicts, seconds
}

func BenchmarkAWSCloudErrors(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	flags := rig.StartMoto(b)
	for file, bound := range map[string]float64{"iam/role.yaml": 300, "ec2/vpc.yaml": 720} {
		verdicts, seconds := checkAWS(b, flags, file, "--only=cloud-errors")
		if atMost(b, filepath.Base(file)+"-s", seconds, bound); strings.Contains(verdicts, judge.Unknown.String()) {
			b.Errorf("%s gives %s", file, verdicts)
		}
	}
}

func BenchmarkAWSWholeChecks(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	flags := rig.StartMoto(b)
	first, seconds := checkAWS(b, flags, "iam/role.yaml")
	report(b, "whole-s", seconds)
	for range 4 {
		if verdicts, _ := checkAWS(b, flags, "iam/role.yaml"); verdicts != first {
			b.Errorf("the first check gave %s", first)
		}
	}
}

// Three times, the last two against the first, and then once at a tenth of the size.
func BenchmarkAWSSurvey(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	examples := rig.RealExamples(b, "provider-aws")
	surveyed := func(b *testing.B, unit string, args ...string) (out rig.Outcome) {
		// Buckets are shared by all accounts, so each survey gets a new moto.
		command := text.Shell(
			slices.Concat([]string{"repro", "survey", "--json", "--config", rig.AWSConfig()}, rig.StartMoto(b), args)...)
		atMost(b, unit+"-s", timed(func() { out = rig.Shell(b, withPeak(command)) }), 600)
		atMost(b, unit+"-MiB", peak(b, out), 300)
		return out
	}
	var first rig.Outcome
	b.Run("first", func(b *testing.B) { first = surveyed(b, "whole", examples).Want(1) })
	for _, name := range []string{"second", "third"} {
		b.Run(name, func(b *testing.B) {
			out := surveyed(b, "whole", examples, "--expect", rig.Write(b, "first.json", first.Stdout))
			b.Logf("-first +this:\n%s", cmp.Diff(first.Verdicts(), out.Verdicts()))
			if out.Status != 0 {
				b.Errorf("its status is %d", out.Status)
			}
		})
	}
	b.Run("tenth", func(b *testing.B) { surveyed(b, "tenth", examples+"/iam", examples+"/sqs") })
}

// withPeak returns a script that runs a command, and then prints that process's own peak memory.
func withPeak(command string) string {
	return command +
		` & while kb=$(awk '/VmHWM/ {print $2}' /proc/$!/status 2>/dev/null) && [[ $kb ]]; do peak=$kb; sleep 0.05; done
echo "peak $peak" >&2; wait $!`
}

func peak(b *testing.B, out rig.Outcome) (mebibytes float64) {
	b.Helper()
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(out.Stderr[strings.LastIndex(out.Stderr, "peak ")+5:]), 64)
	rig.Must(b, err)
	return kibibytes / 1024
}

func BenchmarkUpgrade(b *testing.B) {
	if !rig.Isolated(b) {
		return
	}
	for _, name := range []string{plan.Conversion, plan.Upgrade} {
		args := append([]string{"check", rig.Root() + "/examples/check/provider-kubernetes-versions.yaml", "--only", name},
			rig.UpgradeFlags(b)...)
		atMost(b, name+"-s", timed(func() { rig.Repro(b, args...).Want(1, name+": fail") }), 120)
	}
}
