package connect

import (
	"strings"
	"testing"
	"time"
)

func TestCheckToken(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct{ data, want string }{
		"clean":                {data: `{"token":"s3cret"}`},
		"a byte-order mark":    {data: "\ufeff" + `{"token":"s3cret"}`},
		"CRLF":                 {data: "{\r\n\"token\": \"s3cret\"\r\n}\r\n"},
		"a last newline":       {data: `{"token":"s3cret"}` + "\n"},
		"UTF-16":               {data: "\xff\xfe" + strings.Join(strings.Split(`{"token":"s3cret"}`, ""), "\x00") + "\x00"},
		"a future date":        {data: `{"token":"s3cret","expiresAt":"2030-01-01T00:00:01Z"}`},
		"a past date, in zone": {`{"token":"s3cret","expiresAt":"2030-01-01T00:30:00+01:00"}`, "ExpiredCredentials"},
		"a bad date":           {`{"token":"t","expiresAt":"s3cret"}`, "RFC 3339"},
		"empty":                {"", "not valid JSON"},
		"a bare token":         {"s3cret", "not valid JSON"},
		"the wrong shape":      {`{"token":["s3cret"]}`, "wrong shape"},
		"no token":             {`{"password":"s3cret"}`, "no token"},
	} {
		switch err := checkToken([]byte(c.data), now); {
		case (err == nil) != (c.want == ""):
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		case err != nil && (!strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "s3cret")):
			t.Errorf("%s: got %v, want %q and no token", name, err, c.want)
		}
	}
}
