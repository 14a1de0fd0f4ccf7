package plan

// PassesWhen says of each check what its pass means. The reference is written from it.
var PassesWhen = map[string]string{
	Lifecycle:         "A resource becomes Ready, takes an update, and goes with its usage and its external resource.",
	Settles:           "A Ready resource stops changing.",
	Policies:          "Nothing is changed under a pause or `Observe`, and nothing is deleted without `Delete`.",
	NamespaceDeletion: "The namespace goes, in whichever order its resources, usages and configs are deleted.",
	ConfigInUse:       "A config is held by its own users, and not by a namesake's.",
	Crash:             "The provider is killed before or after any write, and still ends where a clean run does.",
	APIErrors:         "It ends there when a write is refused with 409 or 500, once or for 4 s, or its reply is lost.",
	StaleCache:        "It ends there when its watches lag 3 s.",
	Edits:             "Each derived edit arrives, or is refused by the API server or in a condition.",
	Drift:             "A change or a deletion behind the provider's back is put right.",
	Secrets: "No Secret's value is exposed, a new one arrives or is refused, a deletion does not need it, " +
		"and a restart changes no connection Secret.",
	CloudErrors: "It ends as a clean run does, or stops and says why, when a call to the cloud fails. It needs `--cloud`.",
	Import:      "A second resource with the same external name becomes Ready, and changes nothing. It runs with `--all`.",
	Conversion:  "A write through another API version loses no field of the spec. It runs with `--all`.",
	Upgrade:     "What the older provider made stays as it is, and is then deleted whole. It needs `--upgrade-from`.",
}
