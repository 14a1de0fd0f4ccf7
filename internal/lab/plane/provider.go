package plane

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/audit"
	"github.com/provider-repro/provider-repro/internal/lab/confine"
	"github.com/provider-repro/provider-repro/internal/lab/proxy"
)

// Any provider runs under this service account, and a ClusterRole of the same name.
const (
	ProviderAccount = "provider-repro"
	ProviderUser    = "system:serviceaccount:" + crossplane.Namespace + ":" + ProviderAccount
)

// KubeconfigSecret names the Secret by which a provider can take the control plane as its cloud.
const KubeconfigSecret = "kubeconfig"

// ProviderOptions say which provider to run, and how.
type ProviderOptions struct {
	Binary string
	// CRDs include those of its Siblings. Webhooks are its own admission webhook configurations.
	CRDs, Webhooks []*kube.Object
	Siblings       []Sibling
	// Command are the arguments, and Env is the environment, that its image gives it.
	Command, Env []string
	// GivenEnv are the variables that the user passes to it, as NAME=VALUE.
	GivenEnv []string
	// Defaults are flags, as --name=value, that it gets if its --help lists them.
	Defaults []string
	// Args replace the defaults of the same name.
	Args []string
	// Proxied puts a proxy between the provider and the API server.
	Proxied bool
}

// A Provider is a running provider. It is started again whenever it exits.
type Provider struct {
	*Running
	providerLog
	kubeconfig string
	siblingsMu sync.Mutex
	siblings   []*Running
	// Args are all that it was first given.
	Args []string
	// Metrics is the address of its metrics server, or empty if it has no flag for that.
	Metrics string
	// Proxy is nil unless the options asked for one.
	Proxy *proxy.Proxy
	// Changes is nil unless the provider was told to keep a change log.
	Changes *ChangeLog
}

// arguments returns the provider's whole command line.
func (p *Plane) arguments(ctx context.Context, o member) []string {
	if o.Binary == "" {
		return nil
	}
	return mergeArguments(p.help(ctx, o.ProviderOptions), append([]string{
		"--metrics-bind-address=" + o.at.metrics,
		"--health-probe-bind-address=" + o.at.health,
		"--health-probe-bind-addr=" + o.at.health,
		"--webhook-port=" + port(o.at.webhook),
		"--changelogs-socket-path=" + p.dir.File(changeLogSocket),
	}, o.Defaults...), o.Args)
}

// help returns what the provider prints for --help. That runs its code, so it is confined as at its start.
// A provider that cannot even print its help fails again when it is started, and that error quotes its log.
func (p *Plane) help(ctx context.Context, o ProviderOptions) string {
	const name = "provider-help"
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	probe, err := p.startProcess(ctx, Component{
		Name: name, Binary: o.Binary, Args: append(slices.Clip(o.Command), "--help"), Confined: true,
		Env: p.Network.Environment(p.dir.File(homeDir), o.Env, o.GivenEnv),
	})
	if err != nil {
		return ""
	}
	select {
	case <-probe.Done():
	case <-ctx.Done():
		probe.Kill()
	}
	help, _ := os.ReadFile(p.Log(name))
	_ = os.Remove(p.Log(name)) // Another version's help must not be added to this one.
	return string(help)
}

func mergeArguments(help string, defaults, args []string) []string {
	defaults = slices.DeleteFunc(defaults, func(flag string) bool {
		name, _, _ := strings.Cut(flag, "=")
		_, given := FlagValue(args, name)
		return given || !regexp.MustCompile(`--(\[no-\])?`+regexp.QuoteMeta(name[2:])+`([= \n]|$)`).MatchString(help)
	})
	return append(defaults, args...)
}

// FlagValue finds --name=value, --name value, --name or --no-name among args.
func FlagValue(args []string, name string) (value string, given bool) {
	for i, arg := range args {
		switch flag, value, hasValue := strings.Cut(arg, "="); {
		case flag == "--no-"+strings.TrimPrefix(name, "--"):
			return "false", true
		case flag != name:
		case !hasValue && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-"):
			return args[i+1], true
		default:
			return value, true
		}
	}
	return "", false
}

func convertsByWebhook(crd *kube.Object) bool {
	return kube.String(crd, "spec", "conversion", "strategy") == "Webhook"
}

// boundWebhook returns the address at which a provider with these arguments serves its webhook, as it sees that.
func boundWebhook(args []string) string {
	port, _ := FlagValue(args, "--webhook-port")
	return loopback + ":" + cmp.Or(port, "9443") // That is the default of controller-runtime.
}

