package plane

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
)

// One certificate for the loopback address serves every component, under the file
// names that Crossplane's processes look for.
const (
	certsDir = "tls"
	certFile = certsDir + "/tls.crt"
	keyFile  = certsDir + "/tls.key"
	caFile   = certsDir + "/ca.crt"
)

// homeDir stands in for the user's home.
const homeDir = "home"

// The start of a provider's watch is how the plane knows that it runs.
const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
- {level: None, users: ["system:apiserver"]}
- {level: Metadata, users: ["` + ProviderUser + `"], verbs: [watch], omitStages: [ResponseComplete]}
- {level: Metadata, omitStages: [ResponseStarted]}
`

// writeFiles writes the keys, tokens and kubeconfigs that the components' arguments name.
func (p *Plane) writeFiles() error {
	crt, key, err := selfSigned()
	if err != nil {
		return fmt.Errorf("cannot make a serving certificate: %w", err)
	}
	saKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return fmt.Errorf("cannot make a service account key: %w", err)
	}
	p.ca = crt
	admin, manager := rand.Text(), rand.Text()
	tokens := admin + ",admin,admin,system:masters\n" + manager +
		",system:kube-controller-manager,kube-controller-manager\n"

	errs := []error{
		os.Mkdir(p.dir.File(certsDir), 0o700),
		os.Mkdir(p.dir.File(homeDir), 0o700),
		p.writeKubeconfig(p.Kubeconfig, p.addresses.api, admin),
		p.writeKubeconfig(p.dir.File("controller-manager.kubeconfig"), p.addresses.api, manager),
	}
	for name, content := range map[string][]byte{
		certFile: crt, caFile: crt, keyFile: key, "sa.key": saKey,
		"tokens.csv": []byte(tokens), "audit.yaml": []byte(auditPolicy),
	} {
		errs = append(errs, os.WriteFile(p.dir.File(name), content, 0o600))
	}
	return errors.Join(errs...)
}

// selfSigned returns a certificate for servers and for clients. The one that client-go
// makes is for servers alone.
func selfSigned() (crt, key []byte, err error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: "provider-repro"}, IPAddresses: []net.IP{net.ParseIP(loopback)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageDigitalSignature | x509.KeyUsageCertSign,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	if err != nil {
		return nil, nil, err
	}
	if crt, err = cert.EncodeCertificates(&x509.Certificate{Raw: der}); err != nil {
		return nil, nil, err
	}
	key, err = keyutil.MarshalPrivateKeyToPEM(private)
	return crt, key, err
}

func (p *Plane) writeKubeconfig(path, address, token string) error {
	const name = "provider-repro"
	return clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{name: {Server: "https://" + address, CertificateAuthorityData: p.ca}},
		AuthInfos:      map[string]*api.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*api.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, path)
}

// accountKubeconfig writes a kubeconfig for a service account, and returns its path.
func (p *Plane) accountKubeconfig(ctx context.Context, address, namespace, name string) (string, error) {
	const year = 365 * 24 * 60 * 60
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(year))}}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	if err := p.Client.SubResource("token").Create(ctx, account, request); err != nil {
		return "", fmt.Errorf("cannot get a token for service account %s: %w", name, err)
	}
	path := p.dir.File(namespace + "." + name + ".kubeconfig")
	return path, p.writeKubeconfig(path, address, request.Status.Token)
}
