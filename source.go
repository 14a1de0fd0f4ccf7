// Package repro carries the files that an installed repro needs outside the
// checkout: the CRDs, and the provider's source to build from.
package repro

import "embed"

// Source is a copy of those parts of the checkout.
//
//go:embed go.mod go.sum apis config cmd/provider cmd/generator hack/boilerplate.go.txt hack/generate.sh package/crds
//go:embed internal/controller internal/provider internal/names internal/text internal/version
var Source embed.FS
