package judge

const refusedCall = "refusedCalls: [{seconds: 1, address: 'cloud.invalid:443', flag: --real-cloud}], "

var refusedCallPairs = []pair{
	{
		CallRefused, refusedCall + `checkpoints: [{name: ready, resources: [FAILING 'Get "https://cloud.invalid/a"'}]}}]}]`,
		"//cloud.invalid", "//other.cloud.invalid", "cloud.invalid:443: to allow it, add --real-cloud", "",
	},
	{
		CallRefused, refusedCall + "checkpoints: [{name: ready, seconds: 2, resources: [FAILING got status 403}]}}]}]",
		"got status 403", "the name is too long", "that may be why", "",
	},
	{
		CallRefused, refusedCall + "checkpoints: [{name: ready, seconds: 2, resources: [{THING}}]}]",
		"checkpoints:", "writes: [REFUSED], checkpoints:", "that may be why", "",
	},
	{
		CallRefused, refusedCall +
			"checkpoints: [{name: ready, seconds: 0.5, resources: [READY]}, {name: deleted, seconds: 3, resources: [READY]}]",
		"seconds: 0.5", "seconds: 2", "that may be why", "",
	},
}
