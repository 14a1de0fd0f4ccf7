package history

import "testing"

func TestWhichCallsAreChanges(t *testing.T) {
	for _, c := range []struct {
		method, name        string
		isLearnt, isAChange bool
	}{
		{"GET", "GET /things", false, false},
		{"POST", "POST /things", false, true},
		{"POST", "POST /things", true, false},
		{"POST", "DescribeVpcs", false, false},
		{"POST", "POST /v1/*:getIamPolicy?alt", false, false},
		{"POST", "POST /v1/*:setIamPolicy?alt", false, true},
		{"POST", "query viewer", false, false},
		{"POST", "mutation addTeam", false, true},
		{"PUT", "PUT /v1/auth/approle/login", true, false},
		{"PUT", "PUT /v1/auth/userpass/login/*", true, false},
		{"PUT", "PUT /v1/users/*/login", false, true},
		{"PUT", "PUT /*?ownershipControls", true, true},
	} {
		var reads []string
		if c.isLearnt {
			reads = []string{c.name}
		}
		if (Call{Method: c.method, Name: c.name}).IsChange(reads) != c.isAChange {
			t.Errorf("%+v is not so", c)
		}
	}
}
