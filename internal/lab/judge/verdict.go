package judge

import (
	"fmt"
	"slices"
)

// A Verdict is what a check says of the provider. The zero value is Unknown, so a fact that is lost cannot make a pass.
type Verdict int

// The verdicts.
const (
	Unknown Verdict = iota // It could not see what it needed.
	Pass
	Fail
	Skipped // It does not apply to these manifests.
)

var verdictNames = []string{"unknown", "pass", "fail", "skipped"}

func (v Verdict) String() string { return verdictNames[v] }

// MarshalText gives its name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads its name.
func (v *Verdict) UnmarshalText(text []byte) error {
	i := slices.Index(verdictNames, string(text))
	if i < 0 {
		return fmt.Errorf("there is no verdict %q", text)
	}
	*v = Verdict(i)
	return nil
}
