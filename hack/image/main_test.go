package main

import (
	"archive/tar"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
)

func TestTheImageIsTheDockerfiles(t *testing.T) {
	dockerfile, err := os.ReadFile("../../Dockerfile")
	if err != nil {
		t.Fatal(err)
	}
	_, stage, _ := strings.Cut(string(dockerfile), "FROM scratch\n")
	want, wantFile := v1.Config{ExposedPorts: map[string]struct{}{}}, ""
	for line := range strings.Lines(stage) {
		switch instruction, args, _ := strings.Cut(strings.TrimSpace(line), " "); instruction {
		case "COPY":
			wantFile = args[strings.LastIndex(args, " ")+1:]
		case "USER":
			want.User = args
		case "EXPOSE":
			for port := range strings.FieldsSeq(args) {
				want.ExposedPorts[port+"/tcp"] = struct{}{}
			}
		case "ENTRYPOINT":
			if err := json.Unmarshal([]byte(args), &want.Entrypoint); err != nil {
				t.Fatal(err)
			}
		default:
			t.Errorf("hack/image has nothing like %q", line)
		}
	}

	image, err := assemble([]byte("binary"), "arm64")
	if err != nil {
		t.Fatal(err)
	}
	got, err := image.ConfigFile()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got.Config); diff != "" || got.Architecture != "arm64" {
		t.Errorf("for %s: -Dockerfile +image\n%s", got.Architecture, diff)
	}
	files := mutate.Extract(image)
	defer func() { _ = files.Close() }()
	if file, err := tar.NewReader(files).Next(); err != nil || "/"+file.Name != wantFile || file.Mode != 0o755 {
		t.Errorf("want %s, runnable by anyone, got %+v: %v", wantFile, file, err)
	}
}
