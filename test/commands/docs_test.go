package commands

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

// manual returns the paths of the README and of each page in docs.
func manual(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob(filepath.Join(rig.Root(), "docs", "*.md"))
	rig.Must(t, err)
	return append(pages, filepath.Join(rig.Root(), "README.md"))
}

// Make only prints what would build this project again, run this test, or push to a registry.
// test/xpkg runs the install against a registry of its own, and test/real the check of provider-http.
func TestTheREADMEsCommandsWork(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	dryMake := "make --dry-run MAKE=true -C " + rig.Root()
	rig.FollowPage(t, "README.md",
		"make demo", dryMake+" demo | grep '^bin/repro ' | sed s,^bin/,, | bash -e",
		"make test", dryMake+" test",
		"make xpkg.push", dryMake+" xpkg.push",
		"crossplane xpkg install", "# crossplane xpkg install",
		"repro check examples/check/provider-http.yaml", "# repro check",
	).Want(1, "stuck-namespace: reproduced", "Install it with: crossplane xpkg install provider registry.example.org",
		refused, "namespace/stuck-namespace condition met", "cannot be changed in place")
}

func TestTheTutorialWorks(t *testing.T) {
	t.Parallel()
	rig.TakeTurn(t)
	rig.FollowPage(t, "docs/tutorial.md").Want(0, "false-not-found-leak", "\nnull-resource-",
		"ignored-delete: reproduced", "ignored-delete: not-reproduced", "kind: Scenario")
}

// test/real has those of cloud.md and platforms.md, and test/long that of upstream-fix.md.
func TestSlowEachPagesFirstCommandWorks(t *testing.T) {
	t.Parallel()
	// Our checkout stands in for the reader's, and for a registry's packages. A dry run does not build it.
	const manifests = "examples/check/id.yaml --dry-run"
	const registry = "xpkg.crossplane.io/crossplane-contrib/provider-kubernetes"
	for page, tc := range map[string]struct {
		before       []string
		replacements []string
		status       int
		want         string
	}{
		"install.md": {
			before: []string{"export GOBIN=$PWD; cd " + rig.Root() + `; trap '"$GOBIN/repro" --version' EXIT`},
			want:   "upjet",
		},
		"explain.md": {
			before: []string{"repro up", "kubectl apply -f examples/stuck-namespace/manifests.yaml\n" +
				"kubectl -n stuck-namespace wait managed --all --for=condition=Ready"},
			want: "No trouble",
		},
		"repro.md":  {want: "quota-exceeded: reproduced"},
		"survey.md": {want: "delete   1"},
		"check.md":  {status: 1, want: "namespace-deletion-stuck-namespace"},
		"upjet.md": {
			replacements: []string{"~/src/my-provider", rig.Root(), "config.yaml bucket.yaml", manifests},
			want:         "would play lifecycle",
		},
		"upgrade.md": {
			replacements: []string{
				registry + ":v0.17.1", rig.Root(), registry + ":v1.2.1", rig.Root(), "config.yaml resources/", manifests,
			},
			want: "would play upgrade, conversion",
		},
	} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			command := rig.FirstCommand(t, "docs/"+page, tc.replacements...)
			rig.Follow(t, append(tc.before, command)...).Want(tc.status, tc.want)
		})
	}
}

func TestEachFlagInACommandExists(t *testing.T) {
	t.Parallel()
	var flags []struct{ Command, Usage string }
	rig.Must(t, json.Unmarshal([]byte(rig.Repro(t, "flags").Want(0).Stdout), &flags))
	flagName := regexp.MustCompile(` --[a-z-]+`)
	known := map[string]bool{}
	for _, f := range flags {
		known[f.Command+flagName.FindString(" "+f.Usage)] = true
	}
	for _, page := range manual(t) {
		text := strings.ReplaceAll(rig.Read(t, page), "\\\n", "")
		for _, command := range regexp.MustCompile("[ `\n]repro (run|up|check|survey|explain)( [^`\n]*)").
			FindAllStringSubmatch(text, -1) {
			for _, flag := range flagName.FindAllString(command[2], -1) {
				if !known[command[1]+flag] {
					t.Errorf("%s: repro %s has no%s", page, command[1], flag)
				}
			}
		}
	}
}

func TestTheManualIsShort(t *testing.T) {
	t.Parallel()
	const most = 18_000
	words := 0
	for _, page := range manual(t) {
		words += len(strings.Fields(rig.Read(t, page)))
	}
	if words > most {
		t.Errorf("the README and docs have %d words, which is more than %d", words, most)
	}
}

func TestEachLinkLeadsSomewhere(t *testing.T) {
	t.Parallel()
	for _, page := range append(manual(t), filepath.Join(rig.Root(), "CHANGELOG.md")) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(rig.Read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !slices.Contains(anchors(rig.Read(t, target)), link[2]) {
				t.Errorf("%s: %s has no such heading", page, link[0])
			}
		}
	}
}

// anchors returns those that GitHub gives a page's headings.
func anchors(page string) (all []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}
