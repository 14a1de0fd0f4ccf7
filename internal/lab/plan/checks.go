package plan

import "slices"

// The checks. Settles, Import and Upgrade are results of a survey too.
const (
	Lifecycle         = "lifecycle"
	Settles           = "settles"
	Policies          = "policies"
	NamespaceDeletion = "namespace-deletion"
	ConfigInUse       = "config-in-use"
	Crash             = "crash"
	APIErrors         = "api-errors"
	StaleCache        = "stale-cache"
	Edits             = "edits"
	Drift             = "drift"
	Secrets           = "secrets"
	CloudErrors       = "cloud-errors"
	Import            = "import"
	Conversion        = "conversion"
	Upgrade           = "upgrade"
)

// The other results of a survey.
const (
	Applies = "applies"
	Ready   = "ready"
	Update  = "update"
	Delete  = "delete"
)

var (
	// UsualChecks are those that need no flag.
	UsualChecks = []string{
		Lifecycle, Settles, Policies, NamespaceDeletion, ConfigInUse, Crash, APIErrors, StaleCache, Edits, Drift, Secrets,
	}
	// DerivingChecks make up values, which on a real cloud could make a thing public, costly or undeletable.
	DerivingChecks = []string{Edits, Drift}
	// ChecksWithCleanRuns are those that rest on the provider's clean runs.
	ChecksWithCleanRuns = slices.Concat(UsualChecks, []string{CloudErrors, Import})
	// Checks has each, in order.
	Checks = slices.Concat(ChecksWithCleanRuns, []string{Conversion, Upgrade})
	// SurveyResults has each of those, in order. Upgrade is there only with --upgrade-from.
	SurveyResults = []string{Applies, Ready, Settles, Update, Import, Delete, Upgrade}
)
