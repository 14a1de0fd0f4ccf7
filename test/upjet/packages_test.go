//go:build upjet

package upjet

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
	"github.com/provider-repro/provider-repro/internal/lab/relink"
	"github.com/provider-repro/provider-repro/test/rig"
)

const terraformrc = `provider_installation {
  filesystem_mirror {
    path    = "/terraform/provider-mirror"
    include = ["*/*"]
  }
  direct {
    exclude = ["*/*"]
  }
}`

// packageOf builds one program of a checkout, and returns its package with the CRDs whose groups start so.
// Its image has the paths and the variables that the Dockerfile of upjet's template gives one.
func packageOf(t *testing.T, checkout, program, groups, meta string) v1.Image {
	t.Helper()
	binary, err := relink.Foreign(t.Context(), checkout, "./"+filepath.Join("cmd/provider", program), func(string) {})
	rig.Must(t, err)
	tools := filepath.Join(rig.Tool(t, "terraform-vault"), "../..")
	plugin := "registry.terraform.io/hashicorp/vault/5.9.0/linux_" + runtime.GOARCH + "/terraform-provider-vault_v5.9.0"

	var layer bytes.Buffer
	packed, err := gzip.NewWriterLevel(&layer, gzip.NoCompression)
	rig.Must(t, err)
	archive := tar.NewWriter(packed)
	for name, content := range map[string]string{
		"package.yaml":                        meta + crdsOf(t, checkout, groups),
		"usr/local/bin/provider":              rig.Read(t, binary),
		"usr/local/bin/terraform":             rig.Read(t, tools+"/bin/terraform"),
		"terraform/.terraformrc":              terraformrc,
		"terraform/provider-mirror/" + plugin: rig.Read(t, tools+"/plugins/"+plugin),
	} {
		rig.Must(t, archive.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(content))}))
		_, err := archive.Write([]byte(content))
		rig.Must(t, err)
	}
	rig.Must(t, archive.Close())
	config := v1.Config{
		Entrypoint: []string{"provider"},
		Env: []string{
			"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "TF_CLI_CONFIG_FILE=/terraform/.terraformrc",
			"TERRAFORM_VERSION=1.5.7", "TERRAFORM_PROVIDER_SOURCE=hashicorp/vault", "TERRAFORM_PROVIDER_VERSION=5.9.0",
		},
	}
	base, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: runtime.GOARCH, Config: config})
	rig.Must(t, err)
	rig.Must(t, packed.Close())
	image, err := mutate.AppendLayers(base, static.NewLayer(layer.Bytes(), types.DockerLayer))
	rig.Must(t, err)
	return image
}

// crdsOf returns more documents for a package.yaml, with the patch that kustomize would apply.
func crdsOf(t *testing.T, checkout, groups string) (stream string) {
	t.Helper()
	crds, err := plane.ReadCRDs(os.DirFS(checkout + "/package/crds"))
	rig.Must(t, err)
	patch := rig.Decode(t, rig.Read(t, checkout+"/package/kustomize/webhook.yaml"))[0]
	for _, crd := range crds {
		if !strings.HasPrefix(crossplane.KindOf(crd).Group, groups) {
			continue
		}
		if len(crossplane.Versions(crd, "")) > 1 {
			kube.FieldsAt(crd, "spec")["conversion"] = kube.FieldsAt(patch, "spec", "conversion")
		}
		document, err := yaml.Marshal(crd.Object)
		rig.Must(t, err)
		stream += "\n---\n" + string(document)
	}
	return stream
}

func metaOf(name, dependsOn string) string {
	return "apiVersion: meta.pkg.crossplane.io/v1\nkind: Provider\nmetadata: {name: " + name + "}\n" +
		"spec: {dependsOn: [" + dependsOn + "]}"
}

func saved(t *testing.T, image v1.Image) (file string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "provider.xpkg")
	rig.Must(t, crane.Save(image, "provider", file))
	return file
}
