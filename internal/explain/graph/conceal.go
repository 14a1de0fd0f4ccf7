package graph

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// Redacted stands in for a value of a Secret or a ConfigMap. An empty value stays empty.
const Redacted = "REDACTED"

// A Hider learns the values of a Secret, and hides them and their parts in any text.
type Hider interface {
	Learn(secret *kube.Object)
	Hide(text string) string
}

// Conceal takes the data out of each Secret and ConfigMap, also one inside another object, and takes the
// Secrets' values out of each error. It runs before any diagnosis, so neither a report nor a saved file has them.
// The hider may be nil. A value is then hidden only in the errors of the object that holds it.
func (s *Snapshot) Conceal(hider Hider) {
	held := map[types.UID][]string{}
	for _, o := range s.Objects {
		values := redact(o)
		if len(values) == 0 {
			continue
		}
		held[o.GetUID()] = values
		if hider != nil {
			hider.Learn(secretWith(values))
		}
	}
	hide := func(text string, values []string) string {
		for _, value := range values {
			text = hideWord(text, value)
		}
		if text = hideQuotedData(text); hider != nil && len(held) > 0 {
			return hider.Hide(text)
		}
		return text
	}
	for _, o := range s.Objects {
		if message, isEvent := o.Object["message"].(string); isEvent {
			o.Object["message"] = hide(message, held[types.UID(kube.String(o, "involvedObject", "uid"))])
		}
		for _, condition := range kube.Maps(o, "status", "conditions") {
			if message, has := condition.Object["message"].(string); has {
				condition.Object["message"] = hide(message, held[o.GetUID()])
			}
		}
	}
	for i := range s.Gaps {
		s.Gaps[i].Reason = hide(s.Gaps[i].Reason, nil)
	}
}

// redact works on an object and on each manifest inside it. It returns each spelling of the Secrets' values,
// the longest first.
func redact(o *kube.Object) []string {
	var values []string
	var visit func(value any)
	visit = func(value any) {
		switch v := value.(type) {
		case []any:
			for _, item := range v {
				visit(item)
			}
		case map[string]any:
			if v["kind"] != nil {
				values = append(values, redactManifest(&kube.Object{Object: v})...)
			}
			for _, field := range v {
				visit(field)
			}
		}
	}
	visit(o.Object)
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	return values
}

func redactManifest(o *kube.Object) (values []string) {
	kind := o.GetKind()
	if kind != Namespaces.Name || o.GetUID() == "" { // A reopening gives a namespace all its annotations back.
		keepKnownAnnotations(o)
	}
	if kind != kube.Secret.Kind && kind != kube.ConfigMap.Kind {
		return nil
	}
	for _, field := range []string{"data", "stringData", "binaryData"} {
		data, isMap := o.Object[field].(map[string]any)
		if !isMap && o.Object[field] != nil {
			data = map[string]any{field: o.Object[field]}
			o.Object[field] = Redacted
		}
		for key, value := range data {
			if value == nil || value == "" || value == Redacted {
				continue
			}
			if data[key] = Redacted; kind == kube.Secret.Kind {
				values = append(values, spellings(value)...)
			}
		}
	}
	return values
}

// spellings returns the ways in which an error can quote a value. A mistake can make it a number, a list or a map.
func spellings(value any) (all []string) {
	switch v := value.(type) {
	case string:
		if decoded, err := base64.StdEncoding.DecodeString(v); err == nil {
			return []string{v, string(decoded)}
		}
	case int64:
		return []string{fmt.Sprint(v), fmt.Sprint(float64(v))}
	case float64:
		return []string{fmt.Sprint(v), strconv.FormatFloat(v, 'f', -1, 64)}
	case []any:
		for _, item := range v {
			all = append(all, spellings(item)...)
		}
		return all
	case map[string]any:
		return spellings(slices.Collect(maps.Values(v)))
	}
	return []string{fmt.Sprint(value)}
}

// knownAnnotation matches those that a diagnosis reads. Tools such as kubectl, kapp and Fleet keep a copy
// of an object in one of their own, some of them compressed. So no other is kept.
var knownAnnotation = regexp.MustCompile(`^(([\w.-]+\.)?crossplane\.io/|argocd\.argoproj\.io/tracking-id$|` +
	`meta\.helm\.sh/|eks\.amazonaws\.com/role-arn$|iam\.gke\.io/|azure\.workload\.identity/)`)

func keepKnownAnnotations(o *kube.Object) {
	maps.DeleteFunc(kube.FieldsAt(o, "metadata", "annotations"), func(key string, value any) bool {
		text, _ := value.(string)
		return !knownAnnotation.MatchString(key) || strings.HasPrefix(strings.TrimSpace(text), "{")
	})
}

func secretWith(values []string) *kube.Object {
	data := map[string]any{}
	for i, value := range values {
		data[strconv.Itoa(i)] = value
	}
	secret := kube.Named(kube.Secret, "", "")
	secret.Object["stringData"] = data
	return secret
}

// hideWord hides a value where it is no part of a longer word, since a short one would match plain text.
func hideWord(text, value string) string {
	value = strings.TrimSpace(value)
	if value == "" || !strings.Contains(text, value) {
		return text
	}
	word, err := regexp.Compile(`(^|[^\pL\d])` + regexp.QuoteMeta(value) + `($|[^\pL\d])`)
	if err != nil { // It is not text.
		return strings.ReplaceAll(text, value, Redacted)
	}
	return word.ReplaceAllString(text, "${1}"+Redacted+"${2}")
}

// quotedData matches the ways in which the API server quotes the data of an object that it refuses.
// That object was never stored, so its values cannot be learned.
var quotedData = []*regexp.Regexp{
	regexp.MustCompile(`(\.(?:data|stringData|binaryData)\.\S+ expected \w+, got )(?:&?[\w.]*\{.*\}|\S+)`),
	regexp.MustCompile(`(\\*"(?:data|stringData|binaryData)\\*": ?)\{.*\}`),
	regexp.MustCompile(`(\b(?:data|stringData|binaryData):)map\[.*\]`),
}

func hideQuotedData(text string) string {
	if !strings.Contains(text, "stringData") && !strings.Contains(text, kube.Secret.Kind) &&
		!strings.Contains(text, kube.ConfigMap.Kind) && !strings.Contains(text, ".data.") {
		return text
	}
	for _, pattern := range quotedData {
		text = pattern.ReplaceAllString(text, "${1}"+Redacted)
	}
	return text
}
