package graph

import (
	"cmp"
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
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Saved is the file that --save writes.
type Saved struct {
	APIVersion string `json:"apiVersion" secret:"no"`
	Kind       string `json:"kind" secret:"no"`
	// Revision is 0 in a file of a release that read no Warning events.
	Revision int    `json:"revision,omitempty"`
	Cluster  string `json:"cluster"`
	// Focus is the question that it was read for.
	Focus    Focus    `json:"focus" secret:"no"`
	Snapshot Snapshot `json:"snapshot"`
	// PassedOver has the files in a folder that hold no object.
	PassedOver []string `json:"-"`
}

// The API version, the kind and the revision of that file.
const (
	SavedVersion  = "repro.crossplane.io/v1alpha1"
	SavedKind     = "ClusterSnapshot"
	SavedRevision = 1
)

// MostBytes is the limit of all the input of --from.
const MostBytes = 256 << 20

var errTooLarge = fmt.Errorf("the input is larger than the limit of %d MiB: dump one namespace, or fewer kinds",
	MostBytes>>20)

var errNoObject = errors.New("is no Kubernetes object: it needs `kubectl get` with -o yaml or -o json")

// Load reads a saved file, or what kubectl printed. A path is a file, a folder, or - for standard input.
func Load(paths []string, stdin io.Reader) (saved Saved, err error) {
	files, err := filesIn(paths)
	if err != nil {
		return saved, err
	}
	var objects []*kube.Object
	for _, path := range files {
		own, err := readFile(path, stdin, &saved)
		if errors.Is(err, errNoObject) && len(own) == 0 && !slices.Contains(paths, path) {
			saved.PassedOver = append(saved.PassedOver, path)
			continue
		}
		if err != nil {
			return saved, fmt.Errorf("cannot read %s: %w", path, err)
		}
		objects = append(objects, own...)
	}
	switch {
	case saved.Kind != "" && len(files)-len(saved.PassedOver) > 1:
		return saved, errors.New("a file of --save holds one moment of a cluster, so give it to --from alone")
	case saved.Kind != "":
		saved.Snapshot.NoWarnings = saved.Revision == 0
		return saved, nil
	case len(objects) == 0:
		return saved,
			errors.New("the input of --from holds no object: give it what `kubectl get -o yaml` or `-o json` has printed")
	}
	return Saved{Snapshot: snapshotOf(objects), PassedOver: saved.PassedOver}, nil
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
	if err != nil {
		return nil, err
	}
	documents, err := decode(content)
	if err != nil {
		return nil, cmp.Or(strayOutputIn(content), err)
	}
	// A document that is no object is an error only at the end, so that the caller knows whether others are.
	var stray error
	for _, d := range documents {
		o := &kube.Object{Object: d.fields}
		switch {
		case o.GetKind() == SavedKind && o.GetAPIVersion() != SavedVersion:
			return nil, fmt.Errorf("its version is %q, and this repro reads %s", o.GetAPIVersion(), SavedVersion)
		case o.GetKind() == SavedKind:
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(d.fields, saved); err != nil {
				return nil, err
			}
		case strings.HasSuffix(o.GetKind(), "List") && (o.IsList() || o.GetName() == ""):
			objects = append(objects, itemsOf(o)...)
		case o.GetKind() != "" && o.GetName() != "":
			objects = append(objects, o)
		case stray == nil:
			stray = cmp.Or(strayOutputIn(content), fmt.Errorf("what starts at line %d %w", d.line, errNoObject))
		}
	}
	return objects, stray
}

func itemsOf(list *kube.Object) []*kube.Object {
	items := kube.Maps(list, "items")
	for _, item := range items {
		if item.GetKind() == "" { // The API server's own lists say it only once.
			item.SetAPIVersion(list.GetAPIVersion())
			item.SetKind(strings.TrimSuffix(list.GetKind(), "List"))
		}
	}
	return items
}
