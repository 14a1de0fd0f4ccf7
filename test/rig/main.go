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
	build := func(dir, cgo string, args ...string) error {
		env := []string{"GOBIN=" + dir, "CGO_ENABLED=" + cgo}
		_, err := process.Output(context.Background(), Root(), env,
			"go", append([]string{"install", "-ldflags=-s -w"}, args...)...)
		return err
	}
	info, _ := debug.ReadBuildInfo()
	if !slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return errors.Join(build(Bin, "0", "./cmd/repro", "./cmd/provider"), os.Symlink(".", filepath.Dir(Provider())))
	}
	return errors.Join(build(Bin, "0", "./cmd/provider"), build(Bin, "1", "-race", "./cmd/repro"),
		build(filepath.Dir(Provider()), "1", "-race", "./cmd/provider"))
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
	if shared.err != nil {
		fmt.Println("The shared control plane did not start:", shared.err)
		return 1
	}
	if shared.rig != nil {
		if err := shared.rig.stop(status != 0); err != nil {
			fmt.Println(err)
			return 1
		}
	}
	return status
}
