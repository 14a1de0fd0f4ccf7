package survey

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/provider-repro/provider-repro/internal/lab/examples"
	"github.com/provider-repro/provider-repro/internal/lab/plan"
	"github.com/provider-repro/provider-repro/internal/lab/plane"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func resource(name, forProvider string) string {
	return fmt.Sprintf("---\n{apiVersion: null.repro.m.crossplane.io/v1alpha1, kind: Resource, "+
		"metadata: {name: %s}, spec: {forProvider: {%s}}}\n", name, forProvider)
}

var someFiles = []string{
	resource("child", "parentRef: {name: parent}"), resource("parent", "") + resource("neighbour", ""),
	resource("misspelt", "tagz: {}"), resource("orphan", "parentRef: {name: misspelt}"),
	resource("also-misspelt", "tagz: {}"), "apiVersion: v1\n\tkind: Secret", resource("alone", `name: "${data.name}"`),
}

var ourCRDs, errOurCRDs = plane.ReadCRDs(os.DirFS("../../../package/crds"))

// surveyOf reads some files, in a new working directory.
func surveyOf(t *testing.T, files []string) *Survey {
	t.Helper()
	must(t, errOurCRDs)
	t.Chdir(t.TempDir())
	for i, content := range files {
		must(t, os.WriteFile(fmt.Sprint(i, ".yaml"), []byte(content), 0o600))
	}
	folder, err := examples.Load([]string{"."}, ourCRDs, nil)
	must(t, err)
	subjects, _, err := folder.Subjects(examples.NoConfigs)
	must(t, err)
	return &Survey{Subjects: subjects, Broken: folder.Broken, CRDs: ourCRDs, Say: func(string) {}}
}

// printed returns the JSON of a shard.
func printed(t *testing.T, files []string, share string, summary Summary) string {
	t.Helper()
	shard, err := ParseShard(share)
	must(t, err)
	s := surveyOf(t, files)
	shard.Take(s)
	rows := s.DryRun(t.Context())
	shard.Mark(rows, summary)
	var lines strings.Builder
	for _, row := range rows {
		must(t, json.NewEncoder(&lines).Encode(row))
	}
	return lines.String()
}

func merged(t *testing.T, shards ...string) ([]Row, Summary, error) {
	t.Helper()
	var paths []string
	for _, content := range shards {
		path := filepath.Join(t.TempDir(), "shard.json")
		must(t, os.WriteFile(path, []byte(content), 0o600))
		paths = append(paths, path)
	}
	return Merge(paths)
}

func TestADryRunSaysWhatWouldBePlayed(t *testing.T) {
	rows := surveyOf(t, someFiles).DryRun(t.Context())
	var got []string
	for _, row := range rows {
		wouldPlay := strings.Contains(row.Results[plan.Ready].Reason, "would play it")
		got = append(got, fmt.Sprint(row.Name, " ", row.Results[plan.Applies].Verdict, " ", wouldPlay))
	}
	want := []string{
		"child pass true", "parent pass true", "neighbour pass true", "misspelt fail false", "orphan pass false",
		"also-misspelt fail false", " fail false", "alone unknown false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	passing := rows[:1]
	if status := Status(passing, true); status != 2 {
		t.Errorf("a survey in which only applies passes has status %d", status)
	}
	passing[0].DryRun = true
	if status := Status(passing, true); status != 0 {
		t.Errorf("a dry run that passes has status %d", status)
	}
}

func TestAnyNumberOfShardsMergeToOneSurvey(t *testing.T) {
	whole := surveyOf(t, someFiles).DryRun(t.Context())
	for _, count := range []int{1, 2, 4, 9} {
		var shards []string
		for i := count; i > 0; i-- {
			shards = append(shards, printed(t, someFiles, fmt.Sprint(i, "/", count), Summary{}))
		}
		rows, _, err := merged(t, shards...)
		must(t, err)
		if diff := cmp.Diff(whole, rows, cmpopts.IgnoreFields(Result{}, "Result.Cause")); diff != "" {
			t.Errorf("%d shards differ:\n%s", count, diff)
		}
		if groups := Groups(rows, Result.isFailure); len(groups) != 2 || len(groups[0].Rows) != 2 {
			t.Errorf("the failures of %d shards are grouped as %v", count, groups)
		}
	}
}

func TestAMergeWantsEachShardOnceAndWhole(t *testing.T) {
	first := printed(t, someFiles, "1/2", Summary{Left: []string{"a"}})
	second := printed(t, someFiles, "2/2", Summary{Left: []string{"b"}, Error: "interrupted"})
	_, summary, err := merged(t, first+second)
	if err != nil || !slices.Equal(summary.Left, []string{"a", "b"}) || summary.Error != "shard 2: interrupted" {
		t.Errorf("got %+v, and %v", summary, err)
	}
	for _, c := range []struct {
		want   string
		shards []string
	}{
		{"shard 2/2 is missing", []string{first}},
		{"shard 1/2 is missing", []string{"", second}},
		{"shard 1/2 is there more than once", []string{first, first, second}},
		{"shard 2/2 has only 1 of its 3 rows", []string{first, strings.SplitAfter(second, "\n")[0]}},
		{"cannot read object", []string{first, second[:40]}},
		{"another survey", []string{first, printed(t, someFiles, "2/3", Summary{})}},
		{"another survey", []string{first, printed(t, someFiles[1:], "2/2", Summary{})}},
		{"with --shard", []string{`{"file":"a","results":{"ready":{"verdict":"pass"}}}`}},
		{"is empty", []string{"", ""}},
	} {
		if _, _, err := merged(t, c.shards...); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
}

func TestABadShareIsRefused(t *testing.T) {
	for _, share := range []string{"0/4", "5/4", "1", "1/0", "-1/2", "a/b", "1/2/3", "1/257"} {
		if _, err := ParseShard(share); err == nil {
			t.Errorf("%q is taken", share)
		}
	}
}
