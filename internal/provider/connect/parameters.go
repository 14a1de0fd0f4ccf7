package connect

import (
	"encoding/json"
	"fmt"
	"regexp"

	"golang.org/x/text/unicode/norm"
)

// mostBytes is half of what etcd takes, since the status repeats the parameters.
const mostBytes = 780_000

var (
	// Terraform's SDK flattens a map to keys such as tags.a, and keeps lengths under # and %.
	lengthKey = regexp.MustCompile(`^$|(^|\.)[#%]$`)
	// Upjet runs a value such as ${upper("a")} as HCL.
	hclCall = regexp.MustCompile(`\$\{\w+\s*\(`)
)

// checkParameters refuses what Terraform would lose or change. The resource would else never
// match its external resource, and would be updated for ever.
func checkParameters(parameters map[string]any) error {
	if b, err := json.Marshal(parameters); err != nil || len(b) > mostBytes {
		return fmt.Errorf(
			"the parameters take %d bytes, and the API server has room for at most %d, since the status repeats them",
			len(b), mostBytes)
	}
	for name, value := range parameters {
		entries, isMap := value.(map[string]any)
		if !isMap {
			entries = map[string]any{name: value}
		}
		for key, value := range entries {
			switch text, _ := value.(string); {
			case lengthKey.MatchString(key):
				return fmt.Errorf(
					"%s cannot have the key %.100q: Terraform keeps a map's length under # and %%, and drops an empty key", name, key)
			case !norm.NFC.IsNormalString(key) || !norm.NFC.IsNormalString(text):
				return fmt.Errorf(
					"%s has a decomposed character under %+.100q, which Terraform would change: write it in Unicode's form NFC",
					name, key)
			case hclCall.MatchString(text):
				return fmt.Errorf(
					"%s has a value under %.100q that upjet would run as a function call: leave out the ${", name, key)
			}
		}
	}
	return nil
}
