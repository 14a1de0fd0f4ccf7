package secret

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/provider-repro/provider-repro/internal/kube"
)

func inBase64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func knowingKey(key, value string) *Values {
	o := kube.Named(kube.Secret, "team", "s")
	o.Object["stringData"] = map[string]any{key: value}
	v := &Values{}
	v.Learn(o)
	return v
}

func TestAPasswordIsFoundInEachUsualFormat(t *testing.T) {
	formats := []string{
		"postgres://admin:PW@db:5432/x?sslmode=disable",
		"redis://:PW@cache:6379/0",
		"mongodb+srv://app:PW@a.example.org,b.example.org/db",
		"app:PW@tcp(db:3306)/shop?parseTime=true",
		"jdbc:postgresql://db/x?user=app&password=PW&ssl=true",
		"jdbc:oracle:thin:scott/PW@db:1521:orcl",
		"host=db user=app password=PW dbname=x",
		"host=db password='PW' dbname=x",
		"Server=db;User Id=app;Password=PW;Encrypt=true",
		"Driver={x};Uid=app;Pwd={PW};",
		"DefaultEndpointsProtocol=https;AccountName=a;AccountKey=PW;EndpointSuffix=core.windows.net",
		"https://a.example.org/b?sv=2020&sig=PW&se=1",
		"db:5432:*:app:PW\n",
		"app:PW",
		"Bearer PW",
		"Authorization: Bearer PW\nAccept: */*",
		"X-Api-Key: PW",
		"Basic " + "BASE64",
		`{"Authorization": ["token PW"]}`,
		"# for CI\nexport API_KEY=PW\nexport B=2\n",
		"DB_PASSWORD=\"PW\" # rotated\r\nB=2\r\n",
		"[default]\naws_secret_access_key = PW\n",
		"db.password: PW\nnot yaml",
		"machine h login u password PW",
		"machine h\n\tlogin u\n\tpassword PW\n",
		"--user app --password PW",
		"<server><username>u</username><password>PW</password></server>",
		"apiVersion: v1\nkind: Config\nusers:\n- name: a\n  user: {token: PW}\n",
		`{"auths": {"registry.example.org": {"auth": "BASE64"}}}`,
		`{"env": "A=1\nTOKEN=PW\n"}`,
	}
	for _, password := range []string{"k9Xq2LmZ7vTw", "hunter2", "qzxw"} {
		for _, format := range formats {
			value := strings.NewReplacer("PW", password, "BASE64", inBase64("app:"+password)).Replace(format)
			if got := knowingKey("config", value).Hide("refused " + password + "."); got != "refused REDACTED." {
				t.Errorf("with the value %q, got %q", value, got)
			}
		}
	}
}

func TestOtherParts(t *testing.T) {
	const line1, line2 = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC", "BKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
	const pem = "-----BEGIN PRIVATE KEY-----\n" + line1 + "\n" + line2 + "\n-----END PRIVATE KEY-----\n"
	for _, c := range [][2]string{
		{pem, line2},
		{pem, line1 + line2},
		{"users:\n- user: {client-key-data: " + inBase64(pem) + "}", line1},
		{"postgres://app:p%40ss%2Fw0rd@db/x", "p@ss/w0rd"},
		{"postgres://app:p@ss/w0rd@db/x", "p@ss/w0rd"},
		{"Server=db;Password=two words&more;A=b", "two words&more"},
		{"https://ghp0123456789@git.example.org/a.git", "ghp0123456789"},
		{"https://hooks.example.org/services/T1/B2/Zx81Kq0PlmN4vB7cD2eF", "Zx81Kq0PlmN4vB7cD2eF"},
	} {
		if got := knowingKey("config", c[0]).Hide("<" + c[1] + ">"); got != "<REDACTED>" {
			t.Errorf("with the value %q, got %q", c[0], got)
		}
	}
}

func TestAValueIsFoundUnderAnyTwoEscapings(t *testing.T) {
	escapings := map[string]func(string) string{
		"none": func(s string) string { return s }, "query": url.QueryEscape, "path": url.PathEscape,
		"user": func(s string) string { return url.User(s).String() }, "html": html.EscapeString,
		"go":    func(s string) string { return strings.Trim(strconv.Quote(s), `"`) },
		"ascii": func(s string) string { return strings.Trim(strconv.QuoteToASCII(s), `"`) },
		"sql":   func(s string) string { return strings.ReplaceAll(s, "'", "''") },
		"json": func(s string) string {
			b, _ := json.Marshal(s)
			return strings.ReplaceAll(strings.Trim(string(b), `"`), "/", `\/`)
		},
		"xml": func(s string) string {
			var b strings.Builder
			_ = xml.EscapeText(&b, []byte(s))
			return b.String()
		},
	}
	for _, value := range []string{"CANARY odd&555<x>/é", `a"b\n'c+d%41&amp;e`, "tab\tand😀z", "a&b/1"} {
		v := knowingKey("password", value)
		for _, written := range []string{value, inBase64(value), hex.EncodeToString([]byte(value))} {
			for first, inner := range escapings {
				for second, outer := range escapings {
					text := "a%20b (" + outer(inner(written)) + ") c"
					if got := v.Hide(text); got != "a%20b (REDACTED) c" {
						t.Errorf("%s and then %s: %q became %q", first, second, text, got)
					}
				}
			}
		}
		for _, before := range []string{"u:", "us:", "use:"} {
			encoded := inBase64(before + value + "@host")
			if got := v.Hide(encoded); !strings.Contains(got, Redacted) || len(got) > len(Redacted)+16 {
				t.Errorf("%q after %q became %q", value, before, got)
			}
		}
	}
}

