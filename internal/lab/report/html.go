package report

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

//go:embed report.html
var pageSource string

var page = template.Must(template.New("report").Funcs(template.FuncMap{
	"line": text.Line, "lines": text.Lines, "url": URL, "title": title, "outcome": outcome,
	"summary": summary, "versions": versionTable, "rates": rateTable, "chart": chartOf,
}).Parse(pageSource))

// HTML writes one page that needs no other file, and no script.
func (r Report) HTML(w io.Writer) error { return page.Execute(w, r) }

// A chart draws a run as lanes over time. Positions are percentages of the run.
type chart struct {
	Acts  []span
	Lanes []lane
	Ticks []span
}

type lane struct {
	Name  string
	Spans []span
}

// A span starts at an event, and lasts until the next in its lane.
type span struct {
	history.Event
	Left, Width float64
}

func chartOf(r scenario.Result) chart {
	total := max(r.Seconds, 1)
	extend := func(spans []span, e history.Event) []span {
		left := 100 * e.Seconds / total
		if n := len(spans); n > 0 {
			spans[n-1].Width = left - spans[n-1].Left
		}
		return append(spans, span{e, left, 100 - left})
	}
	var c chart
	spans := map[history.Lane][]span{}
	for _, e := range r.Timeline {
		spans[e.Lane] = extend(spans[e.Lane], e)
		if len(c.Acts) == 0 || c.Acts[len(c.Acts)-1].Act != e.Act {
			c.Acts = extend(c.Acts, e)
		}
	}
	for _, l := range []struct {
		lane history.Lane
		name string
	}{
		{history.LaneRunner, "repro"}, {history.LaneNamespace, "namespace"}, {history.LaneResource, "resource"}, {history.LaneUsage, "usage"},
		{history.LaneConfig, "config"}, {history.LaneExternal, "external resource"}, {history.LaneAPI, "API refusals"},
	} {
		if l.lane == history.LaneRunner || l.lane == history.LaneAPI {
			for i := range spans[l.lane] {
				spans[l.lane][i].Width = 0 // These are moments, not states.
			}
		}
		c.Lanes = append(c.Lanes, lane{l.name, spans[l.lane]})
	}
	for s := 0; float64(s) < total*0.96; s += int(total)/10 + 1 {
		c.Ticks = extend(c.Ticks, history.Event{Seconds: float64(s)})
	}
	return c
}
