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
	"k8s.io/client-go/rest"

	"github.com/provider-repro/provider-repro/internal/explain"
	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/report"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
	"github.com/provider-repro/provider-repro/internal/text"
)

type explainFlags struct {
	clusterFlags
	options explain.Options
	// subject is a namespace, KIND/NAME, or with name a kind.
	subject, name, namespace string
	allNamespaces, unhealthy bool
	asJSON                   bool
	output                   string
	from                     []string
	save                     string
	fix, dryRun              bool
	fixID                    string
}

const defaultPatience = 30 * time.Second

func explainCommand(cmd *kingpin.CmdClause) command {
	f := &explainFlags{options: explain.Options{Hider: out.Secrets}}
	cmd.Arg("namespace|kind/name",
		"A namespace, or one object as kubectl names it. With neither, every deletion that is stuck.").StringVar(&f.subject)
	cmd.Arg("name", "The object's name, if the first argument is a kind.").StringVar(&f.name)
	cmd.Flag("namespace", "The namespace of the object, if not the context's.").
		Short('n').PlaceHolder("NAME").StringVar(&f.namespace)
	cmd.Flag("all-namespaces", "Look in every namespace, whatever -n says.").Short('A').BoolVar(&f.allNamespaces)
	cmd.Flag("unhealthy", "Find the root cause of all that is in trouble, in the whole cluster or in -n.").
		BoolVar(&f.unhealthy)
	f.register(cmd, "The kubeconfig, if not $KUBECONFIG or ~/.kube/config.")
	cmd.Flag("from", "Read no cluster, but a file of --save, what kubectl get printed, a folder of those, "+
		"or - for standard input. Repeat it.").PlaceHolder("PATH").PreAction(notEmpty("from")).StringsVar(&f.from)
	cmd.Flag("save", "Also write what was read to a file, with no Secret's value.").
		PlaceHolder("FILE").PreAction(notEmpty("save")).StringVar(&f.save)
	cmd.Flag("stuck-after", "How long a deletion, a new object or an edit may go unanswered before that is trouble.").
		Default(defaultPatience.String()).DurationVar(&f.options.Patience)
	cmd.Flag("tree", "Print each object under the one asked about, as for a composite or a claim.").
		BoolVar(&f.options.Tree)
	cmd.Flag("secret-keys", "Read Secrets too, for the names of their keys and whether those are empty. No "+
		"value is kept.").
		BoolVar(&f.options.SecretKeys)
	cmd.Flag("json", "Print one JSON object.").BoolVar(&f.asJSON)
	cmd.Flag("output", "With json, the same as --json.").Short('o').PlaceHolder("json").EnumVar(&f.output, "json")
	cmd.Flag("fix", "Show the writes of each remedy, ask, and carry them out.").BoolVar(&f.fix)
	cmd.Flag("fix-id", "Carry out the remedy or alternative with this ID, if the cluster still gives it, "+
		"with no question.").
		PlaceHolder("ID").PreAction(notEmpty("fix-id")).StringVar(&f.fixID)
	cmd.Flag("dry-run", "With --fix or --fix-id, only list the writes.").BoolVar(&f.dryRun)
	return f.run
}

func (f *explainFlags) run(ctx context.Context) (int, error) {
	if err := f.check(); err != nil {
		return 0, err
	}
	if f.fix || f.fixID != "" {
		return f.runFix(ctx)
	}
	answer, err := interruptible(ctx, func() (explain.Report, error) { return f.answer(ctx) })
	if err != nil {
		return 0, err
	}
	if f.asJSON {
		return answer.Status(), json.NewEncoder(text.JSONWriter(os.Stdout)).Encode(answer)
	}
	_, err = fmt.Print(answer.Text())
	return answer.Status(), err
}

// interruptible ends at Ctrl-C, also while work reads standard input or computes. So work must leave nothing to undo.
func interruptible[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		var none T
		return none, errInterrupted
	}
}

func (f *explainFlags) check() (err error) {
	if f.name != "" {
		f.subject += "/" + f.name
	}
	if f.allNamespaces {
		f.namespace = ""
	}
	if f.options.Focus, err = focus(f.subject, f.namespace); err != nil {
		return err
	}
	f.options.Unhealthy = f.unhealthy
	f.asJSON = f.asJSON || f.output == "json"
	writes := f.fix || f.fixID != ""
	switch {
	case f.unhealthy && f.options.Kind != "":
		return errors.New("--unhealthy looks at a whole cluster or namespace: leave it out to ask about one object")
	case f.allNamespaces && f.subject != "":
		return errors.New("-A looks at every namespace, so it takes no name: for one object, give its namespace with -n")
	case len(f.from) > 0 && f.save != "":
		return errors.New("--save writes what was read of a cluster, so it does not go with --from")
	case writes && (len(f.from) > 0 || f.save != "" || f.asJSON):
		return errors.New("a fix reads the live cluster and prints its steps, so it does not go with --from, " +
			"--save or --json")
	case f.dryRun && !writes:
		return errors.New("--dry-run goes with --fix or --fix-id: without those, nothing is written anyway")
	case f.save != "":
		if err := report.CanWrite(f.save); err != nil {
			return fmt.Errorf("cannot write the file of --save: %w", err)
		}
	}
	f.options.Program, err = f.program()
	return err
}

// program returns the start of a printed command. That must reach this cluster, and give the same answer.
func (f *explainFlags) program() ([]string, error) {
	words := []string{os.Args[0], "explain"}
	if plugin, isOne := strings.CutPrefix(filepath.Base(os.Args[0]), "kubectl-"); isOne {
		words = append([]string{"kubectl"}, strings.Fields(strings.NewReplacer("-", " ", "_", "-").Replace(plugin))...)
	}
	if f.kubeconfig != "" {
		path, err := filepath.Abs(f.kubeconfig)
		if err != nil {
			return nil, err
		}
		words = append(words, "--kubeconfig="+path)
	}
	if f.context != "" {
		words = append(words, "--context="+f.context)
	}
	if f.options.SecretKeys {
		words = append(words, "--secret-keys")
	}
	if f.options.Patience != defaultPatience {
		words = append(words, "--stuck-after="+f.options.Patience.String())
	}
	return words, nil
}

// connect loads the kubeconfig, whose context also has the namespace of an object that is named without one.
func (f *explainFlags) connect() (*rest.Config, error) {
	cfg, err := f.load("Reading")
	if err == nil && f.options.Kind != "" && f.options.Namespace == "" {
		f.options.Namespace, err = kube.DefaultNamespace(f.kubeconfig, f.context)
	}
	return cfg, err
}

func (f *explainFlags) answer(ctx context.Context) (explain.Report, error) {
	if len(f.from) > 0 {
		saved, err := graph.Load(f.from, os.Stdin)
		if err != nil {
			return explain.Report{}, err
		}
		for _, path := range saved.PassedOver {
			out.Say("Passing over " + path + ", which holds no Kubernetes object")
		}
		for _, path := range f.from {
			f.options.From = append(f.options.From, "--from="+path)
		}
		out.Say("Reading no cluster. Ages count from the latest time in the input, " +
			saved.Snapshot.Now.UTC().Format(time.RFC3339))
		return explain.FromFile(saved, f.options)
	}
	cfg, err := f.connect()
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
