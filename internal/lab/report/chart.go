package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/text"
)

// The chart's measures, in pixels.
const (
	chartWidth = 1040
	left       = 250 // The lanes' names take the room before this.
	right      = chartWidth - 10
	rowHeight  = 22
	flagHeight = 17
	charWidth  = 6.7 // At most, in the chart's font.
	boldWidth  = 7.4
	mostLanes  = 40
)

// A chart draws a run as lanes over time.
type chart struct {
	Width, Height int
	Title         string
	Acts, Ticks   []box
	Lanes         []lane
	Flags         []flag
	// Symptom is the band behind the lanes.
	Symptom *box
	// Top and Bottom bound the lanes.
	Top, Bottom int
}

type box struct {
	X, Width     float64
	Label, Class string
	// Full is the text that Label is cut from.
	Full string
}

type lane struct {
	Y     int
	Name  string
	Inner bool
	Spans []box
}

// A flag labels a moment. Its repeats have a pole each, and no label.
type flag struct {
	box
	Y     int
	Poles []float64
	// Leftward says that the label ends at its pole, since it has no room to the right.
	Leftward bool
}

// fit cuts a text to a width in pixels.
func fit(s string, width float64) string {
	runes := []rune(text.Line(s))
	room := int(width / charWidth)
	switch {
	case len(runes) <= room:
		return string(runes)
	case room < 4:
		return ""
	}
	return string(runes[:room-1]) + "…"
}

// chartOf draws a run on a scale of some seconds, so that two runs can share one.
func chartOf(r history.Result, seconds float64) chart {
	// The last tenth shows how things stood at the end.
	total := max(seconds, 1) * 1.1
	x := func(s float64) float64 { return float64(int(10*(left+(right-left)*s/total))) / 10 }
	end := x(r.Seconds * 1.1)
	c := chart{Width: chartWidth, Title: title(r)}
	for _, e := range r.Timeline {
		if len(c.Acts) == 0 || c.Acts[len(c.Acts)-1].Full != e.Act {
			c.Acts = extend(c.Acts, box{X: x(e.Seconds), Full: e.Act}, end)
		}
	}
	if len(c.Acts) == 1 {
		c.Acts = nil // A plan of repro check has no acts worth naming.
	}
	c.Flags, c.Top = flagsOf(r.Timeline, x)
	c.Lanes = lanesOf(r.Timeline, x, end)
	for i := range c.Lanes {
		c.Lanes[i].Y = c.Top + i*rowHeight
	}
	c.Bottom = c.Top + len(c.Lanes)*rowHeight
	c.Height = c.Bottom + 2*rowHeight
	if r.Symptom != nil {
		label := fit("symptom: "+cmp.Or(r.Summary, "as the evidence says"), (right-10)*charWidth/boldWidth)
		c.Symptom = &box{X: x(r.Symptom.From), Width: max(4, x(r.Symptom.To)-x(r.Symptom.From)), Label: label}
		hasRemedy := slices.ContainsFunc(c.Acts, func(act box) bool { return act.Full == scenario.Remedy })
		staysToTheEnd := r.Symptom.To >= r.Seconds-0.2
		if staysToTheEnd && !hasRemedy {
			c.Symptom.Width = end - c.Symptom.X
		}
	}
	for s := 0; float64(s) < total*0.96; s += int(total)/10 + 1 {
		c.Ticks = append(c.Ticks, box{X: x(float64(s)), Label: fmt.Sprint(s, " s")})
	}
	return c
}

func (b box) labelWidth() float64 { return float64(len([]rune(b.Label))) * boldWidth }

// LabelX returns where a label starts that must end within the chart.
func (b box) LabelX() float64 { return max(4, min(b.X, right-b.labelWidth())) }

// extend ends the last span where the next one starts.
func extend(spans []box, next box, end float64) []box {
	if n := len(spans); n > 0 {
		if spans[n-1].Full == next.Full && spans[n-1].Class == next.Class {
			return spans
		}
		spans[n-1].Width = next.X - spans[n-1].X
		spans[n-1].Label = fit(spans[n-1].Full, spans[n-1].Width-6)
	}
	next.Width = max(2, end-next.X)
	next.Label = fit(next.Full, next.Width-6)
	return append(spans, next)
}

// lanesOf gives each object a lane, with one under it for each of Ready and Synced.
func lanesOf(timeline []history.Event, x func(float64) float64, end float64) (lanes []lane) {
	order := []history.Lane{
		history.LaneNamespace, history.LaneConfig, history.LaneAPI,
		history.LaneUsage, history.LaneResource, history.LaneExternal,
	}
	var objects []history.Event
	for _, e := range timeline {
		if e.Object != "" && !slices.ContainsFunc(objects, func(o history.Event) bool { return o.Object == e.Object }) {
			objects = append(objects, e)
		}
	}
	slices.SortStableFunc(objects, func(a, b history.Event) int {
		return slices.Index(order, a.Lane) - slices.Index(order, b.Lane)
	})
	for _, object := range objects {
		own, conditions := spansOf(object.Object, timeline, x, end)
		lanes = append(lanes, lane{Name: fit(laneName(object), left-8), Spans: own})
		for _, typ := range []string{"Ready", "Synced"} {
			if conditions[typ] != nil {
				lanes = append(lanes, lane{Name: typ, Inner: true, Spans: conditions[typ]})
			}
		}
	}
	if len(lanes) > mostLanes {
		lanes = append(lanes[:mostLanes], lane{Name: fmt.Sprintf("and %d more lanes", len(lanes)-mostLanes)})
	}
	return lanes
}

