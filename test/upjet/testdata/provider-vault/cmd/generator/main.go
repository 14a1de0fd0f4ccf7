// Command generator runs upjet's pipeline in the current folder. Its argument is first-release, single or family.
package main

import (
	"log"
	"os"
	"text/template"

	"github.com/crossplane/upjet/v2/pkg/pipeline"

	"example.org/provider-vault/config"
)

func main() {
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(layout string) error {
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	if layout == "first-release" {
		pipeline.Run(config.FirstRelease(config.Cluster), config.FirstRelease(config.Namespaced), root)
		return nil
	}
	program, err := os.ReadFile("hack/main.go.tmpl")
	if err != nil {
		return err
	}
	cluster, namespaced := config.Provider(config.Cluster), config.Provider(config.Namespaced)
	if layout == "family" {
		cluster.MainTemplate = string(program)
		namespaced.MainTemplate = string(program)
		pipeline.Run(cluster, namespaced, root)
		return nil
	}
	pipeline.Run(cluster, namespaced, root)
	if err := os.MkdirAll("cmd/provider", 0o750); err != nil {
		return err
	}
	file, err := os.Create("cmd/provider/main.go")
	if err != nil {
		return err
	}
	defer file.Close()
	return template.Must(template.New("main").Parse(string(program))).Execute(file, map[string]string{"Group": ""})
}
