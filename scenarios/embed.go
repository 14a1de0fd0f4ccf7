// Package scenarios is the catalogue: one file for each bug.
package scenarios

import "embed"

// Files has NAME.yaml for each scenario.
//
//go:embed *.yaml
var Files embed.FS
