package report

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/width"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/text"
)

// A board is the lines at the foot of a terminal that show how each run stands.
type board struct {
	mu        sync.Mutex
	standings map[string]string
	drawn     int
}

// Standing shows a run's latest event in place. It prints nothing when the output is piped.
func (t *Terminal) Standing(scenario string, e history.Event) {
	t.Pin(scenario, fmt.Sprintf("%-27s %5.1fs  %-9s  %s", scenario, e.Seconds, e.Act, e.Text))
}

// Pin shows a line in place of the last one with the same key. An empty line removes that.
func (t *Terminal) Pin(key, line string) {
	t.Aside(func() {
		if t.standings == nil {
			t.standings = map[string]string{}
		}
		if t.standings[key] = line; line == "" {
			delete(t.standings, key)
		}
	})
}

// Aside lets something be printed above the board.
func (t *Terminal) Aside(write func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.drawn > 0 {
		t.printf("\x1b[%dF\x1b[J", t.drawn)
	}
	write()
	if t.drawn = 0; t.Size == nil {
		return
	}
	columns, rows := t.Size()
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
