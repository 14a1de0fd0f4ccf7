package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/alecthomas/kingpin/v2"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/text"
)

func explainCommand(cmd *kingpin.CmdClause) command {
	var f clusterFlags
	var o explain.Options
	cmd.Arg("namespace", "The namespace; with none, each that is terminating or was finalized by force.").StringVar(&o.Namespace)
	f.register(cmd, "The kubeconfig, if not $KUBECONFIG or ~/.kube/config.")
	cmd.Flag("stuck-after", "How long a deletion may go unanswered before it counts as stuck.").Default("30s").DurationVar(&o.Patience)
	asJSON := cmd.Flag("json", "Print one JSON object.").Bool()

	return func(ctx context.Context) (int, error) {
		if problems := validation.IsDNS1123Label(o.Namespace); o.Namespace != "" && len(problems) > 0 {
			return 0, fmt.Errorf("%q cannot be a namespace's name: %s", o.Namespace, problems[0])
		}
		cfg, err := f.load("Reading")
		if err != nil {
			return 0, err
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
