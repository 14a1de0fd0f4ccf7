package plane

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/netns"
)

// CoreOptions say how to run Crossplane core.
type CoreOptions struct {
	// Repro is the binary that confines core to a network namespace.
	Repro string
	// Functions has the command line of each composition function, by name.
	Functions map[string][]string
	// Registry, if set, is a loopback address from which core may install packages. It then
	// makes Deployments for them, and Init prepares the cluster for that.
	Registry string
	Init     func(ctx context.Context, p *Plane, core string) error
}

// installCore creates core's CRDs.
func (p *Plane) installCore(ctx context.Context) error {
	crds, err := ReadCRDs(os.DirFS(p.coreFile("crds")))
	if err != nil {
		return fmt.Errorf("cannot read Crossplane's CRDs in %s: %w", p.coreFile("crds"), err)
	}
	return Create(ctx, p.Client, crds...)
}

func (p *Plane) coreFile(name string) string {
	return filepath.Join(filepath.Dir(p.core), "cluster", name)
}

// startCore returns once core answers on its webhook, and each function is registered.
func (p *Plane) startCore(ctx context.Context, o CoreOptions) error {
	free, err := FreeAddresses(ctx, 1+len(o.Functions))
	if err != nil {
		return err
	}
	p.addresses.all = append(p.addresses.all, free...)
	webhook, certs := free[0], p.dir.File(certsDir)
	confinement := netns.Confinement{
		Sockets: p.dir.Path, Reach: append([]string{p.addresses.api}, free[1:]...), Offer: []string{webhook},
	}
	core := Component{
		Name: "crossplane", Binary: p.core, Ready: p.answers(webhook),
		Args: []string{"core", "start", "--webhook-port=" + port(webhook), "--metrics-port=0", "--health-probe-port=0"},
		Env: []string{
			"KUBECONFIG=" + p.Kubeconfig, "TLS_SERVER_CERTS_DIR=" + certs,
			"TLS_CLIENT_CERTS_DIR=" + certs, "XPKG_CACHE_DIR=" + p.dir.Path,
		},
	}
	if o.Registry == "" {
		core.Args = append(core.Args, "--package-runtime=External")
		err = p.admitOnly(ctx, slices.Sorted(maps.Keys(o.Functions)))
	} else {
		confinement.Reach = append(confinement.Reach, o.Registry)
		err = o.Init(ctx, p, p.core)
	}
	if err != nil {
		return err
	}
	if reason := netns.Possible(ctx, o.Repro); reason != nil {
		p.options.progress(
			fmt.Sprintf(
				"Crossplane will listen on three ports of every network interface, "+
					"since it has no flag for an address, and this system allows no network namespace (%v)", reason))
	} else if err := confinement.Outside(p.alive); err != nil {
		return err
	} else {
		core.Binary = o.Repro
		core.Args = confinement.Args(append([]string{p.core}, core.Args...)...)
		core.Bridged = true
	}

	parts, ctx := errgroup.WithContext(ctx)
	for i, name := range slices.Sorted(maps.Keys(o.Functions)) {
		parts.Go(func() error { return p.startFunction(ctx, name, o.Functions[name], free[1+i]) })
	}
	parts.Go(func() error {
		if _, err := p.Run(ctx, core); err != nil {
			return err
		}
		return p.installUsageWebhook(ctx, webhook)
	})
	return parts.Wait()
}

