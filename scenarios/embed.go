// Package scenarios is the catalogue: one file for each bug.
package scenarios

import "embed"

// Files has NAME.yaml for each scenario.
//
//go:embed *.yaml
var Files embed.FS

// Schema is the JSON Schema of a scenario file.
//
//go:embed schema.json
var Schema string
