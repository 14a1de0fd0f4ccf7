package plane

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"

	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

func (p *Plane) etcdArgs() []string {
	client, peer := "http://"+p.etcdAddress, "http://"+p.etcdPeerAddress
	return []string{
		"--data-dir", p.dir.File("etcd"),
		"--unsafe-no-fsync",
		"--listen-client-urls", client, "--advertise-client-urls", client,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default=" + peer,
		// A lone member waits out an election before it serves.
		"--heartbeat-interval", "10", "--election-timeout", "100",
	}
}

func (p *Plane) apiServerArgs() []string {
	return []string{
		"--etcd-servers", "http://" + p.etcdAddress,
		"--bind-address", loopback, "--advertise-address", loopback, "--secure-port", port(p.apiAddress),
		"--tls-cert-file", p.dir.File("serving.crt"), "--tls-private-key-file", p.dir.File("serving.key"),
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
	}
}

func (p *Plane) controllerManagerArgs() []string {
	controllers := "namespace,garbagecollector,serviceaccount,clusterrole-aggregation"
	for _, c := range p.options.ExtraControllers {
		controllers += "," + c
	}
	return []string{
		"--kubeconfig", p.dir.File("controller-manager.kubeconfig"),
		"--leader-elect=false", "--secure-port", "0",
		"--use-service-account-credentials",
		"--controllers", controllers,
	}
}

const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived, ResponseStarted]
rules:
- {level: None, users: ["system:apiserver"]}
- {level: Metadata}
`

// writeFiles writes the keys, tokens and kubeconfigs that the arguments name.
func (p *Plane) writeFiles() error {
	crt, key, err := cert.GenerateSelfSignedCertKey(loopback, nil, nil)
	if err != nil {
		return fmt.Errorf("cannot make a serving certificate: %w", err)
	}
	saKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return fmt.Errorf("cannot make a service account key: %w", err)
	}
	p.ca = crt
	admin, manager := rand.Text(), rand.Text()
	tokens := admin + ",admin,admin,system:masters\n" + manager + ",system:kube-controller-manager,kube-controller-manager\n"

	errs := []error{
		p.writeKubeconfig(p.Kubeconfig, admin),
		p.writeKubeconfig(p.dir.File("controller-manager.kubeconfig"), manager),
	}
	for name, content := range map[string][]byte{
		"serving.crt": crt, "serving.key": key, "sa.key": saKey, "tokens.csv": []byte(tokens), "audit.yaml": []byte(auditPolicy),
	} {
		errs = append(errs, os.WriteFile(p.dir.File(name), content, 0o600))
	}
	return errors.Join(errs...)
}

func (p *Plane) writeKubeconfig(path, token string) error {
	const name = "provider-repro"
	return clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{name: {Server: "https://" + p.apiAddress, CertificateAuthorityData: p.ca}},
		AuthInfos:      map[string]*api.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*api.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, path)
}
