package examples

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// How to find the name that a manifest gives its external resource, and to make another of the same shape.

// filledPlaceholder matches what a survey puts in place of ${Rand.RFC1123Subdomain}.
var filledPlaceholder = regexp.MustCompile(`op-[bcdfghjklmnpqrstvwxz2456789]{8}`)

func isRandom(name string) bool {
	return strings.Contains(name, Run) || randomPlaceholder.MatchString(name) || filledPlaceholder.MatchString(name)
}

// suffixLength is that of a run's name.
const suffixLength = 8

// withSuffix returns a name of the same shape. The suffix goes before the first dot, so that a host stays
// in its domain and a queue keeps its .fifo. It makes no name longer than 32 characters, or than it was.
func withSuffix(name, suffix string) string {
	start := strings.IndexFunc(name, isAlphanumeric)
	end := len(strings.TrimRight(name, "/"))
	if dot := strings.IndexAny(name[start:], ".@"); dot >= 0 {
		end = start + dot
	}
	stem, ending := name[:end], name[end:]
	dash := ""
	if strings.Contains(stem, "-") {
		dash = "-"
	}
	const checksumLength = 4
	room := max(32, len(name)) - len(ending+dash) - suffixLength
	if len(stem) > room && room > start+checksumLength {
		// The checksum keeps apart two names that start alike.
		stem = fmt.Sprintf("%s%04x", strings.ToValidUTF8(stem[:room-checksumLength], ""),
			crc32.ChecksumIEEE([]byte(name))&0xffff)
	}
	return stem + dash + suffix + ending
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isFixedName is false for a random name, and for one with a meaning of its own, such as $default, @ or /.
func isFixedName(name string) bool {
	return strings.ContainsFunc(name, isAlphanumeric) && !strings.HasPrefix(name, "$") && !isRandom(name)
}

var (
	// compoundID matches a URL, an ARN, a cloud's path, or several values that are joined.
	compoundID = regexp.MustCompile(`[:|,]|^/?(subscriptions|projects|organizations)/`)
	// generatedPart matches a number, a long number, hexadecimal, or letters and digits that alternate.
	generatedPart = regexp.MustCompile(`^\d+$|\d{8}|(^|[^a-z])[0-9a-f]{8,}|(?i)(\d[a-z]+){2}\d|[A-Z0-9]{12}`)
)

// isAssigned says whether an external name looks like an ID that a cloud has picked. An error
// either way is safe, since the copy keeps neither.
func isAssigned(externalName string) bool {
	return compoundID.MatchString(externalName) || generatedPart.MatchString(externalName)
}

// nameFields returns the fields among some parameters that hold a resource's own name, the likeliest first.
func nameFields(kind string, parameters map[string]any, schema crossplane.Schema) []string {
	var sure, likely []string
	for _, field := range slices.Sorted(maps.Keys(parameters)) {
		value, _ := parameters[field].(string)
		stem, hasAttribute := cutAttribute(field)
		switch {
		case value == "" || schema.IsReferable(field) || schema.At(field)["enum"] != nil:
		case strings.ContainsAny(value, "\"\n"): // That is a document, such as the policy of a Policy.
		case isCatalogueName(kind, field, schema):
		case field == "name" || strings.EqualFold(field, kind):
			sure = append(sure, field)
		case hasAttribute && stem != "" && strings.HasSuffix(strings.ToLower(kind), stem):
			sure = append(sure, field)
		case field == "path" && strings.HasPrefix(value, "/"): // That is a folder, as in IAM.
		case slices.Contains([]string{"path", "key", "slug", "alias", "identifier", "uid", "title", "username"}, field):
			likely = append(likely, field)
		}
	}
	if len(sure) > 0 {
		return sure
	}
	return likely
}

// picksFromCatalogue matches the description of a field that names what the cloud offers, such as an extension.
var picksFromCatalogue = regexp.MustCompile(`(?i)\bto (be )?(install|enabl|activat)`)

func isCatalogueName(kind, field string, schema crossplane.Schema) bool {
	stem, _ := cutAttribute(field)
	isName := field == "name" || stem != "" && strings.HasSuffix(strings.ToLower(kind), stem)
	return isName && picksFromCatalogue.MatchString(schema.At(field).Text("description"))
}

var attribute = regexp.MustCompile(`(?i)(name|id|identifier|arn|url)s?$`)

// cutAttribute returns "role" for roleName.
func cutAttribute(field string) (stem string, found bool) {
	return strings.ToLower(attribute.ReplaceAllString(field, "")), attribute.MatchString(field)
}

// fits says whether a field's schema takes a name, in which the run's own may still be a placeholder.
func fits(name string, schema crossplane.Schema) bool {
	return schema.Takes(strings.ReplaceAll(name, Run, "r"+strings.Repeat("x", suffixLength-1)))
}

// renameInBodies gives a suffix to the name in each request's body below some parameters, as provider-http has
// them. It leaves one that another field spells too, since the provider then looks for it under that name.
func renameInBodies(parameters map[string]any, suffix string) {
	leaves := kube.Leaves(parameters, "")
	kube.Walk(parameters, "", func(f kube.Visited) bool {
		body, _ := f.Value.(string)
		var named struct{ Name, Username string }
		if f.Name != "body" || json.Unmarshal([]byte(body), &named) != nil {
			return true
		}
		for _, name := range []string{named.Name, named.Username} {
			isInURL := slices.ContainsFunc(slices.Collect(maps.Values(leaves)), func(value string) bool {
				return strings.HasSuffix(value, "/"+name) || strings.Contains(value, "/"+name+`"`)
			})
			if isFixedName(name) && !isInURL {
				field := regexp.MustCompile(`((?i:"(user)?name")\s*:\s*)` + regexp.QuoteMeta(strconv.Quote(name)))
				body = field.ReplaceAllStringFunc(body, func(match string) string {
					return strings.TrimSuffix(match, strconv.Quote(name)) + strconv.Quote(withSuffix(name, suffix))
				})
			}
		}
		f.Parent[f.Name] = body
		return true
	})
}
