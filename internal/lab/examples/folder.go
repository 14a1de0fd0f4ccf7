package examples

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// An Example is one manifest, with its placeholders masked.
type Example struct {
	scenario.Manifest
	File string
	// Problem, if set, says why it cannot be played.
	Problem error
}

// A Folder is all that some files and folders hold, as it is written there.
type Folder struct {
	Examples []*Example
	// Broken has the files that could not be read whole.
	Broken []Broken

	crds map[schema.GroupKind]*kube.Object
}

// A Broken is a file, and what is wrong with it.
type Broken struct {
	File string
	Err  error
	// Manifests says that it has the words of a manifest. If not, it was never meant as one.
	Manifests bool
}

// ReadData reads uptest's data source: YAML with a value for each name.
func ReadData(path string) (data map[string]string, err error) {
	if path == "" {
		return nil, nil
	}
	source, err := scenario.ReadText(path)
	if err == nil {
		err = yaml.Unmarshal([]byte(source), &data)
	}
	if err != nil {
		return nil, fmt.Errorf("--data-source must be a YAML file with a value for each name: %w", err)
	}
	return data, nil
}

// Load reads files, and the YAML files in folders. The CRDs are the provider's, and data has the
// values of ${data.NAME}.
func Load(paths []string, crds []*kube.Object, data map[string]string) (*Folder, error) {
	f, read := &Folder{crds: map[schema.GroupKind]*kube.Object{}}, map[string]bool{}
	for _, crd := range crds {
		f.crds[crossplane.KindOf(crd)] = crd
	}
	for _, root := range paths {
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // It may be a link to a folder.
		}
		if err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			isYAML := slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(path)))
			if err == nil && !entry.IsDir() && (path == root || isYAML) && !read[filepath.Clean(path)] {
				read[filepath.Clean(path)] = true
				f.read(filepath.Clean(path), data)
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	return f, nil
}

var (
	dataPlaceholder = regexp.MustCompile(`\$\{data\.([\w.-]+)\}`)
	maskedData      = regexp.MustCompile(`data__([\w.-]+?)__data`)
)

func (f *Folder) read(path string, data map[string]string) {
	source, err := scenario.ReadText(path)
	manifests, parseErr := scenario.ParseManifests(
		dataPlaceholder.ReplaceAllString(scenario.Mask(source), "data__${1}__data"))
	if err != nil || parseErr != nil {
		f.Broken = append(f.Broken, Broken{path, cmp.Or(err, parseErr), err != nil || strings.Contains(source, "apiVersion")})
	}
	for _, m := range manifests {
		e := &Example{Manifest: m, File: path}
		e.Object.Object = kube.MapStrings(e.Object.Object, func(_ []string, s string) string {
			return maskedData.ReplaceAllStringFunc(s, func(masked string) string {
				name := maskedData.FindStringSubmatch(masked)[1]
				if data[name] == "" {
					e.Problem = fmt.Errorf("%s uses ${data.%s}: give its value in the file of --data-source",
						kube.KeyOf(m.Object), name)
					return "${data." + name + "}"
				}
				return data[name]
			})
		})
		f.prepare(e)
		f.Examples = append(f.Examples, e)
	}
}

func (f *Folder) prepare(e *Example) {
	gvk := e.GroupVersionKind()
	crd := f.crds[gvk.GroupKind()]
	if kube.String(crd, "spec", "scope") == "Namespaced" || gvk.Group == "" && gvk != kube.Namespace {
		e.SetNamespace(cmp.Or(e.GetNamespace(), "default"))
	} else if crd != nil {
		e.SetNamespace("")
	}
	if f.RoleOf(e.Object) == crossplane.Managed {
		forgetPast(e.Object)
	}
	if kube.Annotation(e.Object, UpdateAnnotation) != "" && len(Update(e.Object)) == 0 {
		e.Problem = fmt.Errorf(
			`the annotation %s of %s must be fields of spec.forProvider as JSON, such as {"tags":{"a":"b"}}`,
			UpdateAnnotation, kube.KeyOf(e.Object))
	}
	if strings.Contains(kube.Annotation(e.Object, crossplane.ConditionsAnnotation), "Test") {
		kube.FieldsAt(e.Object, "metadata", "annotations")[crossplane.TestAnnotation] = "true"
	}
}