func laneName(e history.Event) string {
	name := strings.TrimPrefix(e.Object, "the ")
	switch e.Lane {
	case history.LaneNamespace:
		return "Namespace " + name
	case history.LaneExternal:
		return "cloud: " + name
	}
	return name
}

// spansOf returns those of an object itself, and those of its conditions by their types.
func spansOf(
	object string, timeline []history.Event, x func(float64) float64, end float64,
) (own []box, conditions map[string][]box) {
	conditions = map[string][]box{}
	for _, e := range timeline {
		if e.Object != object {
			continue
		}
		at := x(e.Seconds)
		typ, state, _ := strings.Cut(e.Condition, "=")
		switch {
		case e.State == history.Gone:
			own = extend(own, box{X: at, Class: "gone", Full: "gone"}, end)
			for typ := range conditions {
				conditions[typ] = extend(conditions[typ], box{X: at, Class: "none"}, end)
			}
		case typ == "Ready" || typ == "Synced":
			conditions[typ] = extend(conditions[typ], conditionSpan(at, state, e.Text), end)
		case typ == "":
			own = extend(own, objectSpan(at, e), end)
		}
	}
	return own, conditions
}

// conditionSpan takes a state such as False/Creating, and the event's line.
func conditionSpan(x float64, state, line string) box {
	span := box{X: x, Class: "false", Full: strings.Replace(state, "/", ", ", 1)}
	if strings.HasPrefix(state, "True") {
		span.Class = "true"
	}
	if _, message, _ := strings.Cut(line, ": "); gist(message) != "" {
		span.Full += ": " + gist(message)
	}
	return span
}

func objectSpan(x float64, e history.Event) box {
	state := strings.TrimPrefix(strings.TrimPrefix(e.Text, e.Object+" "), "is ")
	if strings.HasPrefix(state, "deleted") || state == "Terminating" {
		return box{X: x, Class: "deleting", Full: state}
	}
	return box{X: x, Class: "present", Full: state}
}

// gist returns the end of an error, where its cause is.
func gist(message string) string {
	if _, cause, found := strings.Cut(message, "[{0 "); found {
		return strings.TrimSuffix(cause, "  []}]") // This is how upjet prints Terraform's diagnostics.
	}
	return strings.TrimSpace(message[strings.LastIndex(message, ": ")+1:])
}

// flagsOf labels what the runner did, and each fault, restart and refusal. A label takes the
// first row in which it has room. It also returns where the rows end.
func flagsOf(timeline []history.Event, x func(float64) float64) (flags []flag, bottom int) {
	var rows []float64 // Where each one's last label ends.
	byLabel := map[string]int{}
	for _, e := range timeline {
		f := flag{box: box{X: x(e.Seconds), Class: cmp.Or(string(e.Mark), "step"), Full: e.Text}}
		switch {
		case e.Mark == history.Restart:
			f.Label = "↻ the provider restarts"
		case e.Mark == history.Refusal:
			f.Label = "✕ the API server refuses the usage (403)"
		case e.Mark == history.Fault && e.Object != "":
			_, faults, _ := strings.Cut(e.Text, "faults: ")
			f.Label = "▲ fault " + faults
		case e.Mark == history.Fault:
			verbAndResource := strings.Fields(e.Text)[:2]
			f.Label = "▲ " + strings.Join(verbAndResource, " ") + e.Text[strings.LastIndex(e.Text, ":"):]
		case e.Lane == history.LaneRunner:
			step, _, _ := strings.Cut(e.Text, ";")
			f.Label = "● repro " + step
		default:
			continue
		}
		f.Label = fit(f.Label, 66*charWidth)
		if i, repeats := byLabel[f.Label]; repeats {
			flags[i].Poles = append(flags[i].Poles, f.X)
			continue
		}
		byLabel[f.Label] = len(flags)
		start := f.X
		f.Leftward = f.X+f.labelWidth() > chartWidth
		if f.Leftward {
			sign, words, _ := strings.Cut(f.Label, " ")
			f.Label = words + " " + sign
			start = f.X - f.labelWidth()
		}
		row := slices.IndexFunc(rows, func(end float64) bool { return end < start })
		if row < 0 {
			row = len(rows)
			rows = append(rows, 0)
		}
		rows[row] = start + f.labelWidth() + charWidth
		f.Y = 2*rowHeight + row*flagHeight - 6
		f.Poles = []float64{f.X}
		flags = append(flags, f)
	}
	return flags, 2*rowHeight + len(rows)*flagHeight - 10
}
