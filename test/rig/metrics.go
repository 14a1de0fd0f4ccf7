package rig

import (
	"net/http"
	"testing"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// Metric returns the sum of the provider's counters, gauges or histogram counts that have this name, and
// these labels, each written as name="value".
func (r *Rig) Metric(tb testing.TB, name string, labels ...string) (sum float64) {
	tb.Helper()
	req, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, "http://"+r.Provider.Metrics+"/metrics", nil)
	Must(tb, err)
	resp, err := http.DefaultClient.Do(req)
	Must(tb, err)
	defer func() { _ = resp.Body.Close() }()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(resp.Body)
	Must(tb, err)
	for _, m := range families[name].GetMetric() {
		if HasAll(labelsOf(m), labels...) {
			sum += m.GetCounter().GetValue() + m.GetGauge().GetValue() + float64(m.GetHistogram().GetSampleCount())
		}
	}
	return sum
}

func labelsOf(m *dto.Metric) string {
	labels := model.LabelSet{}
	for _, pair := range m.GetLabel() {
		labels[model.LabelName(pair.GetName())] = model.LabelValue(pair.GetValue())
	}
	return labels.String()
}
