package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kingpin/v2"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/text"
)

type explainFlags struct {
	clusterFlags
	options            explain.Options
	subject, namespace string
	unhealthy, asJSON  bool
	from               []string
	save               string
}

func explainCommand(cmd *kingpin.CmdClause) command {
	f := &explainFlags{options: explain.Options{Hider: out.Secrets}}
	cmd.Arg("namespace|kind/name",
		"A namespace, or one object as kubectl names it. With neither, every deletion that is stuck.").StringVar(&f.subject)
	cmd.Flag("namespace", "The namespace of the object, if not the context's.").
		Short('n').PlaceHolder("NAME").StringVar(&f.namespace)
	cmd.Flag("unhealthy", "Find the root cause of all that is in trouble, in the whole cluster or in -n.").
		BoolVar(&f.unhealthy)
	f.register(cmd, "The kubeconfig, if not $KUBECONFIG or ~/.kube/config.")
	cmd.Flag("from", "Read no cluster, but a file of --save, what kubectl get printed, a folder of those, "+
		"or - for standard input. Repeat it.").PlaceHolder("PATH").PreAction(notEmpty("from")).StringsVar(&f.from)
	cmd.Flag("save", "Also write what was read to a file, with no Secret's value.").
		PlaceHolder("FILE").PreAction(notEmpty("save")).StringVar(&f.save)
	cmd.Flag("stuck-after", "How long a deletion, a new object or an edit may go unanswered before that is trouble.").
		Default("30s").DurationVar(&f.options.Patience)
	cmd.Flag("json", "Print one JSON object.").BoolVar(&f.asJSON)
	return f.run
}

func (f *explainFlags) run(ctx context.Context) (int, error) {
	if err := f.check(); err != nil {
		return 0, err
	}
	answer, err := f.answer(ctx)
	if err != nil {
		return 0, err
	}
	if f.asJSON {
		return answer.Status(), json.NewEncoder(text.JSONWriter(os.Stdout)).Encode(answer)
	}
	_, err = fmt.Print(answer.Text())
	return answer.Status(), err
}

func (f *explainFlags) check() (err error) {
	if f.options.Focus, err = focus(f.subject, f.namespace); err != nil {
		return err
	}
	switch f.options.Unhealthy = f.unhealthy; {
	case f.unhealthy && f.options.Kind != "":
		return errors.New("--unhealthy looks at a whole cluster or namespace: leave it out to ask about one object")
	case len(f.from) > 0 && f.save != "":
		return errors.New("--save writes what was read of a cluster, so it does not go with --from")
	case f.save != "":
		if err := report.CanWrite(f.save); err != nil {
			return fmt.Errorf("cannot write the file of --save: %w", err)
		}
	}
	// A printed command must reach this cluster, from any folder.
	f.options.Kubectl = []string{"kubectl"}
	if f.kubeconfig != "" {
		path, err := filepath.Abs(f.kubeconfig)
		if f.options.Kubectl = append(f.options.Kubectl, "--kubeconfig="+path); err != nil {
			return err
		}
	}
	if f.context != "" {
		f.options.Kubectl = append(f.options.Kubectl, "--context="+f.context)
	}
	return nil
}

func (f *explainFlags) answer(ctx context.Context) (explain.Report, error) {
	if len(f.from) > 0 {
		saved, err := graph.Load(f.from, os.Stdin)
		if err != nil {
			return explain.Report{}, err
		}
		out.Say("Reading no cluster. Ages count from the latest time in the input, " +
			saved.Snapshot.Now.UTC().Format(time.RFC3339))
		return explain.FromFile(saved, f.options)
	}
	cfg, err := f.load("Reading")
	if err == nil && f.options.Kind != "" && f.options.Namespace == "" {
		f.options.Namespace, err = kube.DefaultNamespace(f.kubeconfig, f.context)
	}
	if err != nil {
		return explain.Report{}, err
	}
	answer, saved, err := explain.Explain(ctx, cfg, f.options)
	if err != nil || f.save == "" {
		return answer, err
	}
	return answer, save(f.save, saved)
}

// save also hides the Secrets' values wherever a status quotes one. The diagnosis has taken them out of all else.
func save(path string, saved graph.Saved) error {
	for _, o := range saved.Snapshot.Objects {
		if status, set := o.Object["status"]; set {
			o.Object["status"] = secret.Hidden(out.Secrets, status)
		}
	}
	content, err := json.Marshal(saved)
	return cmp.Or(err, os.WriteFile(path, content, 0o600))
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
