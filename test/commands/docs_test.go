package commands

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/test/rig"
)

func TestThePagesCommandsWork(t *testing.T) {
	t.Parallel()
	for page, words := range map[string][]string{
		"concepts.md": {refused, "namespace/stuck-namespace condition met"},
		"tutorial.md": {
			"false-not-found-leak", "\nnull-resource-", "ignored-delete: reproduced",
			"ignored-delete: not-reproduced", "kind: Scenario",
		},
	} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			rig.TakeTurn(t)
			rig.FollowPage(t, "docs/"+page).Want(0, words...)
		})
	}
}

func TestEachLinkLeadsSomewhere(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob(filepath.Join(rig.Root(), "docs", "*.md"))
	rig.Must(t, err)
	for _, page := range append(pages, filepath.Join(rig.Root(), "README.md")) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`).FindAllStringSubmatch(rig.Read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if heading := "(?im)^#+ " + strings.ReplaceAll(link[2], "-", `\W+`) + `\W*$`; link[2] != "" &&
				!regexp.MustCompile(heading).MatchString(rig.Read(t, target)) {
				t.Errorf("%s: %s has no such heading", page, link[0])
			}
		}
	}
}
