// Command core builds Crossplane core as repro would, and prints its path. The tests that run
// it have no network.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

func main() {
	path, err := plane.CoreBinary(context.Background(), plane.Options{Progress: func(s string) { log.Print(s) }})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path)
}
