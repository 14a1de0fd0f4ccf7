// Package kube is repro's way to a cluster: kubeconfigs, manifests and
// untyped objects. It lets repro work as a user does, without our Go types.
package kube

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/names"
)

// An Object is a Kubernetes object of any kind.
type Object = unstructured.Unstructured

// Load reads a kubeconfig by kubectl's rules: file if it is given, else
// $KUBECONFIG, else ~/.kube/config. It returns the name of the context too.
func Load(file, context string) (*rest.Config, string, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = file, nil
	raw, err := rules.Load()
	if err != nil {
		return nil, "", fmt.Errorf("cannot read the kubeconfig: %w", err)
	}
	if context == "" {
		context = raw.CurrentContext
	}
	if context == "" {
		return nil, "",
			fmt.Errorf(
				"the kubeconfig %v is missing, empty, or has no current context: "+
					"name a file with --kubeconfig, or a context with --context", rules.GetLoadingPrecedence())
	}
	if raw.Contexts[context] == nil {
		return nil, "",
			fmt.Errorf("the kubeconfig %v has no context %q: name one with --context, or another file with --kubeconfig",
				rules.GetLoadingPrecedence(), context)
	}
	cfg, err := clientcmd.NewNonInteractiveClientConfig(*raw, context, &clientcmd.ConfigOverrides{}, rules).ClientConfig()
	if err != nil {
		return nil, "", fmt.Errorf("cannot use context %q of the kubeconfig: %w", context, err)
	}
	cfg.UserAgent, cfg.QPS, cfg.WarningHandler = names.RunnerAgent, -1, rest.NoWarnings{}
	return cfg, context, nil
}

// DefaultNamespace returns the namespace that kubectl would use without --namespace.
func DefaultNamespace(file, context string) (string, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = file, nil
	namespace, _, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules,
		&clientcmd.ConfigOverrides{CurrentContext: context}).Namespace()
	return namespace, err
}

// Advise adds the next step to an error from the cluster at host.
func Advise(host string, err error) error {
	var status kerrors.APIStatus
	var network *url.Error
	switch {
	case errors.As(err, &status) && status.Status().Code == http.StatusUnauthorized:
		return fmt.Errorf("the cluster at %s refuses your credentials: log in again (%w)", host, err)
	case kerrors.IsForbidden(err):
		return fmt.Errorf("the cluster at %s denies a request: ask for this right, or use another context (%w)", host, err)
	case errors.Is(err, context.DeadlineExceeded) || (errors.As(err, &network) && network.Timeout()):
		return fmt.Errorf("the cluster at %s did not answer in time: it may be slow, or out of reach (%w)", host, err)
	case errors.As(err, &network) && !errors.Is(err, context.Canceled):
		return fmt.Errorf(
			"cannot reach the cluster at %s: check that it runs, and that the kubeconfig is right (%w)", host, err)
	}
	return err
}

// Decode returns the objects of a YAML stream, with the items of a List in its place.
func Decode(stream []byte) ([]*Object, error) {
	var objects []*Object
	documents := kyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(stream)))
	for {
		doc, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		if err != nil {
			return nil, err
		}
		if doc, err = yaml.YAMLToJSON(doc); err != nil {
			return nil, err
		}
		if string(doc) == "null" {
			continue
		}
		o := &Object{}
		if err := o.UnmarshalJSON(doc); err != nil {
			return nil, err
		}
		if o.IsList() {
			objects = append(objects, Maps(o, "items")...)
		} else {
			objects = append(objects, o)
		}
	}
}
