// Command function serves repro's composition function on its own.
package main

import (
	"github.com/alecthomas/kingpin/v2"

	"github.com/provider-repro/provider-repro/internal/lab/function"
)

func main() {
	serve := function.Flags(kingpin.Flag)
	kingpin.Parse()
	kingpin.FatalIfError(serve(), "cannot serve")
}
