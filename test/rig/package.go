package rig

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/crane"
	"github.com/google/go-containerregistry/pkg/registry"

	"github.com/provider-repro/provider-repro/internal/text"
)

// Package builds a provider's package with Crossplane's own CLI, and returns its file and its
// reference in a registry on loopback. Call it only where Isolated is true.
func Package(tb testing.TB, binary, meta, crds string) (file, reference string) {
	tb.Helper()
	dir := tb.TempDir()
	Must(tb, os.CopyFS(filepath.Join(dir, "root"), os.DirFS(crds)))
	Must(tb, os.WriteFile(filepath.Join(dir, "root", "crossplane.yaml"), []byte(meta), 0o600))
	file = filepath.Join(dir, "provider.xpkg")
	Shell(tb, text.Shell("go", "run", "./hack/image", binary, dir+"/image.tar")+"\n"+
		text.Shell(Tool(tb, "crossplane"), "xpkg", "build", "--package-root="+dir+"/root", "--examples-root="+dir+"/none",
			"--embed-runtime-image-tarball="+dir+"/image.tar", "--package-file="+file)).Want(0)
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	tb.Cleanup(server.Close)
	reference = strings.TrimPrefix(server.URL, "http://") + "/team/provider:v1"
	image, err := crane.Load(file)
	Must(tb, err)
	Must(tb, crane.Push(image, reference))
	return file, reference
}
