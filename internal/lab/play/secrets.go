package play

import (
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/history"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// plant takes a step of that name. It changes the Secret's manifest too, since a clean-up may create that again.
func (p *player) plant(ctx context.Context, s scenario.Step) error {
	w, key := p.watcher, s.About[0]
	i := slices.IndexFunc(p.scenario.Manifests, func(o *kube.Object) bool { return kube.KeyOf(o) == key })
	if i < 0 || p.scenario.Manifests[i].GroupVersionKind() != kube.Secret {
		return fmt.Errorf("%s is no Secret among the manifests", key)
	}
	manifest := p.scenario.Manifests[i]
	planted := &w.Planted.Old
	if slices.ContainsFunc(w.History().Plantings, func(m history.Moment) bool { return m.Object == key }) {
		planted = &w.Planted.New
	}
	values := map[string]any{}
	for _, name := range s.Plant {
		value := "Rp7" + strings.ToLower(rand.Text()[:17]) // Most rules for passwords take this.
		values[name] = value
		planted.AddPassword("the key "+name+" of "+key.String(), value)
		unstructured.RemoveNestedField(manifest.Object, "data", name)
		if err := unstructured.SetNestedField(manifest.Object, value, "stringData", name); err != nil {
			return fmt.Errorf("cannot plant a value in %s: %w", key, err)
		}
	}
	w.Cluster.Secrets.Learn(manifest)
	w.Say("puts random values in " + key.String())
	moment := history.Moment{Seconds: w.Seconds(), Object: key}
	w.Record(func(h *history.History) { h.Plantings = append(h.Plantings, moment) })
	if live := w.Get(key); live != nil {
		return p.writer.patch(ctx, live, scenario.Fields{"stringData": values})
	}
	return nil
}

// mostFound bounds the places that a search names.
const mostFound = 8

// logMessage matches that of a line in either of zap's forms.
var logMessage = regexp.MustCompile(`\t([^\t]{1,80})\t\{|"msg":"([^"]{1,80})"`)

func placeInLog(line string) string {
	if match := logMessage.FindStringSubmatch(line); match != nil {
		return fmt.Sprintf("the line %q in the provider's log", match[1]+match[2])
	}
	return "the provider's log"
}

// searchForSecrets looks for the planted values, and for the passwords and tokens in the run's other Secrets.
func (p *player) searchForSecrets() (*history.Search, error) {
	w := p.watcher
	var given secret.Values
	var written []string // A value that the user has put outside a Secret is no leak of the provider's.
	for _, o := range p.scenario.Manifests {
		if o.GroupVersionKind() == kube.Secret {
			given.Learn(o)
		}
	}
	for _, o := range p.scenario.Manifests {
		if o.GroupVersionKind() != kube.Secret {
			written = append(written, given.CredentialsIn(string(scenario.Fields(o.Object).JSON()))...)
		}
	}
	search := &history.Search{Places: []string{"the resources", "their events"}}
	look := func(place, text string) {
		origins := slices.Concat(w.Planted.Old.CredentialsIn(text), w.Planted.New.CredentialsIn(text))
		if len(origins) == 0 {
			origins = given.CredentialsIn(text)
		}
		for _, origin := range origins {
			found := place + " has " + origin
			if !slices.Contains(written, origin) && !slices.Contains(search.Found, found) && len(search.Found) < mostFound {
				search.Found = append(search.Found, found)
			}
		}
	}
	for _, o := range w.Resources() {
		for _, part := range []string{"metadata", "spec", "status"} {
			look("the "+part+" of "+o.GetKind(), string(scenario.Fields(kube.FieldsAt(o, part)).JSON()))
		}
	}
	for _, event := range w.Matching(kube.IsEvent) {
		look("the event "+kube.String(event, "reason"), kube.String(event, "message"))
	}
	if w.Cluster.Plane == nil {
		return search, nil
	}
	provider := w.Cluster.Plane.Provider
	log, err := provider.LogBetween(p.logFrom, provider.LogSize())
	for line := range strings.Lines(log) {
		if w.Planted.Old.Contains(line) || w.Planted.New.Contains(line) || given.Contains(line) {
			look(placeInLog(w.Cluster.Secrets.Hide(line)), line)
		}
	}
	search.Places = append(search.Places, "the provider's log")
	return search, err
}