// RoleOf returns what an object's kind is to the provider.
func (f *Folder) RoleOf(o *kube.Object) crossplane.Role {
	if crd := f.crds[o.GroupVersionKind().GroupKind()]; crd != nil {
		return crossplane.RoleOfCRD(crd)
	}
	return ""
}

// Objects returns the examples as plain objects.
func (f *Folder) Objects() (all []*kube.Object) {
	for _, e := range f.Examples {
		all = append(all, e.Object)
	}
	return all
}

// A need is a reference, and the examples that it leads to.
type need struct {
	crossplane.Reference
	targets []*Example
}

// resolve follows an example's references: in its own file, else in its folder, else anywhere
// among some examples. It returns those too that lead to no managed resource, though they must.
func (f *Folder) resolve(user *Example, among []*Example) (needs []need, missing []crossplane.Reference) {
	fields := crossplane.SchemaOf(f.crds[user.GroupVersionKind().GroupKind()], user.GroupVersionKind().Version)
	for _, r := range crossplane.References(user.Object) {
		field := fields.At(r.Path)
		toResource := field.At("policy") != nil
		description := strings.FieldsFunc(
			strings.ToLower(fields.At(strings.TrimRight(r.Path, "[0123456789]")).Text("description")),
			func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		var found []*Example
		for _, e := range among {
			if e != user && r.Selects(e.Object) && (!toResource || f.RoleOf(e.Object) == crossplane.Managed) &&
				f.mayMean(r, description, user, e) {
				found = append(found, e)
			}
		}
		if found = nearest(user, likeliest(r, user, found)); len(found) > 0 {
			if r.Labels == nil {
				found = found[:1]
			}
			needs = append(needs, need{r, found})
		} else if toResource && !r.Optional {
			missing = append(missing, r)
		}
	}
	return needs, missing
}

// mayMean is false for a mere namesake: one of another group, when the field names another of the provider's kinds.
func (f *Folder) mayMean(r crossplane.Reference, description []string, user, e *Example) bool {
	kind := strings.ToLower(e.GetKind())
	if r.Kind != "" || r.Hints(kind) > 0 || slices.Contains(description, kind) || slices.Contains(description, kind+"s") ||
		e.GroupVersionKind().Group == user.GroupVersionKind().Group && r.Labels == nil {
		return true
	}
	for other := range f.crds {
		if r.Hints(other.Kind) >= crossplane.SureHint {
			return false
		}
	}
	return true
}

func likeliest(r crossplane.Reference, user *Example, found []*Example) []*Example {
	var objects []*kube.Object
	for _, e := range found {
		objects = append(objects, e.Object)
	}
	objects = r.Likeliest(user.Object, objects)
	return slices.DeleteFunc(found, func(e *Example) bool { return !slices.Contains(objects, e.Object) })
}

func nearest(user *Example, found []*Example) []*Example {
	for _, place := range []func(string) string{filepath.Clean, filepath.Dir} {
		near := slices.DeleteFunc(slices.Clone(found), func(e *Example) bool { return place(e.File) != place(user.File) })
		if len(near) > 0 {
			return near
		}
	}
	return found
}

// lacks says that a reference leads to nothing.
func (e *Example) lacks(r crossplane.Reference) error {
	what := fmt.Sprintf("refers to %q", r.Name)
	if r.Labels != nil {
		what = "selects the labels " + strings.TrimPrefix(fmt.Sprint(r.Labels), "map")
	}
	return fmt.Errorf("line %d: %s of %s %s, and no such resource is among the examples",
		e.Line(r.Path), r.Path, kube.KeyOf(e.Object), what)
}
