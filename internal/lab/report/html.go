package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"

	"github.com/provider-repro/provider-repro/internal/lab/conclusion"
	"github.com/provider-repro/provider-repro/internal/text"
)

var (
	//go:embed report.html
	pageSource string
	//go:embed chart.svg
	chartSource string
	//go:embed survey.html
	surveySource string
	//go:embed survey.js
	script string
)

var page = template.Must(template.New("report").Funcs(template.FuncMap{
	"line":        text.Line,
	"lines":       text.Lines,
	"url":         URL,
	"title":       title,
	"outcome":     outcome,
	"judgement":   judgement,
	"verdictOf":   verdictOf,
	"seenIn":      seenIn,
	"ownNotes":    ownNotes,
	"shortReason": shortReason,
	"count":       text.Count,
	"rates":       rateTable,
	"chart":       chartOf,
	"add":         func(a, b int) int { return a + b },
	"sub":         func(a, b int) int { return a - b },
	"script":      func() template.JS { return template.JS(script) },
	"scriptHash":  scriptHash,
	"longer":      func(f conclusion.Finding) float64 { return max(f.Clean.Seconds, f.Faulty.Seconds) },
}).Parse(`{{define "chart"}}` + chartSource + `{{end}}{{define "survey"}}` + surveySource + `{{end}}` + pageSource))

// scriptHash goes into the page's policy, so that it may run that one script and no other.
func scriptHash() string {
	sum := sha256.Sum256([]byte(script))
	return base64.StdEncoding.EncodeToString(sum[:])
}

// html writes one page that needs no other file. Only that of a survey has a script, for its filter.
func (r Report) html(w io.Writer) error { return page.Execute(w, r) }
