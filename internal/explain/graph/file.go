package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	kjson "k8s.io/apimachinery/pkg/util/json"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Saved is the file that --save writes.
type Saved struct {
	APIVersion string `json:"apiVersion" secret:"no"`
	Kind       string `json:"kind" secret:"no"`
	Cluster    string `json:"cluster"`
	// Focus is the question that it was read for.
	Focus    Focus    `json:"focus" secret:"no"`
	Snapshot Snapshot `json:"snapshot"`
}

// The API version and the kind of that file.
const (
	SavedVersion = "repro.crossplane.io/v1alpha1"
	SavedKind    = "ClusterSnapshot"
)

// MostBytes is the limit of all the input of --from.
const MostBytes = 256 << 20

var errTooLarge = fmt.Errorf("the input is larger than the limit of %d MiB: dump one namespace, or fewer kinds",
	MostBytes>>20)

// Load reads a saved file, or what kubectl printed. A path is a file, a folder, or - for standard input.
func Load(paths []string, stdin io.Reader) (saved Saved, err error) {
	files, err := filesIn(paths)
	if err != nil {
		return saved, err
	}
	var objects []*kube.Object
	for _, path := range files {
		own, err := readFile(path, stdin, &saved)
		if err != nil {
			return saved, fmt.Errorf("cannot read %s: %w", path, err)
		}
		objects = append(objects, own...)
	}
	switch {
	case saved.Kind != "" && len(files) > 1:
		return saved, errors.New("a file of --save holds one moment of a cluster, so give it to --from alone")
	case saved.Kind != "":
		return saved, nil
	case len(objects) == 0:
		return saved,
			errors.New("the input of --from holds no object: give it what `kubectl get -o yaml` or `-o json` has printed")
	}
	return Saved{Snapshot: snapshotOf(objects)}, nil
}

func filesIn(paths []string) (files []string, err error) {
	var size int64
	for _, root := range paths {
		if root == "-" {
			files = append(files, root)
			continue
		}
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // It may be a link to a folder.
		}
		if err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() ||
				path != root && !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path))) {
				return err
			}
			info, err := os.Stat(path)
			if err != nil {
				return err
			}
			if files, size = append(files, path), size+info.Size(); size > MostBytes {
				return errTooLarge
			}
			return nil
		}); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// readFile returns a dump's objects, or fills in saved.
func readFile(path string, in io.Reader, saved *Saved) (objects []*kube.Object, err error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	content, err := io.ReadAll(transform.NewReader(io.LimitReader(in, 2*MostBytes+3), unicode.BOMOverride(transform.Nop)))
	if len(content) > MostBytes {
		return nil, errTooLarge
	}
	for decoder, n := kyaml.NewYAMLOrJSONDecoder(separated(content), 4096), 1; err == nil; n++ {
		var document json.RawMessage
		if err = decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects, nil
		}
		o := &kube.Object{}
		if err != nil || len(document) == 0 || string(document) == "null" {
			continue
		}
		if kjson.Unmarshal(document, &o.Object) != nil || o.GetKind() == "" {
			return nil, fmt.Errorf("its document %d is no Kubernetes object: it needs `kubectl get` with -o yaml or -o json", n)
		}
		switch {
		case o.GetKind() == SavedKind && o.GetAPIVersion() != SavedVersion:
			return nil, fmt.Errorf("its version is %q, and this repro reads %s", o.GetAPIVersion(), SavedVersion)
		case o.GetKind() == SavedKind:
			err = json.Unmarshal(document, saved)
		case o.IsList():
			for _, item := range kube.Maps(o, "items") {
				if item.GetKind() == "" { // The API server's own lists say it only once.
					item.SetAPIVersion(o.GetAPIVersion())
					item.SetKind(strings.TrimSuffix(o.GetKind(), "List"))
				}
				objects = append(objects, item)
			}
		default:
			objects = append(objects, o)
		}
	}
	return nil, err
}

// separated puts --- between outputs of `kubectl get -o yaml` that have been appended to one file.
// Else only the last would be read.
func separated(content []byte) io.Reader {
	var all bytes.Buffer
	inDocument := false
	for line := range bytes.Lines(content) {
		starts := bytes.HasPrefix(line, []byte("apiVersion:"))
		if starts && inDocument {
			all.WriteString("---\n")
		}
		inDocument = starts || inDocument && !bytes.HasPrefix(line, []byte("---"))
		all.Write(line)
	}
	return &all
}
