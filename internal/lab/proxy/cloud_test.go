package proxy

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"
)

func TestCallsAreNamedAndTheirTokensFound(t *testing.T) {
	const form = "Content-Type: application/x-www-form-urlencoded"
	for _, c := range []struct{ request, header, body, name, token string }{
		{"POST /", form, "Action=CreateVpc&ClientToken=t&Version=2016", "CreateVpc", "t"},
		{"GET /?Action=DescribeVpcs", "", "", "DescribeVpcs", ""},
		{"POST /", "X-Amz-Target: Logs_2014.CreateLogGroup", `{"clientRequestToken": "t"}`, "CreateLogGroup", "t"},
		{"POST /2013-04-01/zone", "", "<Zone><CallerReference>t</CallerReference></Zone>", "POST /2013-04-01/zone", "t"},
		{"DELETE /v1/things/17", "Idempotency-Key: t", "", "DELETE /v1/things/*", "t"},
		{"PUT /known?tagging&acl=x", "", "", "PUT /*?acl&tagging", ""},
		{"POST /things", form, `{"Action": "no name", "requestId": "t"}`, "POST /things", "t"},
		{"POST /v1/projects/known:setIamPolicy", "", "", "POST /v1/projects/*:setIamPolicy", ""},
		{"POST /v1/projects/p1:getIamPolicy", "", "", "POST /v1/projects/*:getIamPolicy", ""},
		{"POST /v1/things:search", "", "", "POST /v1/things:search", ""},
		{"POST /tags/arn:aws:iam::1:root", "", "", "POST /tags/*", ""},
		{"PUT /images/mine:latest", "", "", "PUT /images/*", ""},
		{"POST /graphql", "", `{"query": "{ viewer { login } }"}`, "query viewer", ""},
		{"POST /graphql", "", `{"query": "mutation M($i: In = {a: 1}) {t: addTeam(i: $i) {id}}"}`, "mutation addTeam", ""},
		{"POST /graphql", "", `{"query": "fragment F on T {id}"}`, "POST /graphql", ""},
		{"POST /search", "", `{"query": "{ a }"}`, "POST /search", ""},
	} {
		method, target, _ := strings.Cut(c.request, " ")
		r := httptest.NewRequestWithContext(t.Context(), method, target, nil)
		if name, value, set := strings.Cut(c.header, ": "); set {
			r.Header.Set(name, value)
		}
		call := readCall(r, []byte(c.body))
		if name := call.Name(func(s string) bool { return s == "known" }); name != c.name || call.Token != c.token {
			t.Errorf("%+v is named %q, with the token %q", c, name, call.Token)
		}
	}
}

func TestAnAnswerShowsItsValuesAndItsError(t *testing.T) {
	for _, c := range []struct{ body, path, value, text string }{
		{`<R><a><id>x</id></a><a><id>y</id></a></R>`, "R.a.id[1]", "y", "x y"},
		{`{"zone": {"id": "/hostedzone/Z1"}, "message": "no"}`, "zone.id#end", "Z1", "no"},
		{`{"id": 12345678901234567890, "__type": "Gone", "Message": "it has"}`, "id", "12345678901234567890", "it has: Gone"},
		{`<E><Error><Code>Taken</Code><Message>by ` +
			`you</Message></Error><RequestID>1</RequestID></E>`, "E.RequestID", "1", "Taken: by you"},
		{"<!doctype html><html lang=en><title>500 Internal Server Error</title><p>Sorry", "", "", ""},
	} {
		a := Answer{Code: http.StatusInternalServerError, Body: []byte(c.body)}
		if a.Values()[c.path] != c.value || a.Text() != c.text {
			t.Errorf("%s has the values %q and the text %q", c.body, a.Values(), a.Text())
		}
	}
}

// before returns a port before a cloud, and a channel with the cloud's own answer to each call.
func before(t *testing.T, cloud http.HandlerFunc, fault Fault) (string, <-chan Answer) {
	t.Helper()
	server := httptest.NewServer(cloud)
	t.Cleanup(server.Close)
	target, _ := url.Parse(server.URL)
	answers := make(chan Answer, 1)
	header := http.Header{"Account": {"7"}}
	address, err := NewForwarder(target).Listen(t.Context(), header, func(Call) (Fault, func(Answer)) {
		return fault, func(a Answer) { answers <- a }
	})
	if err != nil {
		t.Fatal(err)
	}
	return address, answers
}

func TestTheCloudSharesTheFaults(t *testing.T) {
	never := func() <-chan struct{} { return nil }
	for _, c := range []struct {
		fault         Fault
		cloud, client int
		says          string
	}{
		{nil, 201, 201, "account 7"},
		{Refuse{Code: 429}, 0, 429, "<Code>ThrottlingException</Code>"},
		{Refuse{Code: 403}, 0, 403, "ExpiredToken"},
		{LoseReply{}, 201, 0, ""},
		{Hold{Applied: true, For: time.Millisecond, Holding: never}, 201, 201, "account 7"},
	} {
		address, answers := before(t, func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(http.StatusCreated)
			_, _ = io.WriteString(w, "account "+r.Header.Get("Account"))
		}, c.fault)
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, address+"?Action=Make", nil)
		code, body := 0, []byte{}
		if response, err := http.DefaultClient.Do(request); err == nil {
			code = response.StatusCode
			body, _ = io.ReadAll(response.Body)
			_ = response.Body.Close()
		}
		if answer := <-answers; answer.Code != c.cloud || code != c.client || !strings.Contains(string(body), c.says) {
			t.Errorf("%v: the cloud said %d, and the client got %d %s", c.fault, answer.Code, code, body)
		}
	}
}

// Each side sends its last byte only once the other has got more than the proxy looks at.
func TestLargeBodiesStream(t *testing.T) {
	const size = 4 * mostRead
	uploaded, downloaded := make(chan struct{}), make(chan struct{})
	address, answers := before(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.CopyN(io.Discard, r.Body, size/2)
		close(uploaded)
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = w.Write(make([]byte, size))
		<-downloaded
	}, nil)
	body, upload := io.Pipe()
	go func() {
		_, _ = upload.Write(make([]byte, size))
		<-uploaded
		_ = upload.Close()
	}()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodPut, address, body)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	_, err = io.CopyN(io.Discard, response.Body, size/2)
	if close(downloaded); err != nil {
		t.Fatal(err)
	}
	if rest, _ := io.ReadAll(response.Body); len(rest) != size/2 || len((<-answers).Body) != mostRead {
		t.Errorf("%d more bytes came", len(rest))
	}
}
