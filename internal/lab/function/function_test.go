package function

import (
	"fmt"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protojson"
)

func TestRunFunction(t *testing.T) {
	const input = `"input": {"resources": [{"name": "a", "base": {"kind": "Thing"}}]}`
	observed := func(o string) string { return input + `, "observed": {"resources": {"a": {"resource": ` + o + `}}}` }
	for request, want := range map[string]string{
		input: "1 READY_FALSE",
		input + `, "desired": {"resources": {"earlier": {}}}`:                          "2 READY_FALSE",
		observed(`{"status": {"conditions": [{"type": "Ready", "status": "False"}]}}`): "1 READY_FALSE",
		observed(`{"status": {"conditions": [{"type": "Ready", "status": "True"}]}}`):  "1 READY_TRUE",
		observed(`{"kind": "Secret"}`):                                                 "1 READY_TRUE",
		`"input": {}`:                                                                  "needs a list",
		strings.Replace(input, `"base"`, `"patches": [], "base"`, 1):                   "--function",
	} {
		req := &fnv1.RunFunctionRequest{}
		if err := protojson.Unmarshal([]byte("{"+request+"}"), req); err != nil {
			t.Fatal(err)
		}
		rsp, err := function{}.RunFunction(t.Context(), req)
		resources := rsp.GetDesired().GetResources()
		got := fmt.Sprint(len(resources), resources["a"].GetReady(), rsp.GetResults())
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s: %v", request, got, want, err)
		}
	}
}
