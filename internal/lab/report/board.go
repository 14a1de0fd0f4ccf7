package report

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/width"

	"github.com/provider-repro/provider-repro/internal/text"
)

// A board is the lines at the foot of a terminal that show how each run stands.
type board struct {
	mu        sync.Mutex
	standings map[string]string
	drawn     int
}

// pin shows a line in place of the last one with the same key. An empty line removes that.
func (t *terminal) pin(key, line string) {
	t.aside(func() {
		if t.standings == nil {
			t.standings = map[string]string{}
		}
		if t.standings[key] = line; line == "" {
			delete(t.standings, key)
		}
	})
}

// aside lets something be printed above the board, if there is a terminal yet.
func (t *terminal) aside(write func()) {
	if t == nil {
		write()
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.drawn > 0 {
		t.printf("\x1b[%dF\x1b[J", t.drawn)
	}
	write()
	if t.drawn = 0; t.size == nil {
		return
	}
	columns, rows := t.size()
	var lines string
	for _, key := range slices.Sorted(maps.Keys(t.standings)) {
		line := t.standings[key]
		if t.drawn >= rows-2 {
			break
		} else if more := len(t.standings) - t.drawn; t.drawn == rows-3 && more > 1 {
			line = fmt.Sprintf("and %d more", more)
		}
		lines += cut(text.Line(line), columns-1) + "\n"
		t.drawn++
	}
	t.printf("%s", lines)
}

// cut keeps a line from wrapping, which would spoil the count of lines.
func cut(line string, columns int) string {
	for i, r := range line {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns--
		}
		if columns--; columns < 0 {
			return line[:i]
		}
	}
	return line
}
