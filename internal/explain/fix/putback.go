package fix

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/provider-repro/provider-repro/internal/explain/graph"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// The actions that put back, from the user's own files, what is gone. Each can be taken again and again.

// putBackLabel marks what a remedy has put back, so that a reopening does not take it for a newcomer.
const putBackLabel = "repro.crossplane.io/put-back"

// createIfAbsent leaves an object that exists as it is.
func (c *cluster) createIfAbsent(ctx context.Context, k graph.Kind, o *kube.Object) error {
	k.Version = o.GroupVersionKind().Version
	_, err := c.metadataOf(k, o.GetNamespace()).Get(ctx, o.GetName(), metav1.GetOptions{})
	if err == nil {
		return nil
	}
	labels := map[string]string{putBackLabel: "true"}
	for key, value := range o.GetLabels() {
		labels[key] = value
	}
	o.SetLabels(labels)
	// A manifest from a backup has these of the object that is gone.
	o.SetResourceVersion("")
	o.SetUID("")
	o.SetOwnerReferences(nil)
	_, err = c.objects.Resource(resourceOf(k)).Namespace(o.GetNamespace()).Create(ctx, o, metav1.CreateOptions{})
	if err != nil && !kerrors.IsAlreadyExists(err) {
		return fmt.Errorf("cannot create %s: %w", kube.KeyOf(o), err)
	}
	return nil
}

// A SecretFile has the value of one key of a Secret. With no key, it is a folder with one file for each key.
type SecretFile struct {
	Key  string
	Path *Input
}

// PutBackSecret creates a Secret, unless it exists.
type PutBackSecret struct {
	Secret kube.Key
	Files  []SecretFile
}

func (p PutBackSecret) describe() description {
	d := description{what: "Create " + p.Secret.String()}
	for _, file := range p.Files {
		d.inputs = append(d.inputs, file.Path)
		if file.Key != "" {
			d.what += fmt.Sprintf(", with the key %q", file.Key)
		}
	}
	return d
}

func (p PutBackSecret) check(_ context.Context, c *cluster) error {
	_, err := p.manifest(c)
	return err
}

func (p PutBackSecret) apply(ctx context.Context, c *cluster) error {
	secret, err := p.manifest(c)
	if err != nil {
		return err
	}
	return c.createIfAbsent(ctx, graph.Secrets, secret)
}

func (p PutBackSecret) manifest(c *cluster) (*kube.Object, error) {
	data := map[string]any{}
	for _, file := range p.Files {
		paths, err := file.paths(c)
		if err != nil {
			return nil, err
		}
		for key, path := range paths {
			if problems := validation.IsConfigMapKey(key); len(problems) > 0 {
				return nil, fmt.Errorf("%q is not a valid key name: %s", key, problems[0])
			}
			value, err := c.readOnce(path)
			if err != nil {
				return nil, fmt.Errorf("cannot read $%s: %w", file.Path, err)
			}
			data[key] = base64.StdEncoding.EncodeToString(value)
		}
	}
	secret := kube.Named(kube.Secret, p.Secret.Namespace, p.Secret.Name)
	secret.Object["data"] = data
	return secret, nil
}

// paths returns a file for each key.
func (f SecretFile) paths(c *cluster) (map[string]string, error) {
	path, err := c.value(f.Path)
	if err != nil || f.Key != "" {
		return map[string]string{f.Key: path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the folder $%s: %w", f.Path, err)
	}
	paths := map[string]string{}
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), "..") { // A mounted Secret has such entries.
			paths[entry.Name()] = filepath.Join(path, entry.Name())
		}
	}
	return paths, nil
}

// readOnce remembers a file, since it can be a pipe, as with <(command).
func (c *cluster) readOnce(path string) ([]byte, error) {
	if content, known := c.files[path]; known {
		return content, nil
	}
	content, err := os.ReadFile(path)
	if err == nil {
		c.files[path] = content
	}
	return content, err
}

// PutBackConfig creates a config and its Secrets from a file, or else points its users at another config.
type PutBackConfig struct {
	Config kube.Key
	Kind   graph.Kind
	File   *Input
	Users  []*graph.Node
	// Other names a config of the kind OtherKind. It is nil if the provider has no such kind.
	Other     *Input
	OtherKind graph.Kind
}

func (p PutBackConfig) describe() description {
	d := description{what: "Create " + p.Config.String(), inputs: []*Input{p.File}}
	if p.Other != nil {
		d.what += ", or point its users at a " + p.OtherKind.Name
		d.objects, d.inputs = p.Users, append(d.inputs, p.Other)
	}
	return d
}

// other returns the name of the config that the user has chosen in place of a file, or "".
func (p PutBackConfig) other(c *cluster) string {
	if p.Other == nil || c.Getenv(p.File.String()) != "" {
		return ""
	}
	return c.Getenv(p.Other.String())
}

func (p PutBackConfig) check(ctx context.Context, c *cluster) error {
	if name := p.other(c); name != "" {
		_, err := c.metadataOf(p.OtherKind, "").Get(ctx, name, metav1.GetOptions{})
		return err
	}
	_, err := p.manifests(c)
	return err
}

func (p PutBackConfig) apply(ctx context.Context, c *cluster) error {
	if name := p.other(c); name != "" {
		repoint := Patch{Objects: p.Users}
		repoint.Fields.Spec.ProviderConfigRef = map[string]string{"kind": p.OtherKind.Name, "name": name}
		return repoint.apply(ctx, c)
	}
	objects, err := p.manifests(c)
	if err != nil {
		return err
	}
	for _, o := range objects {
		kind := p.Kind
		if o.GroupVersionKind() == kube.Secret {
			kind = graph.Secrets
		}
		if err := c.createIfAbsent(ctx, kind, o); err != nil {
			return err
		}
	}
	return nil
}

// manifests refuses a file with any other object in it. A managed resource there would be created again.
func (p PutBackConfig) manifests(c *cluster) (objects []*kube.Object, err error) {
	path, err := c.value(p.File)
	if err != nil {
		return nil, err
	}
	content, err := c.readOnce(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read $%s: %w", p.File, err)
	}
	all, err := kube.Decode(content)
	if err != nil {
		// The decoder's error can quote the file, which may hold a Secret.
		return nil, fmt.Errorf("$%s, %s, is not YAML or JSON in which each object has a kind", p.File, path)
	}
	wrong := fmt.Errorf("$%s must hold %s, and besides it only Secrets and its namespace", p.File, p.Config)
	found := false
	for _, o := range all {
		namespace := cmp.Or(o.GetNamespace(), p.Config.Namespace)
		switch {
		case o.GroupVersionKind() == kube.Namespace && o.GetName() == p.Config.Namespace:
			continue
		case o.GroupVersionKind() == kube.Secret:
			o.SetNamespace(cmp.Or(namespace, metav1.NamespaceDefault))
		case o.GroupVersionKind().GroupKind() == p.Config.GroupKind() && p.Kind.Key(namespace, o.GetName()) == p.Config:
			o.SetNamespace(p.Config.Namespace)
			found = true
		default:
			return nil, wrong
		}
		objects = append(objects, o)
	}
	if !found {
		return nil, wrong
	}
	return objects, nil
}
