package examples

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A listing has the files at some paths.
type listing struct {
	// files are those to read, and named those of them that the user has named.
	files []string
	named map[string]bool
	// folders are those that have been listed, by their real paths.
	folders map[string]bool
	// links lead to more folders.
	links []string
}

// list returns the named files, and those with manifests' extensions in the named folders.
func list(paths []string) (*listing, error) {
	l := &listing{named: map[string]bool{}, folders: map[string]bool{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		path = filepath.Clean(path)
		if !info.IsDir() {
			l.named[path] = true
			l.addFile(path)
		} else if err := l.addFolder(path); err != nil {
			return nil, err
		}
	}
	// Links come last, so that a folder that is there itself keeps its own name.
	for i := 0; i < len(l.links); i++ {
		if err := l.addFolder(l.links[i]); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *listing) addFile(path string) {
	if !slices.Contains(l.files, path) {
		l.files = append(l.files, path)
	}
}

func (l *listing) addFolder(dir string) error {
	target, err := realPath(dir)
	if err != nil || l.folders[target] {
		return err
	}
	l.folders[target] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case entry.IsDir():
			if err := l.addFolder(path); err != nil {
				return err
			}
		case entry.Type() == fs.ModeSymlink && isFolder(path):
			if !leadsUp(path, target) {
				l.links = append(l.links, path)
			}
		case hasManifestExtension(path):
			l.addFile(path)
		}
	}
	return nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// leadsUp says whether a link leads to a folder above the one that it is in.
func leadsUp(link, dir string) bool {
	target, _ := realPath(link) // It has just been followed.
	relative, err := filepath.Rel(target, dir)
	return err == nil && filepath.IsLocal(relative)
}

// hasManifestExtension takes the same files as kubectl does.
func hasManifestExtension(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// templatesWith returns the files that have a kind, but were passed over for a name such as secret.yaml.tmpl.
func (l *listing) templatesWith(kind string) (found []string) {
	var dirs []string
	for _, file := range l.files {
		dirs = append(dirs, filepath.Dir(file))
	}
	for dir := range l.folders {
		dirs = append(dirs, dir)
	}
	seen := map[string]bool{}
	for _, dir := range dirs {
		target, err := realPath(dir)
		if err != nil || seen[target] {
			continue
		}
		seen[target] = true
		entries, _ := os.ReadDir(dir) // This is only for a hint.
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			isTemplate := hasManifestExtension(strings.TrimSuffix(path, filepath.Ext(path))) && !hasManifestExtension(path)
			if !isTemplate || l.named[path] {
				continue
			}
			if text, _ := scenario.ReadText(path); strings.Contains(text, kind) {
				found = append(found, path)
			}
		}
	}
	return found
}

// ReadData reads uptest's data source: YAML with a value for each name. A value is the text that
// was typed, even if YAML would take it for a number.
func ReadData(path string) (map[string]string, error) {
	if path == "" {
		return nil, nil
	}
	source, err := scenario.ReadText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read --data-source: %w", err)
	}
	documents, err := scenario.Documents(source)
	data := map[string]string{}
	for _, document := range documents {
		err = cmp.Or(err, addData(data, document))
	}
	if err != nil {
		return nil, fmt.Errorf("--data-source must be a YAML file with a value for each name: %s: %w", path, err)
	}
	return data, nil
}

// addData quotes no value in an error, since that may be a password.
func addData(data map[string]string, document *yaml.Node) error {
	if document.Kind != yaml.MappingNode {
		return fmt.Errorf("line %d: write each as NAME: VALUE", document.Line)
	}
	var values map[string]yaml.Node
	if err := scenario.Decode(document, &values); err != nil {
		return err
	}
	var errs []error
	for name, value := range values {
		var text string
		if value.Decode(&text) != nil {
			errs = append(errs, fmt.Errorf("line %d: %s must be one value: put quotes round it", value.Line, name))
		}
		data[name] = text
	}
	return errors.Join(errs...)
}