// answers returns a check that a server with the plane's certificate is at an address.
func (p *Plane) answers(address string) func(context.Context) error {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(p.ca)
	return func(ctx context.Context) error {
		conn, err := (&tls.Dialer{Config: &tls.Config{RootCAs: roots}}).DialContext(ctx, "tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	}
}

func (p *Plane) installUsageWebhook(ctx context.Context, address string) error {
	stream, err := os.ReadFile(p.coreFile("webhookconfigurations/usage.yaml"))
	if err != nil {
		return err
	}
	configurations, err := kube.Decode(stream)
	if err != nil {
		return err
	}
	for _, hook := range kube.Maps(configurations[0], "webhooks") {
		if err := unstructured.SetNestedStringMap(hook.Object,
			p.webhookAt(address, kube.String(hook, "clientConfig", "service", "path")), "clientConfig"); err != nil {
			return err
		}
	}
	return Create(ctx, p.Client, configurations...)
}

// startFunction runs a function, and gives core what its package manager would have: an active
// revision with the function's address. The revision is paused, so that nothing is fetched for it.
func (p *Plane) startFunction(ctx context.Context, name string, command []string, address string) error {
	env := p.Network.Environment(p.dir.File(homeDir), nil, nil)
	if _, err := p.Run(ctx, Component{
		Name: "function-" + strings.TrimPrefix(name, "function-"), Binary: command[0],
		Args: append(slices.Clip(command[1:]), "--address="+address), Restarts: true,
		Env: append(env, "TLS_SERVER_CERTS_DIR="+p.dir.File(certsDir)), Ready: Listening(address),
		Confined: true, Published: publish(map[string]string{address: address}),
	}); err != nil {
		return err
	}
	revision := kube.Named(crossplane.FunctionRevision, "", name)
	revision.SetLabels(map[string]string{crossplane.PackageLabel: name})
	revision.SetAnnotations(map[string]string{crossplane.Paused: "true"})
	revision.Object["spec"] = map[string]any{
		"desiredState": "Active", "image": "localhost/" + name + ":local", "revision": int64(1),
	}
	if err := Create(ctx, p.Client, revision); err != nil {
		return err
	}
	status := fmt.Sprintf(`{"status":{"endpoint":"dns:///%s","capabilities":["composition"]}}`, address)
	return p.Client.Status().Patch(ctx, revision, client.RawPatch(types.MergePatchType, []byte(status)))
}

// admitOnly has the API server refuse what could never work here, with the flag that helps:
// a package, and a Composition that names another function than these.
func (p *Plane) admitOnly(ctx context.Context, functions []string) error {
	absent := fmt.Sprintf("object.spec.pipeline.map(step, step.functionRef.name).filter(name, !(name in ['%s']))",
		strings.Join(functions, "', '"))
	named := metav1.ObjectMeta{Name: "provider-repro"}
	writes := admissionv1.NamedRuleWithOperations{RuleWithOperations: admissionv1.RuleWithOperations{
		Operations: []admissionv1.OperationType{admissionv1.Create, admissionv1.Update},
		Rule: admissionv1.Rule{
			APIGroups: []string{crossplane.Provider.Group, crossplane.Definition.Group}, APIVersions: []string{"*"},
			Resources: []string{"providers", "configurations", "functions", "compositions"},
		},
	}}
	policy := &admissionv1.ValidatingAdmissionPolicy{ObjectMeta: named, Spec: admissionv1.ValidatingAdmissionPolicySpec{
		MatchConstraints: &admissionv1.MatchResources{ResourceRules: []admissionv1.NamedRuleWithOperations{writes}},
		Validations: []admissionv1.Validation{{
			Expression: "object.kind == 'Composition'",
			Message: "repro's control plane installs no package: " +
				"run a provider's binary with --provider, and a function's with --function NAME=PATH",
		}, {
			Expression: "!has(object.spec.pipeline) || " + absent + ".size() == 0",
			MessageExpression: "'no function of that name runs here: start repro with --function ' + " + absent +
				"[0] + '=PATH, where PATH is its binary'",
		}},
	}}
	if err := p.Client.Create(ctx, policy); err != nil {
		return err
	}
	return p.Client.Create(ctx,
		&admissionv1.ValidatingAdmissionPolicyBinding{ObjectMeta: named,
			Spec: admissionv1.ValidatingAdmissionPolicyBindingSpec{
				PolicyName: named.Name, ValidationActions: []admissionv1.ValidationAction{admissionv1.Deny},
			}})
}
