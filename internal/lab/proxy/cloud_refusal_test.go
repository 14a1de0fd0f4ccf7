package proxy

import (
	"net/http/httptest"
	"strings"
	"testing"
)

func TestARefusalIsInTheAPIsOwnForm(t *testing.T) {
	for _, c := range []struct {
		code       int
		form, want string
	}{
		{0, "", `{"message":"M"}`},
		{200, `{"id": "7"}`, `{"message":"M"}`},
		{200, `<?xml version="1.0"?><Bucket/>`, "<Error><Code>ServiceUnavailable</Code><Message>M</Message></Error>"},
		{404, `<html>Not found</html>`, `{"message":"M"}`},
		{404, `{"error": "User not found", "id": "7"}`, `{"error":"M"}`},
		{404, `{"errors": []}`, `{"errors":["M"]}`},
		{
			404, `{"error": {"code": 404, "status": "NOT_FOUND", "errors": [{"reason": "notFound"}]}}`,
			`{"error":{"code":503,"errors":[{"reason":"ServiceUnavailable"}],"status":"ServiceUnavailable"}}`,
		},
		{
			404, `{"kind": "Status", "status": "Failure", "reason": "NotFound", "code": 404}`,
			`{"code":503,"kind":"Status","reason":"ServiceUnavailable","status":"Failure"}`,
		},
	} {
		reply := httptest.NewRecorder()
		Refuse{Code: 503}.serveCall(reply, Call{}, Answer{Code: c.code, Body: []byte(c.form)})
		if got := strings.ReplaceAll(reply.Body.String(), refusalMessage, "M"); got != c.want || reply.Code != 503 {
			t.Errorf("after %s it is %d %s, want %s", c.form, reply.Code, got, c.want)
		}
	}
}
