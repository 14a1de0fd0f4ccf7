package text

import (
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLine(t *testing.T) {
	for in, want := range map[string]string{
		`100%s "é世界" \n`:      `100%s "é世界" \n`,
		"a\r\nb":              `a\r\nb`,
		"\x1b[2J\u009b\u202e": `\x1b[2J\u009b\u202e`,
		"\x9b":                "\ufffd",
	} {
		if got := Line(in); got != want {
			t.Errorf("Line(%q) = %q, want %q", in, got, want)
		}
	}
}

func nasty() []string {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("a,=, ,',\",\\,$(id),`id`,!,*,~,#,;,{a,b},\n,\x1b,\u009b,\u202e,é,-", ",")
	words := make([]string, 300)
	for i := range words {
		for range random.IntN(5) {
			words[i] += pieces[random.IntN(len(pieces))]
		}
	}
	return words
}

func TestBashReadsBackWhatShellQuotes(t *testing.T) {
	words := nasty()
	line := Shell(words...)
	out, err := exec.CommandContext(t.Context(), "bash", "-c", `printf '%s\0' `+line).Output()
	if err != nil || Line(line) != line {
		t.Fatalf("%q is not one printable command: %v", line, err)
	}
	if diff := cmp.Diff(append(words, ""), strings.Split(string(out), "\x00")); diff != "" {
		t.Error(diff)
	}
}

func TestJSONWriterKeepsTheMeaning(t *testing.T) {
	var b strings.Builder
	var got []string
	if err := json.NewEncoder(JSONWriter(&b)).Encode(nasty()); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(b.String()), &got); err != nil ||
		!cmp.Equal(nasty(), got) || strings.ContainsFunc(strings.TrimSpace(b.String()), acts) {
		t.Errorf("got %q: %v", b.String(), err)
	}
}

func TestCutMiddleKeepsTheCause(t *testing.T) {
	for long, want := range map[string]string{
		"create failed: it is refused":                                 "create failed: it is refused",
		"create failed: apply failed: cannot dial: connection refused": "create failed: … connection refused",
	} {
		if got := CutMiddle(long, 40); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
