package scenario

import (
	"strings"
	"testing"
)

func TestWhereAnEditLeavesTraces(t *testing.T) {
	change := &ExpectedEdit{Name: "colour", Old: []string{"red"}, New: []string{"redx1"}}
	flag := &ExpectedEdit{Name: "dnsSupport", Old: []string{"false"}, New: []string{"true"}}
	removal := &ExpectedEdit{Name: "redrivePolicy", Old: []string{"dead"}}
	for _, c := range []struct {
		edit   *ExpectedEdit
		values map[string]string
		want   string
	}{
		{change, map[string]string{"Tags.member.2.Value": "REDX1"}, "new Get Tags.member.Value"},
		{change, map[string]string{"a[3]": `{"c": "red"}`, "b": "shredded"}, "old Get a"},
		{flag, map[string]string{"Dns_Support.Value": "true", "IsDefault": "true"}, "new Get Dns_Support.Value"},
		{flag, map[string]string{"Name": "DnsSupport", "Value": "true"}, "new Get Value"},
		{removal, map[string]string{"RedrivePolicy": "arn:dead"}, "field Get RedrivePolicy, old Get RedrivePolicy"},
		{removal, map[string]string{"RedrivePolicy": ""}, "blank Get RedrivePolicy"},
		{nil, map[string]string{"a": "red"}, ""},
	} {
		if got := strings.Join(c.edit.TracesIn("Get", c.values), ", "); got != c.want {
			t.Errorf("%v has %q, want %q", c.values, got, c.want)
		}
	}
}
