package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kingpin/v2"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

func explainCommand(cmd *kingpin.CmdClause) command {
	var f clusterFlags
	var o explain.Options
	subject := cmd.Arg("namespace|kind/name",
		"A namespace, or one object as kubectl names it. With neither, every deletion that is stuck.").String()
	namespace := cmd.Flag("namespace", "The namespace of the object, if not the context's.").
		Short('n').PlaceHolder("NAME").String()
	f.register(cmd, "The kubeconfig, if not $KUBECONFIG or ~/.kube/config.")
	cmd.Flag("stuck-after", "How long a deletion may go unanswered before it counts as stuck.").
		Default("30s").DurationVar(&o.Patience)
	asJSON := cmd.Flag("json", "Print one JSON object.").Bool()

	return func(ctx context.Context) (int, error) {
		var err error
		if o.Focus, err = focus(*subject, *namespace); err != nil {
			return 0, err
		}
		cfg, err := f.load("Reading")
		if err != nil {
			return 0, err
		}
		if o.Kind != "" && o.Namespace == "" {
			if o.Namespace, err = kube.DefaultNamespace(f.kubeconfig, f.context); err != nil {
				return 0, err
			}
		}
		// A printed command must reach this cluster, from any folder.
		o.Kubectl = []string{"kubectl"}
		if f.kubeconfig != "" {
			path, err := filepath.Abs(f.kubeconfig)
			if err != nil {
				return 0, err
			}
			o.Kubectl = append(o.Kubectl, "--kubeconfig="+path)
		}
		if f.context != "" {
			o.Kubectl = append(o.Kubectl, "--context="+f.context)
		}
		report, err := explain.Explain(ctx, cfg, o)
		if err != nil {
			return 0, err
		}
		if *asJSON {
			return report.Status(), json.NewEncoder(text.JSONWriter(os.Stdout)).Encode(report)
		}
		_, err = fmt.Print(report.Text())
		return report.Status(), err
	}
}

func focus(subject, namespace string) (graph.Focus, error) {
	f := graph.Focus{Namespace: namespace}
	switch kind, name, isObject := strings.Cut(subject, "/"); {
	case isObject && (kind == "" || name == "" || strings.Contains(name, "/")):
		return f, fmt.Errorf("%q does not name an object: write KIND/NAME, and give its namespace with -n", subject)
	case isObject:
		f.Kind, f.Name = kind, name
	case subject != "" && namespace != "" && subject != namespace:
		return f, fmt.Errorf("%q is taken as a namespace, so it needs no -n: for an object, write KIND/NAME", subject)
	case subject != "":
		f.Namespace = subject
	}
	if problems := validation.IsDNS1123Label(f.Namespace); f.Namespace != "" && len(problems) > 0 {
		return f, fmt.Errorf("%q cannot be a namespace's name: %s", f.Namespace, problems[0])
	}
	return f, nil
}
