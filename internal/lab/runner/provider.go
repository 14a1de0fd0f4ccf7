package runner

import (
	"io/fs"

	repro "github.com/provider-repro/provider-repro"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

// Ours returns the options that run a binary of our own provider.
func Ours(binary string, args ...string) *plane.ProviderOptions {
	dir, _ := fs.Sub(repro.Source, "package/crds") // The name is valid.
	crds, err := plane.ReadCRDs(dir)
	if err != nil {
		panic(err) // The files are compiled in.
	}
	return &plane.ProviderOptions{Binary: binary, CRDs: crds, Args: args}
}
