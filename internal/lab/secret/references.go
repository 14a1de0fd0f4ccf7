package secret

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
)

// A reference stands in for a text, and has its address in the user's manifests:
//
//	REDACTED(Secret:NAMESPACE/NAME:KEY)         the value of a key
//	REDACTED(Secret:NAMESPACE/NAME:KEY#base64)  the same, as the field data has it
//	REDACTED(Secret:NAMESPACE/NAME:KEY#LABEL)   a part of it, such as #password
//	REDACTED(KIND:NAME:PATH)                    a field of another manifest
//
// An address is only ever looked up among the manifests that the user has named. It cannot name a
// file or a variable, nor cut a value into pieces that would be too short to hide.
var (
	reference    = regexp.MustCompile(Redacted + `\(([` + addressCharacters + `]+)\)`)
	notInAddress = regexp.MustCompile(`[^` + addressCharacters + `]`)
)

const (
	addressCharacters = `\w./:#~\[\]-`
	// unknownAddress is that of a value which the manifests do not have, such as one that a provider has made.
	unknownAddress = "unknown"
)

func referenceTo(address string) string { return Redacted + "(" + address + ")" }

func isReference(text string) bool { return text != "" && reference.FindString(text) == text }

// HasReferences says whether a text needs values from the user's manifests.
func HasReferences(text string) bool { return reference.MatchString(scenario.Mask(text)) }

// manifests has the texts of the user's manifests, as they were before any run renamed them.
type manifests struct {
	byAddress map[string]source
	// addresses has those of each text, with those in Secrets first.
	addresses map[string][]string
}

// A source is what an address leads to.
type source struct {
	text     string
	isNumber bool
}

// LearnManifests adds the values in the user's manifests, so that files can refer to them.
func (v *Values) LearnManifests(objects []*kube.Object) {
	for _, o := range objects {
		v.Learn(o)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.manifests.byAddress == nil {
		v.manifests = manifests{byAddress: map[string]source{}, addresses: map[string][]string{}}
	}
	// Examples often repeat a Secret. As with kubectl apply, the last one counts.
	for _, o := range slices.Backward(objects) {
		if isSecret(o) {
			v.manifests.addSecret(o)
		}
	}
	for _, o := range objects {
		v.manifests.addFields(o.GetKind()+":"+o.GetName()+":", o.Object)
	}
}

func (m manifests) addSecret(o *kube.Object) {
	for _, field := range []string{"stringData", "data"} {
		data := kube.FieldsAt(o, field)
		for _, key := range slices.Sorted(maps.Keys(data)) {
			p := place{field: field, key: key, text: scalarText(data[key])}
			address := fmt.Sprintf("Secret:%s/%s:%s", o.GetNamespace(), o.GetName(), key)
			encoded := p.text
			if field == "stringData" {
				encoded = base64.StdEncoding.EncodeToString([]byte(p.text))
			}
			m.add(address, source{text: p.plain()})
			m.add(address+"#base64", source{text: encoded})
			trimmed := strings.TrimSpace(p.plain())
			m.add(address+"#trimmed", source{text: trimmed})
			for _, inner := range partsOf(part{label: key, text: trimmed}) {
				m.add(address+"#"+inner.label, source{text: inner.text})
			}
		}
	}
}

func (m manifests) addFields(prefix string, fields map[string]any) {
	kube.Walk(fields, "", func(f kube.Visited) bool {
		address := prefix + strings.TrimPrefix(f.Path, ".")
		switch value := f.Value.(type) {
		case int64, float64:
			m.add(address, source{text: scalarText(value), isNumber: true})
		case string:
			m.add(address, source{text: value})
			if f.Name == updateAnnotation {
				m.addFields(prefix+"update-parameter.", scenario.ParseFields(value))
			}
		}
		return true
	})
}

// add numbers an address that another text has taken.
func (m manifests) add(address string, s source) {
	address = notInAddress.ReplaceAllString(address, "_")
	free := address
	for n := 2; ; n++ {
		earlier, taken := m.byAddress[free]
		if !taken {
			break
		}
		if earlier == s {
			return
		}
		free = fmt.Sprint(address, "~", n)
	}
	m.byAddress[free] = s
	m.addresses[s.text] = append(m.addresses[s.text], free)
}

// addressOf returns that of a text, or "". Where several keys have one value, it picks by the
// Secret's name, which a run has added to, and by the key.
func (v *Values) addressOf(s source, secretName, key string) (best string) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	bestScore := -1
	for _, address := range v.manifests.addresses[s.text] {
		if v.manifests.byAddress[address] != s {
			continue
		}
		score := 0
		if rest, inSecret := strings.CutPrefix(address, "Secret:"); inSecret && key != "" {
			_, nameAndKey, _ := strings.Cut(rest, "/")
			score = 2 * sharedPrefix(nameAndKey, secretName)
			if strings.HasSuffix(strings.TrimSuffix(address, "#base64"), ":"+key) {
				score++
			}
		}
		if score > bestScore {
			best = address
			bestScore = score
		}
	}
	return best
}

