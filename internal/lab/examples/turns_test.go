package examples

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

func subjectsOf(t *testing.T, contents ...string) []*Subject {
	t.Helper()
	files := map[string]string{}
	for i, content := range contents {
		files[fmt.Sprintf("examples/%c.yaml", 'a'+i)] = content
	}
	subjects, _, err := loadFiles(t, files).Subjects(NoConfigs)
	must(t, err)
	return subjects
}

// spell gives each subject as its first file and its name.
func spell(groups [][]*Subject) string {
	var lines []string
	for _, group := range groups {
		var words []string
		for _, s := range group {
			words = append(words, filepath.Base(s.Written[0].File)[:1]+":"+s.Given.Name)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, " | ")
}

func clusterScoped(manifests string) string { return strings.ReplaceAll(manifests, ".m.", ".") }

func TestFilesThatWouldCollideTakeTurnsAndShareAShard(t *testing.T) {
	const external = "annotations: {crossplane.io/external-name: x}"
	const random = `name: "${Rand.RFC1123Subdomain}"`
	for name, c := range map[string]struct {
		files              []string
		turns, independent string
	}{
		"no collision": {
			[]string{resource("p", "", "") + resource("q", "", ""), resource("r", "", "")},
			"a:p a:q b:r", "a:p a:q | b:r",
		},
		"two scopes": {
			[]string{resource("p", "", "") + resource("q", "", ""), clusterScoped(resource("p", "", ""))},
			"a:p a:q | b:p", "a:p a:q b:p",
		},
		"one external name": {
			[]string{resource("p", external, ""), resource("q", external, ""), resource("r", "", "")},
			"a:p c:r | b:q", "a:p b:q | c:r",
		},
		"one name in the spec": {
			[]string{resource("p", "", "name: x"), resource("q", "", "name: x")}, "a:p | b:q", "a:p b:q",
		},
		"random names":       {[]string{resource("p", "", random), resource("q", "", random)}, "a:p b:q", "a:p | b:q"},
		"within one file":    {[]string{resource("p", external, "") + resource("q", external, "")}, "a:p a:q", "a:p a:q"},
		"one manifest twice": {[]string{resource("p", external, ""), resource("p", external, "")}, "a:p", "a:p"},
		"a parent of both": {
			[]string{
				resource("p", "", ""), resource("q", external, "parentRef: {name: p}"),
				resource("r", external, "parentRef: {name: p}"),
			},
			"a:p b:q | a:p c:r", "a:p b:q c:r",
		},
	} {
		t.Run(name, func(t *testing.T) {
			subjects := subjectsOf(t, c.files...)
			if got := spell(Turns(subjects)); got != c.turns {
				t.Errorf("the turns are %s", got)
			}
			if got := spell(Independent(subjects)); got != c.independent {
				t.Errorf("the groups are %s", got)
			}
		})
	}
}

func TestALoneRivalGetsAnotherNameAndNeedsNoTurn(t *testing.T) {
	const external = "annotations: {crossplane.io/external-name: logs}"
	subjects := subjectsOf(t, resource("lone", external, "tags: {own: 'arn:::logs/*', other: 'arn:::logs2'}"),
		resource("used", external, ""), resource("user", "", "parentRef: {name: used}"))
	RenameLoneRivals(subjects)
	name := crossplane.ExternalNameOf(subjects[0].Resource)
	tags := kube.FieldsAt(subjects[0].Resource, "spec", "forProvider", "tags")
	if name == "logs" || tags["own"] != "arn:::"+name+"/*" || tags["other"] != "arn:::logs2" {
		t.Errorf("it has the name %s, and %v", name, tags)
	}
	if got := spell(Turns(subjects)); got != "a:lone b:used c:user" ||
		crossplane.ExternalNameOf(subjects[1].Resource) != "logs" {
		t.Errorf("the turns are %s, with %v", got, subjects[1].Resource)
	}
}

func TestAFileFollowsItsRootAndItsLargestTimeout(t *testing.T) {
	const (
		root     = "meta.upbound.io/example-id: null/v1alpha1/resource, "
		update   = UpdateAnnotation + `: '{"tags":{"a":"b"}}', `
		noImport = noImportAnnotation + ": 'true', "
		timeout  = timeoutAnnotation + ": "
	)
	for _, c := range []struct {
		first, second string
		isRealCloud   bool
		want          string
	}{
		{root + update, update, false, "0s update import, 0s import"},
		{update, update, false, "0s update import, 0s update import"},
		{root + noImport, "", false, "0s, 0s"},
		{root, noImport, false, "0s import, 0s"},
		{timeout + "'600'", timeout + "'30'", false, "10m0s import, 10m0s import"},
		{timeout + "'30'", "", false, "30s import, 0s import"},
		{timeout + "'600'", "", true, "20m0s import, 20m0s import"},
		{timeout + "'3600'", "", true, "1h0m0s import, 1h0m0s import"},
		{timeout + "'3600', " + manualAnnotation + ": x", "", false, "1h0m0s import, 0s import"},
	} {
		file := resource("p", "annotations: {"+c.first+"}", "") + resource("q", "annotations: {"+c.second+"}", "")
		subjects := subjectsOf(t, file, resource("elsewhere", "annotations: {"+update+"}", ""))
		FollowFiles(subjects, c.isRealCloud)
		var got []string
		for _, s := range subjects {
			words := crossplane.Timeout(s.Resource).String()
			if len(Update(s.Resource)) > 0 {
				words += " update"
			}
			if NoImport(s.Resource) == "" {
				words += " import"
			}
			got = append(got, words)
		}
		if strings.Join(got, ", ") != c.want+", 0s update import" {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}
