package main

import (
	"fmt"
	"strings"

	ujconfig "github.com/crossplane/upjet/v2/pkg/config"
	"github.com/crossplane/upjet/v2/pkg/pipeline/templates"
)

// An edit replaces every occurrence of some text in one of upjet's templates.
type edit struct{ from, to string }

var importWiring = edit{`{{ .Imports }}`, `"github.com/provider-repro/provider-repro/internal/provider/wiring"
	{{ .Imports }}`}

// templateOptions returns upjet's own templates, with the hooks of package
// wiring edited in.
func templateOptions() ([]ujconfig.ProviderOption, error) {
	const kind = `{{ .TypePackageAlias }}{{ .CRD.Kind }}`
	controller, err := derive(templates.ControllerTemplate,
		importWiring,
		edit{`o tjcontroller.Options`, `o wiring.Options`},
		edit{`managed.WithExternalConnecter(`, `o.WithConnector(`},
		edit{`managed.NewReconciler(mgr, `, `o.NewReconciler(mgr, `},
		edit{`Complete(ratelimiter.`, `WatchesRawSource(o.ConfigEdits(mgr, &` + kind + `{}, &` + kind + `List{})).
		Complete(ratelimiter.`},
	)
	if err != nil {
		return nil, fmt.Errorf("cannot derive the controller template: %w", err)
	}
	setup, err := derive(templates.SetupTemplate, importWiring, edit{`controller.Options`, `wiring.Options`})
	if err != nil {
		return nil, fmt.Errorf("cannot derive the setup template: %w", err)
	}
	return []ujconfig.ProviderOption{
		ujconfig.WithControllerTemplate(controller), ujconfig.WithSetupAggregatorTemplate(setup),
	}, nil
}

func derive(template string, edits ...edit) (string, error) {
	for _, e := range edits {
		if !strings.Contains(template, e.from) {
			return "", fmt.Errorf("upjet's template no longer holds %q: update cmd/generator/templates.go", e.from)
		}
		template = strings.ReplaceAll(template, e.from, e.to)
	}
	return template, nil
}
