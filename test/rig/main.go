package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/provider-repro/provider-repro/internal/lab/netns"
	"github.com/provider-repro/provider-repro/internal/process"
)

// Root returns the checkout's folder. Each test package is two levels down.
func Root() string {
	root, _ := filepath.Abs("../..")
	return root
}

// Bin holds repro and provider, installed outside the checkout.
var Bin string

// Provider returns the provider that rigs run. It has the race detector if the test
// has, as repro does; the one that repro finds beside itself has not.
func Provider() string { return filepath.Join(Bin, "rig", "provider") }

func install() error {
	info, _ := debug.ReadBuildInfo()
	// The test's own flags, so that its packages are not compiled again.
	var raceFlags []string
	for _, s := range info.Settings {
		if s.Key == "-race" || s.Key == "-gcflags" {
			raceFlags = append(raceFlags, s.Key+"="+s.Value)
		}
	}
	race := slices.Contains(raceFlags, "-race=true")
	var errs []error
	for _, c := range []struct {
		command, dir string
		race         bool
	}{{"repro", Bin, race}, {"provider", Bin, false}, {"provider", filepath.Dir(Provider()), race}} {
		cgo, args := "CGO_ENABLED=0", []string{"install", "-ldflags=-s -w"}
		if c.race {
			cgo, args = "CGO_ENABLED=1", append(args, raceFlags...)
		}
		_, err := process.Output(context.Background(), Root(), []string{"GOBIN=" + c.dir, cgo}, "go", append(args, "./cmd/"+c.command)...)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// Main runs a package's tests, and returns their exit status.
func Main(m *testing.M) int {
	klog.SetLogger(logr.Discard())
	log.SetLogger(logr.Discard())
	var err error
	if Bin = os.Getenv(insideVariable); Bin != "" {
		err = netns.RaiseLoopback()
	} else if Bin, err = os.MkdirTemp("", "provider-repro-"); err == nil {
		defer func() { _ = os.RemoveAll(Bin) }()
		err = install()
	}
	if err != nil {
		fmt.Println(err)
		return 1
	}
	status := m.Run()
	if shared.rig != nil {
		if err := shared.rig.stop(status != 0); err != nil {
			fmt.Println(err)
			return 1
		}
	}
	return status
}