// standIn returns what a file has in place of a text with this address.
func (v *Values) standIn(address string) string {
	v.mu.RLock()
	defer v.mu.RUnlock()
	switch {
	case address != "":
		return referenceTo(address)
	case v.manifests.byAddress != nil:
		return referenceTo(unknownAddress)
	}
	return Redacted
}

// Refer returns a text with a reference in place of each value, so that Fill can put it back.
func (v *Values) Refer(text string) string { return v.referInField("", text) }

func (v *Values) referInField(field, text string) string {
	references := reference.FindAllStringIndex(text, -1)
	spans := slices.DeleteFunc(v.find(field, text), func(s span) bool {
		return slices.ContainsFunc(references, func(r []int) bool { return r[0] <= s.from && s.to <= r[1] })
	})
	addressOf := func(s span) string { return v.addressOf(source{text: text[s.from:s.to]}, "", "") }
	// An escaped value has no address of its own, but the whole field may have one.
	if slices.ContainsFunc(spans, func(s span) bool { return addressOf(s) == "" }) {
		if address := v.addressOf(source{text: text}, "", ""); address != "" {
			return referenceTo(address)
		}
	}
	return replaceSpans(text, spans, func(s span) string { return v.standIn(addressOf(s)) })
}

// Fill returns a text with the values of the user's manifests in place of its references.
func (v *Values) Fill(text string) (string, error) {
	var first error
	filled := reference.ReplaceAllStringFunc(text, func(found string) string {
		s, err := v.follow(found)
		if first == nil {
			first = err
		}
		return s.text
	})
	return filled, first
}

func (v *Values) follow(found string) (source, error) {
	address := reference.FindStringSubmatch(found)[1]
	v.mu.RLock()
	s, known := v.manifests.byAddress[address]
	given := v.manifests.byAddress != nil
	v.mu.RUnlock()
	switch {
	case address == unknownAddress:
		return s, errors.New("a Secret's value was taken out here that none of the manifests has: put it in place of " +
			found + " by hand")
	case !given:
		return s, fmt.Errorf("%s stands for a Secret's value: add --secrets PATH, with the manifests that were checked",
			scenario.Unmask(found))
	case !known:
		return s, fmt.Errorf("the manifests in --secrets have nothing for %s: give each file that was checked",
			scenario.Unmask(found))
	case strings.Contains(s.text, "${data."):
		return s, fmt.Errorf("the value for %s uses ${data.NAME}: give that in the file of --data-source",
			scenario.Unmask(found))
	}
	if !strings.HasPrefix(address, "Secret:") && len(v.find("", s.text)) == 0 {
		v.add(address, "", s.text) // It was hidden as a connection Secret's value, which this run has yet to see.
	}
	return s, nil
}

// FillFile is Fill for a scenario's file. Whatever a value has in it, it stays one field's text.
func (v *Values) FillFile(file string) (string, error) {
	documents, err := scenario.Documents(scenario.Mask(file))
	if err != nil {
		return "", err
	}
	size := 0
	var fill func(n *yaml.Node) error
	fill = func(n *yaml.Node) error {
		for _, child := range n.Content {
			if err := fill(child); err != nil {
				return err
			}
		}
		if n.Kind != yaml.ScalarNode || !reference.MatchString(n.Value) {
			return nil
		}
		var last source
		for _, found := range reference.FindAllString(n.Value, -1) {
			if last, err = v.follow(found); err != nil {
				return fmt.Errorf("line %d: %w", n.Line, err)
			}
			size += len(last.text)
		}
		if size > scenario.MostExpanded {
			return fmt.Errorf("line %d: the values that this file refers to are larger than the limit of 4 MiB", n.Line)
		}
		if last.isNumber && isReference(n.Value) {
			n.Value = last.text
			n.Tag = ""
			n.Style = 0
			return nil
		}
		filled, _ := v.Fill(n.Value) // Each reference has just been followed.
		n.SetString(filled)
		n.Style = yaml.DoubleQuotedStyle // On one line, so that the lines below keep their numbers.
		return nil
	}
	for _, document := range documents {
		if err := fill(document); err != nil {
			return "", err
		}
	}
	return encode(documents), nil
}
