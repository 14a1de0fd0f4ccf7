package plane

import (
	"context"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// These three get none of our environment: etcd reads ETCD_* variables, and all read proxy settings.

// etcd has each Secret, and any user of this machine could connect to a port. So it listens on sockets in the
// plane's folder, which only its owner can enter. etcd wants their names in the form HOST:PORT.
const (
	etcdSocket     = "etcd-client:0"
	etcdPeerSocket = "etcd-peer:0"
)

func (p *Plane) etcd() Component {
	const client, peer = "unix://" + etcdSocket, "unix://" + etcdPeerSocket
	ready := func(context.Context) error {
		_, err := os.Stat(p.dir.File(etcdSocket))
		return err
	}
	return Component{Name: "etcd", Binary: p.binaries["etcd"], InFolder: true, Ready: ready, Args: []string{
		"--data-dir", p.dir.File("etcd"),
		"--unsafe-no-fsync",
		"--listen-client-urls", client, "--advertise-client-urls", client,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default=" + peer,
		// A lone member waits out an election before it serves.
		"--heartbeat-interval", "10", "--election-timeout", "100",
	}}
}

func (p *Plane) apiServer() Component {
	ready := func(ctx context.Context) error {
		api, err := discovery.NewDiscoveryClientForConfig(p.Config)
		if err != nil {
			return err
		}
		return api.RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error()
	}
	// Its start is most of a plane's cost, and a quarter of that is garbage collection.
	env := []string{"GOGC=250"}
	binary := p.binaries["kube-apiserver"]
	return Component{Name: "kube-apiserver", Binary: binary, InFolder: true, Ready: ready, Env: env, Args: []string{
		"--etcd-servers", "unix://" + etcdSocket,
		"--bind-address", loopback, "--advertise-address", loopback, "--secure-port", port(p.addresses.api),
		"--tls-cert-file", p.dir.File(certFile), "--tls-private-key-file", p.dir.File(keyFile),
		"--token-auth-file", p.dir.File("tokens.csv"),
		"--authorization-mode", "RBAC",
		"--service-account-issuer", "https://kubernetes.default.svc",
		"--service-account-key-file", p.dir.File("sa.key"), "--service-account-signing-key-file", p.dir.File("sa.key"),
		"--service-cluster-ip-range", "10.0.0.0/24",
		"--endpoint-reconciler-type", "none",
		// Go to a Service's endpoints, never to its cluster IP: nothing routes
		// that here, and it may be a host on the user's network.
		"--enable-aggregator-routing",
		"--audit-policy-file", p.dir.File("audit.yaml"), "--audit-log-path", p.dir.File(auditLog),
		"--audit-log-maxsize", "2000", "--audit-log-maxbackup", "1",
	}}
}

func (p *Plane) controllerManager() Component {
	const controllers = "namespace,garbagecollector,serviceaccount,clusterrole-aggregation"
	// The controllers start together, and one of them makes this account.
	ready := func(ctx context.Context) error {
		return p.Client.Get(ctx, client.ObjectKey{Namespace: "default", Name: "default"}, &corev1.ServiceAccount{})
	}
	args := []string{
		"--kubeconfig", p.dir.File("controller-manager.kubeconfig"),
		"--leader-elect=false", "--secure-port", "0",
		"--use-service-account-credentials",
		"--controllers", controllers,
	}
	if p.options.Busy {
		args = append(args, "--kube-api-qps=200", "--kube-api-burst=400")
	}
	const name = "kube-controller-manager"
	return Component{Name: name, Binary: p.binaries[name], Prepare: p.install, Ready: ready, Args: args}
}
