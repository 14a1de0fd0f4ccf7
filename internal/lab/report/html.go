package report

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/provider-repro/provider-repro/internal/lab/check"
	"github.com/provider-repro/provider-repro/internal/text"
)

var (
	//go:embed report.html
	pageSource string
	//go:embed chart.svg
	chartSource string
)

var page = template.Must(template.New("report").Funcs(template.FuncMap{
	"line": text.Line, "lines": text.Lines, "url": URL, "title": title,
	"outcome": outcome, "judgement": judgement, "verdictOf": verdictOf,
	"rates": rateTable, "chart": chartOf, "add": func(a, b int) int { return a + b },
	"sub":    func(a, b int) int { return a - b },
	"longer": func(f check.Finding) float64 { return max(f.Clean.Seconds, f.Faulty.Seconds) },
}).Parse(`{{define "chart"}}` + chartSource + `{{end}}` + pageSource))

// html writes one page that needs no other file, and no script.
func (r Report) html(w io.Writer) error { return page.Execute(w, r) }
