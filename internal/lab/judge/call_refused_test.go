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
	{ // The first call may have been made for another run's resource.
		CallRefused, `checkpoints: [{name: ready, seconds: 2, resources: [{THING}}]}], refusedCalls: [
  {seconds: 1, address: 'other.invalid:443', flag: --real-cloud},
  {seconds: 1.1, address: 'metadata.invalid:80', flag: --real-cloud --host-credentials},
  {seconds: 1.2, address: 'cloud.invalid:443', flag: --real-cloud},
  {seconds: 3, address: 'late.invalid:443', flag: --real-cloud}]`,
		"seconds: 2", "seconds: 0.5",
		"call to cloud.invalid:443 and to other.invalid:443: to allow it, add --real-cloud; " +
			"repro refused the provider's call to metadata.invalid:80: to allow it, add --real-cloud --host-credentials;", "",
	},
}
