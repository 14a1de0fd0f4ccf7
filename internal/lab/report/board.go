package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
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
		t.standings[key] = line
		if line == "" {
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
	t.drawn = 0
	if t.size != nil {
		t.drawBoard()
	}
}

// drawBoard leaves two rows of the screen free. If some lines have no room, the last one counts them.
func (t *terminal) drawBoard() {
	columns, rows := t.size()
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(t.standings)) {
		lines = append(lines, t.standings[key])
	}
	room := rows - 2
	if room < 1 {
		return
	}
	if len(lines) > room {
		lines = append(lines[:room-1], fmt.Sprintf("and %d more", len(lines)-room+1))
	}
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(cut(text.Line(line), columns-1) + "\n")
	}
	t.printf("%s", b.String())
	t.drawn = len(lines)
}

// cut keeps a line from wrapping, which would spoil the count of lines.
func cut(line string, columns int) string {
	for i, r := range line {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns--
		}
		columns--
		if columns < 0 {
			return line[:i]
		}
	}
	return line
}
