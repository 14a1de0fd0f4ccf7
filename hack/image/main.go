// Command image writes the provider's runtime image as a tarball, with no Docker
// engine. A test holds it to the Dockerfile.
package main

import (
	"archive/tar"
	"bytes"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

var config = v1.Config{
	Entrypoint:   []string{"/provider"},
	User:         "65532:65532",
	ExposedPorts: map[string]struct{}{"8080/tcp": {}, "9443/tcp": {}},
}

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: image PROVIDER-BINARY TARBALL")
		os.Exit(2)
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func write(binary, path string) error {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return err
	}
	built := map[string]string{}
	for _, s := range info.Settings {
		built[s.Key] = s.Value
	}
	if built["GOOS"] != "linux" || built["CGO_ENABLED"] != "0" {
		return fmt.Errorf("%s must be built with GOOS=linux and CGO_ENABLED=0, since the image holds nothing else", binary)
	}
	content, err := os.ReadFile(binary)
	if err != nil {
		return err
	}
	image, err := assemble(content, built["GOARCH"])
	if err != nil {
		return err
	}
	return tarball.WriteToFile(path, name.MustParseReference("provider-repro:latest"), image)
}

func assemble(binary []byte, arch string) (v1.Image, error) {
	var files bytes.Buffer
	w := tar.NewWriter(&files)
	if err := w.WriteHeader(&tar.Header{Name: "provider", Mode: 0o755, Size: int64(len(binary))}); err != nil {
		return nil, err
	}
	_, err := w.Write(binary)
	if err := errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(files.Bytes())), nil
	}, tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	base, err := mutate.ConfigFile(empty.Image,
		&v1.ConfigFile{OS: "linux", Architecture: arch, Config: config, RootFS: v1.RootFS{Type: "layers"}})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(base, layer)
}
