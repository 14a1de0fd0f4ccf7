package rig

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/process"
)

// MotoAddress is where examples/check/provider-aws.yaml looks for moto.
const MotoAddress = "http://127.0.0.1:4566"

// StartMoto starts that emulator of AWS, and returns the flags with which repro runs provider-aws
// on it. Call it only where Isolated is true.
func StartMoto(tb testing.TB) []string {
	tb.Helper()
	tb.Setenv("MOTO_EC2_LOAD_DEFAULT_AMIS", "false") // Each new account would take seconds to load them.
	cmd := exec.CommandContext(context.WithoutCancel(tb.Context()), Tool(tb, "moto"), "-H", "127.0.0.1", "-p", "4566")
	moto, err := process.Start("moto", cmd, filepath.Join(tb.TempDir(), "moto.log"))
	Must(tb, err)
	tb.Cleanup(moto.Kill)
	ctx, cancel := context.WithTimeout(tb.Context(), 2*time.Minute)
	defer cancel()
	Must(tb, moto.WaitReady(ctx, plane.Listening(strings.TrimPrefix(MotoAddress, "http://"))))
	return append(RealFlags(tb, "provider-aws"), "--cloud", MotoAddress, "--cloud-header", "x-moto-account-id: ${Account}")
}

// AWSConfig returns the file of provider-aws's config for moto.
func AWSConfig() string { return Root() + "/examples/check/provider-aws.yaml" }

// AWSExample writes one document of a file of provider-aws's examples, with some text replaced, and returns its path.
func AWSExample(tb testing.TB, file string, document int, pairs ...string) string {
	tb.Helper()
	source := strings.Split(Read(tb, filepath.Join(RealExamples(tb, "provider-aws"), file)), "---\n")
	source = slices.DeleteFunc(source, func(s string) bool { return !strings.Contains(s, "kind:") })
	return Write(tb, filepath.Base(file), strings.NewReplacer(pairs...).Replace(source[document]))
}

// MotoVPCs is the start of a command that asks for an account's VPCs. It needs an address.
const MotoVPCs = `curl -sSf -H 'Authorization: AWS4-HMAC-SHA256 Credential=a/20260101/us-east-1/ec2/aws4_request' ` +
	`-d 'Action=DescribeVpcs&Version=2016-11-15' `