func TestWhatStaysReadable(t *testing.T) {
	const kubeconfig = "kind: Config\ncurrent-context: kubernetes\nclusters:\n- name: kubernetes\n" +
		"  cluster: {server: 'https://api.example.org:6443'}\n"
	for _, c := range []struct{ key, value, text, want string }{
		{"endpoint", "127.0.0.1", "dial 127.0.0.1:5432", ""},
		{"host", "db.example.org", "lookup db.example.org", ""},
		{"port", "5432", "port 5432", ""},
		{"url", "a-password", "at a-password", "at REDACTED"},
		{"credentials", `{"address": "http://127.0.0.1:8200/v1"}`, "GET http://127.0.0.1:8200/v1/sys", ""},
		{"credentials", "[default]\nregion = us-east-1", "in us-east-1", ""},
		{"kubeconfig", kubeconfig, "kubernetes at https://api.example.org:6443", ""},
		{"dsn", "postgres://admin:hunter2@db.example.org/shop", "postgres: admin at db.example.org has no shop", ""},
		{"header", "Authorization: Bearer abc123xyz", "Authorization needs Bearer", ""},
		{"username", "postgres", "postgresql.sql.crossplane.io: postgres", "postgresql.sql.crossplane.io: REDACTED"},
		{"password", "test", "the latest test of testing.upbound.io", ""},
		{"password", "test", "password=test, u:test@db", "password=REDACTED, u:REDACTED@db"},
		{"password", "pw1", "PASSWORD 'pw1'", "PASSWORD 'REDACTED'"},
		{"password", "cats", "concats cats", "concats REDACTED"},
		{"token", "k9Xq2LmZ7vTw0123", "it was cut at k9Xq2LmZ7vT", "it was cut at REDACTED"},
		{"token", "k9Xq2LmZ", fmt.Sprintf("%d", []byte("k9Xq2LmZ")), "[REDACTED]"},
	} {
		if c.want == "" {
			c.want = c.text
		}
		if got := knowingKey(c.key, c.value).Hide(c.text); got != c.want {
			t.Errorf("with %s=%q, %q became %q, want %q", c.key, c.value, c.text, got, c.want)
		}
	}
}

func TestKeysNumbersAndNamedPasswordsInAnObject(t *testing.T) {
	v := knowingKey("config", "pin: 48151623\npassword: admin\ntoken: k9Xq2LmZ")
	o := object(t, "{kind: A, spec: {pin: 48151623, password: admin, role: admin, tags: {k9Xq2LmZ: a}}}")
	const want = "map[password:REDACTED pin:REDACTED role:admin tags:map[REDACTED:a]]"
	if got := fmt.Sprint(Hidden(v, o).Object["spec"]); got != want {
		t.Errorf("got %s", got)
	}
}

func TestEachHiddenLeftoverCanBeFound(t *testing.T) {
	v := &Values{}
	var left struct{ Left []string }
	for _, run := range []string{"abcd1234", "efgh5678"} {
		v.Learn(object(t, fmt.Sprintf(`{apiVersion: a/v1, kind: Role, metadata: {name: app-user-%[1]s,
  labels: {repro.crossplane.io/run: %[1]s}, annotations: {crossplane.io/external-name: app-user-%[1]s}}}`, run)))
		v.Learn(object(t, fmt.Sprintf(
			"{apiVersion: v1, kind: Secret, metadata: {name: out, namespace: %[1]s}, stringData: {username: app-user-%[1]s}}",
			run)))
		left.Left = append(left.Left, "role app-user-"+run)
	}
	left.Left = append(left.Left, "role plain")
	got := Hidden(v, left).Left
	const want = "role REDACTED (the hidden name is in the key username of Secret efgh5678/out, " +
		"and is the external name of Role app-user of the run efgh5678)"
	if got[0] == got[1] || got[1] != want || got[2] != "role plain" {
		t.Errorf("got %q", got)
	}
}
