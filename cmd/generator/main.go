// Command generator runs upjet's pipeline on the checkout in the current folder.
// `make generate` calls it.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/crossplane/upjet/v2/pkg/pipeline"

	"github.com/provider-repro/provider-repro/config"
)

func main() {
	if err := generate(); err != nil {
		fmt.Fprintln(os.Stderr, "generator:", err)
		os.Exit(1)
	}
}

func generate() error {
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(root, "hack", "boilerplate.go.txt")); err != nil {
		return fmt.Errorf("run `make generate` at the root of a checkout: %w", err)
	}
	opts, err := templateOptions()
	if err != nil {
		return err
	}
	cluster, err := config.Cluster(opts...)
	if err != nil {
		return err
	}
	namespaced, err := config.Namespaced(opts...)
	if err != nil {
		return err
	}
	pipeline.Run(cluster, namespaced, root)
	return nil
}
