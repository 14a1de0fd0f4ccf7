package judge

import (
	"strings"

	"github.com/provider-repro/provider-repro/internal/lab/history"
)

// CRDRefused finds an upgrade that cannot take place.
var CRDRefused = &Rule{
	Name: "crd-refused", Summary: "A new CRD does not apply", Verdict: Fail, Blocks: true,
	Expected: "each CRD of the new provider replaces the old one",
	find: func(h history.History, at history.Checkpoint) *Symptom {
		if len(h.RefusedCRDs) == 0 || len(h.Kills) == 0 || h.Kills[0] > at.Seconds {
			return nil
		}
		return &Symptom{Evidence: strings.Join(h.RefusedCRDs, "; ")}
	},
}