// webhookAddress returns where the API server finds that webhook.
func (m member) webhookAddress(args []string) string {
	if confine.NamespaceError() == nil {
		return m.at.webhook
	}
	return boundWebhook(args)
}

// metricsAddress returns where the user finds the metrics of a provider with these arguments. From a
// namespace that is the port which they name, on loopback, unless another program has it.
func (p *Plane) metricsAddress(ctx context.Context, args []string) string {
	bound, _ := FlagValue(args, "--metrics-bind-address")
	if confine.NamespaceError() != nil || portNumber(bound) == 0 {
		return bound
	}
	if same := fmt.Sprint(loopback, ":", portNumber(bound)); isFree(ctx, same) {
		return same
	}
	return p.addresses.providers[0].metrics
}

// crdsOf returns a provider's CRDs, with their conversion webhook where it will listen.
func (p *Plane) crdsOf(ctx context.Context, o ProviderOptions) ([]*kube.Object, error) {
	var crds []*kube.Object
	for _, m := range p.members(o) {
		own, err := p.crdsOfMember(ctx, m)
		if err != nil {
			return nil, err
		}
		crds = append(crds, own...)
	}
	return crds, nil
}

func (p *Plane) crdsOfMember(ctx context.Context, o member) ([]*kube.Object, error) {
	var crds []*kube.Object
	var webhook string
	if slices.ContainsFunc(o.CRDs, convertsByWebhook) {
		webhook = o.webhookAddress(p.arguments(ctx, o))
	}
	for _, crd := range o.CRDs {
		crd = crd.DeepCopy()
		crds = append(crds, crd)
		if !convertsByWebhook(crd) {
			continue
		}
		if err := unstructured.SetNestedStringMap(crd.Object, p.webhookAt(webhook, "/convert"),
			"spec", "conversion", "webhook", "clientConfig"); err != nil {
			return nil, err
		}
	}
	return crds, nil
}

// InstallProvider does what Crossplane does for a provider package, short of running
// it: the CRDs, their conversion webhook, a service account, and its rights.
func (p *Plane) InstallProvider(ctx context.Context, o ProviderOptions) error {
	crds, err := p.crdsOf(ctx, o)
	if err != nil {
		return err
	}
	if err := Create(ctx, p.Client, crds...); err != nil {
		return err
	}
	if err := p.installWebhooks(ctx, o); err != nil {
		return err
	}
	admin, err := os.ReadFile(p.Kubeconfig)
	if err != nil {
		return err
	}
	named := metav1.ObjectMeta{Name: ProviderAccount}
	for _, object := range []client.Object{
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: crossplane.Namespace}},
		&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: crossplane.Namespace, Name: ProviderAccount}},
		// For a provider whose cloud is a cluster.
		&corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: crossplane.Namespace, Name: KubeconfigSecret},
			Data:       map[string][]byte{"kubeconfig": admin},
		},
		&rbacv1.ClusterRole{ObjectMeta: named, Rules: ProviderRules(o.CRDs)},
		&rbacv1.ClusterRoleBinding{
			ObjectMeta: named,
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: ProviderAccount},
			Subjects:   []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: crossplane.Namespace, Name: ProviderAccount}},
		},
	} {
		if err := p.Client.Create(ctx, object); client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("cannot set up the provider's account: %w", err)
		}
	}
	return nil
}

func (p *Plane) webhookAt(address, path string) map[string]string {
	return map[string]string{"url": "https://" + address + path, "caBundle": base64.StdEncoding.EncodeToString(p.ca)}
}

// ProviderRules returns the rights that Crossplane's RBAC manager gives a provider
// with these CRDs and safe-start. The package test compares the two.
func ProviderRules(crds []*kube.Object) []rbacv1.PolicyRule {
	rules := []rbacv1.PolicyRule{
		{APIGroups: []string{"", "coordination.k8s.io"}, Resources: []string{
			"secrets", "configmaps", "events", "leases",
		}, Verbs: []string{"*"}},
		{APIGroups: []string{kube.CRD.Group}, Resources: []string{
			"customresourcedefinitions",
		}, Verbs: []string{"get", "list", "watch"}},
	}
	for _, crd := range crds {
		groups, plural := []string{kube.String(crd, "spec", "group")}, kube.String(crd, "spec", "names", "plural")
		rules = append(rules, rbacv1.PolicyRule{
			APIGroups: groups, Resources: []string{plural, plural + "/status"},
			Verbs: []string{"get", "list", "watch", "update", "patch", "create"},
		},
			rbacv1.PolicyRule{APIGroups: groups, Resources: []string{"*/finalizers"}, Verbs: []string{"update"}})
	}
	return rules
}

