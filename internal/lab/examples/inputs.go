package examples

import (
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/lab/scenario"
	"github.com/provider-repro/provider-repro/internal/lab/secret"
)

// An Input is a Secret among the examples that a resource's spec names, and that its config does not.
type Input struct {
	Secret *kube.Object
	// Keys are those that the spec reads, and whose values can be any word.
	Keys []string
	// FollowedKeys are those whose new value should reach the cloud. One in initProvider or connectionDetails should not.
	FollowedKeys []string
}

var (
	// oneWord matches a value with no structure that a random one would lack.
	oneWord = regexp.MustCompile(`^[^\s:/{}<>"]+$`)
	// meaningfulKey matches one whose value must be something that the cloud knows.
	meaningfulKey = regexp.MustCompile(`(?i)(user(name)?|host(name)?|endpoint|address|port|region|email|id|url|database)$`)
)

// InputsOf returns a resource's.
func (e *Examples) InputsOf(resource *kube.Object) (inputs []Input) {
	followed := &kube.Object{Object: kube.CopyFields(resource.Object)}
	delete(kube.FieldsAt(followed, "spec"), "initProvider")
	delete(kube.FieldsAt(followed, "spec"), "connectionDetails")
	for _, o := range e.Objects {
		readsIt := func(user *kube.Object) bool { return reads(user, o) }
		if !readsIt(resource) || slices.ContainsFunc(e.WithRole(crossplane.Config), readsIt) {
			continue
		}
		input := Input{Secret: o, Keys: keysReadBy(resource, o)}
		if reads(followed, o) {
			input.FollowedKeys = keysReadBy(followed, o)
		}
		inputs = append(inputs, input)
	}
	return inputs
}

// keysReadBy returns the keys of a Secret that a spec names, or else each one, if their values can be any word.
func keysReadBy(user, o *kube.Object) []string {
	spec := string(scenario.Fields(kube.FieldsAt(user, "spec")).JSON())
	values := plainValues(o)
	keys := slices.Sorted(maps.Keys(values))
	named := slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		return !regexp.MustCompile(`[".:]` + regexp.QuoteMeta(key) + `\s*["}]`).MatchString(spec)
	})
	if len(named) > 0 {
		keys = named
	}
	return slices.DeleteFunc(keys, func(key string) bool {
		return !oneWord.MatchString(strings.TrimSpace(values[key])) || meaningfulKey.MatchString(key)
	})
}

// reads says whether an object's spec names a Secret, in a field or in a template.
func reads(user, o *kube.Object) bool {
	key := kube.KeyOf(o)
	if o.GroupVersionKind() != kube.Secret {
		return false
	}
	for _, value := range kube.Leaves(user.Object["spec"], "") {
		for _, m := range crossplane.SecretPlaceholder.FindAllStringSubmatch(value, -1) {
			if m[1] == key.Name && m[2] == key.Namespace {
				return true
			}
		}
	}
	return slices.ContainsFunc(secretNames(user), func(n secretName) bool { return n.names(key) })
}

func plainValues(o *kube.Object) map[string]string {
	values := map[string]string{}
	for key, encoded := range kube.FieldsAt(o, "data") {
		plain, _ := base64.StdEncoding.DecodeString(fmt.Sprint(encoded)) // The API server refuses what is not base64.
		values[key] = string(plain)
	}
	for key, plain := range kube.FieldsAt(o, "stringData") {
		values[key] = fmt.Sprint(plain)
	}
	return values
}

// ConfigHasCredentials says whether a resource's config names a Secret with a password or a token to search for.
func (e *Examples) ConfigHasCredentials(resource *kube.Object) bool {
	config := e.ConfigOf(resource)
	return config != nil && slices.ContainsFunc(e.Objects, func(o *kube.Object) bool {
		return reads(config, o) && hasCredentials(o)
	})
}

// IsSearchable says whether it has a value that no text could have by chance.
func (i Input) IsSearchable() bool { return len(i.Keys) > 0 || hasCredentials(i.Secret) }

func hasCredentials(o *kube.Object) bool {
	var values secret.Values
	values.Learn(o)
	return len(values.CredentialsIn(strings.Join(slices.Collect(maps.Values(plainValues(o))), "\n"))) > 0
}
