package xpkg

import (
	"archive/tar"
	"bytes"
	"cmp"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

const meta = `apiVersion: meta.pkg.crossplane.io/v1
kind: Provider
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// image takes each file as a pair of its name and its content, or "-> TARGET" for a link.
func image(t *testing.T, arch string, files ...string) v1.Image {
	t.Helper()
	var layer bytes.Buffer
	w := tar.NewWriter(&layer)
	for pair := range slices.Chunk(files, 2) {
		if target, isLink := strings.CutPrefix(pair[1], "-> "); isLink {
			must(t, w.WriteHeader(&tar.Header{Name: pair[0], Typeflag: tar.TypeSymlink, Linkname: target}))
			continue
		}
		must(t, w.WriteHeader(&tar.Header{Name: pair[0], Mode: 0o755, Size: int64(len(pair[1]))}))
		_, err := io.WriteString(w, pair[1])
		must(t, err)
	}
	must(t, w.Close())
	base, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: runtime.GOOS, Architecture: arch, Config: v1.Config{
		Entrypoint: []string{"provider", "--config", "/etc/rc"},
		Env:        []string{"PATH=/opt:/absent", "RC=/etc/rc", "VERSION=1.2"},
	}})
	must(t, err)
	all, err := mutate.AppendLayers(base, static.NewLayer(layer.Bytes(), types.DockerUncompressedLayer))
	must(t, err)
	return all
}

// serve returns the reference of an image in a registry on loopback. The name of its repository
// says how that misbehaves.
func serve(t *testing.T, repository string, i v1.Image) string {
	t.Helper()
	var pushed atomic.Bool
	good := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		good.ServeHTTP(reply, r)
		switch {
		case pushed.Load() && strings.Contains(r.URL.Path, "/private/"):
			reply.Code = http.StatusForbidden
		case pushed.Load() && strings.Contains(r.URL.Path, "/flaky/blobs/") && reply.Body.Len() > 2000:
			reply.Body.Truncate(reply.Body.Len() - 1100)
		}
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w)
	}))
	t.Cleanup(server.Close)
	reference, err := name.ParseReference(strings.TrimPrefix(server.URL, "http://") + "/" + repository + ":v1")
	must(t, cmp.Or(err, remote.Write(reference, i)))
	pushed.Store(true)
	return reference.String()
}

func cacheDir(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("REPRO_CACHE", dir)
	t.Setenv("DOCKER_CONFIG", dir)
	return filepath.Join(dir, "packages")
}

func TestAPackageIsUnpackedOnceAndInsideItsFolder(t *testing.T) {
	packages, outside := cacheDir(t), t.TempDir()
	source := serve(t, "good",
		image(t, runtime.GOARCH, "package.yaml", meta, "opt/provider", "-> /bin/real", "bin/real", "code",
			"etc/rc", "", "out", "-> "+outside, "a/up", "-> ../../../.."))
	unpacked := 0
	for range 2 {
		p, err := Get(t.Context(), source, func(string) { unpacked++ })
		must(t, err)
		dir := filepath.Join(packages, strings.TrimPrefix(p.Digest, "sha256:"))
		code, _ := os.ReadFile(p.Binary)
		if string(code) != "code" || len(p.CRDs) != 1 || unpacked != 1 ||
			!slices.Equal(p.Args, []string{"--config", dir + "/etc/rc"}) ||
			!slices.Equal(p.Env, []string{"PATH=" + dir + "/opt:/absent", "RC=" + dir + "/etc/rc", "VERSION=1.2"}) {
			t.Errorf("after %d unpackings it is %+v", unpacked, p)
		}
		for _, link := range []string{"out", "a/up"} {
			if target, _ := os.Readlink(filepath.Join(dir, link)); filepath.IsAbs(target) ||
				!strings.HasPrefix(filepath.Join(dir, filepath.Dir(link), target), dir) {
				t.Errorf("%s leads to %s", link, target)
			}
		}
	}
}

func TestABadPackageIsRefusedAndLeavesNothing(t *testing.T) {
	packages := cacheDir(t)
	good := image(t, runtime.GOARCH, "package.yaml", meta, "opt/provider", "code")
	notTar := filepath.Join(t.TempDir(), "a.xpkg")
	must(t, os.WriteFile(notTar, []byte("text"), 0o600))
	function := strings.Replace(meta, "Provider", "Function", 1)
	for words, source := range map[string]string{
		"has no such package":               serve(t, "good", good) + "0",
		"the registry refuses":              serve(t, "private", good),
		"break":                             serve(t, "flaky", good),
		"not an image in a tar":             notTar,
		"is for " + runtime.GOOS + "/s390x": serve(t, "good", image(t, "s390x", "package.yaml", meta)),
		"no package.yaml":                   serve(t, "good", image(t, runtime.GOARCH, "opt/provider", "code")),
		"lacks its entrypoint":              serve(t, "good", image(t, runtime.GOARCH, "package.yaml", meta)),
		"is a Function, and no":             serve(t, "good", image(t, runtime.GOARCH, "package.yaml", function)),
	} {
		_, err := Get(t.Context(), source, func(string) {})
		if err == nil || !IsPackage(source) || !strings.Contains(err.Error(), words) {
			t.Errorf("want %q, got %v", words, err)
		}
		if left, _ := filepath.Glob(packages + "/[^.]*"); len(left) > 0 {
			t.Errorf("%q has left %v", words, left)
		}
	}
}

func TestAMisspeltPathIsNoReference(t *testing.T) {
	for _, path := range []string{"bin/provider", "provider", "../a.b/c", "/a.b/c", "out.d/absent.xpkg"} {
		if IsPackage(path) {
			t.Errorf("%s would be looked for in a registry", path)
		}
	}
}