// StartProvider runs a provider that has been installed. It returns once the provider
// watches one of its kinds.
func (p *Plane) StartProvider(ctx context.Context, o ProviderOptions) error {
	first := p.members(o)[0]
	provider := &Provider{Args: p.arguments(ctx, first), providerLog: providerLog{path: p.Log("provider")}}
	address := p.addresses.api
	provider.Metrics = p.metricsAddress(ctx, provider.Args)
	socket, _ := FlagValue(provider.Args, "--changelogs-socket-path")
	if socket == p.dir.File(changeLogSocket) && slices.Contains(provider.Args, "--enable-changelogs") {
		var err error
		if provider.Changes, err = p.serveChangeLog(ctx, socket); err != nil {
			return err
		}
	}
	if o.Proxied {
		certificate, err := tls.LoadX509KeyPair(p.dir.File(certFile), p.dir.File(keyFile))
		if err != nil {
			return err
		}
		if provider.Proxy, err = proxy.Start(ctx, p.Config, certificate); err != nil {
			return err
		}
		p.onStop(provider.Proxy.Close)
		address = provider.Proxy.Address
	}
	var err error
	if provider.kubeconfig, err = p.accountKubeconfig(ctx, address, crossplane.Namespace, ProviderAccount); err != nil {
		return err
	}
	provider.Running, err = p.Run(ctx, p.providerComponent(first, provider.Args, provider.kubeconfig, provider.Metrics))
	if err == nil {
		err = p.startSiblings(ctx, o, provider)
	}
	if err != nil {
		if taken := takenPort(err); taken != "" && !p.addresses.includes(taken) {
			return fmt.Errorf(
				"the provider binds the fixed port %s, which another program has: stop that one, "+
					"or move the port with a flag of the provider's.\n%w", taken, err)
		}
		return err
	}
	p.Provider = provider
	return nil
}

// OwnVariables are those that the plane sets for a provider, whatever the user passes.
var OwnVariables = []string{"KUBECONFIG", "POD_NAMESPACE", "TLS_SERVER_CERTS_DIR", "WEBHOOK_TLS_CERT_DIR", "TMPDIR"}

func (p *Plane) providerComponent(o member, args []string, kubeconfig, metrics string) Component {
	var watching atomic.Bool
	since, names := time.Now(), map[string]bool{}
	for _, crd := range o.CRDs {
		names[crd.GetName()] = true
	}
	boundMetrics, _ := FlagValue(args, "--metrics-bind-address")
	return Component{
		Name: o.name, log: "provider", Binary: o.Binary, Args: slices.Concat(o.Command, args), Restarts: true,
		Confined: true,
		Published: publish(map[string]string{
			boundWebhook(args): o.at.webhook,
			boundMetrics:       cmp.Or(metrics, o.at.metrics),
		}),
		Env: slices.Concat(p.Network.Environment(p.dir.File(homeDir), o.Env, o.GivenEnv), []string{
			"KUBECONFIG=" + kubeconfig, "POD_NAMESPACE=" + crossplane.Namespace,
			"TLS_SERVER_CERTS_DIR=" + p.dir.File(certsDir), "WEBHOOK_TLS_CERT_DIR=" + p.dir.File(certsDir),
		}),
		Ready: func(ctx context.Context) error {
			if slices.ContainsFunc(o.CRDs, convertsByWebhook) || len(o.Webhooks) > 0 {
				if err := Listening(o.webhookAddress(args))(ctx); err != nil {
					return fmt.Errorf("its webhook does not listen: %w", err)
				}
			}
			if watching.Load() { // After a restart, only the webhook is awaited.
				return nil
			}
			watches, err := p.Audit.Matching(func(q audit.Request) bool {
				return q.Verb == "watch" && q.User.Name == ProviderUser && q.Received.After(since) &&
					names[q.Object.Resource+"."+q.Object.Group]
			})
			if err == nil && len(watches) == 0 {
				return errors.New("it watches none of the kinds in its CRDs")
			}
			watching.Store(err == nil)
			return err
		},
	}
}
