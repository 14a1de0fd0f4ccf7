package judge

import "testing"

func TestAnUpdateCanBringBackWhatWasDeleted(t *testing.T) {
	const update = "{object: KEY, seconds: 2.5, verb: update}"
	for name, c := range map[string]struct {
		operations, cloud string
		want              updateState
	}{
		"the cloud lists it again":   {update, "{externals: [a]}", updateArrived},
		"the cloud still lacks it":   {update, "{externals: []}", updateMissing},
		"the cloud cannot be listed": {update, "null", updateUnseen},
		"the provider does nothing":  {"", "{externals: []}", updateMissing},
	} {
		t.Run(name, func(t *testing.T) {
			h := read(t, quietFrom3+`, operations: [`+c.operations+`],
  drifts: [{object: KEY, seconds: 1.5, ended: 2, how: delete, cloud: {externals: []}}],
  checkpoints: [{name: ready, seconds: 1, cloud: {externals: [a]}},
    {name: repaired, seconds: 9, resources: [READY], cloud: `+c.cloud+`}]`)
			if got := repairOf(h, h.Checkpoints[1]); got.state != c.want {
				t.Errorf("got %+v, want %d", got, c.want)
			}
		})
	}
}
