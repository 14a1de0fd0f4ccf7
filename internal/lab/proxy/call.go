package proxy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/provider-repro/provider-repro/internal/kube"
	"github.com/provider-repro/provider-repro/internal/text"
)

// This is all that the proxy knows of how clouds speak.
var (
	// An API names a call in a form's field, in a header, in GraphQL, or else by its method and its path.
	actionField  = "Action"
	actionHeader = "X-Amz-Target"
	// An idempotency token is in one of these headers or fields.
	tokenHeaders = []string{"Idempotency-Key", "X-Amzn-Client-Token", "Repeatability-Request-Id"}
	tokenField   = regexp.MustCompile(
		`(?i)(^|\.)((client|clientRequest|idempotency|creation)Token|callerReference|(creator)?RequestId)$`)
)

// A Call is a request to the cloud.
type Call struct {
	Method string
	// Action is its name, if the API gives calls names. If not, Path and the keys of Query tell it from others.
	Action string
	Path   []string
	Query  url.Values
	// Token is its idempotency token, if it has one.
	Token string
	// Values are those of its path, its query and the start of its body, by their paths.
	Values map[string]string

	isForm bool
	// These are the request, for Repeat.
	target string
	header http.Header
	body   []byte
}

func readCall(r *http.Request, body []byte) Call {
	c := Call{
		Method: r.Method,
		Path:   strings.Split(strings.Trim(r.URL.EscapedPath(), "/"), "/"),
		Query:  r.URL.Query(),
		Values: valuesIn(body),
		target: r.URL.RequestURI(),
		header: r.Header,
		body:   body,
	}
	form := r.URL.Query()
	if len(c.Values) == 0 && strings.Contains(r.Header.Get("Content-Type"), "urlencoded") {
		posted, _ := url.ParseQuery(string(body)) // It returns each field that it could read.
		maps.Copy(form, posted)
	}
	target := r.Header.Get(actionHeader)
	c.Action = cmp.Or(form.Get(actionField), target[strings.LastIndex(target, ".")+1:])
	if strings.EqualFold(c.Path[len(c.Path)-1], "graphql") {
		c.Action = cmp.Or(c.Action, graphQLName(c.Values["query"]))
	}
	c.isForm = form.Has(actionField)
	if c.isForm {
		form.Del(actionField)
		form.Del("Version")
	}
	for name := range form {
		c.Values[name] = form.Get(name)
	}
	for _, path := range slices.Sorted(maps.Keys(c.Values)) {
		if tokenField.MatchString(path) {
			c.Token = cmp.Or(c.Token, c.Values[path])
		}
	}
	for _, name := range tokenHeaders {
		c.Token = cmp.Or(c.Token, r.Header.Get(name))
	}
	for i, segment := range c.Path {
		c.Values[fmt.Sprint("/", i)], _ = url.PathUnescape(segment) // It was escaped above.
	}
	return c
}

// graphQLOperation has an operation's type and its first field, which may come after an alias.
var graphQLOperation = regexp.MustCompile(
	`^\s*(?:(query|mutation)\b[^({]*(?:\([^)]*\))?)?\s*\{\s*(?:\w+\s*:\s*)?(\w+)`)

// graphQLName returns a name such as "mutation createTeam", or "" if a document does not start with an operation.
func graphQLName(document string) string {
	parts := graphQLOperation.FindStringSubmatch(document)
	if parts == nil {
		return ""
	}
	return cmp.Or(parts[1], "query") + " " + parts[2]
}

// Text returns its target, its headers and the start of its body.
func (c Call) Text() string { return fmt.Sprintf("%s\n%v\n%s", c.target, c.header, c.body) }

var (
	// customMethod has a name, and a verb after it, as in Google's my-project:setIamPolicy.
	customMethod = regexp.MustCompile(`^([^:]+)(:[a-z][a-zA-Z]+)$`)
	version      = regexp.MustCompile(`^(v\d\w*|\d{4}-\d\d-\d\d)$`)
	variable     = regexp.MustCompile(`[\d%:]`)
)

// Name returns a name that the same call has in each run. So a * stands for each part of
// the path that has a digit and is no version, or that isID picks out.
func (c Call) Name(isID func(segment string) bool) string {
	if c.Action != "" {
		return c.Action
	}
	path := slices.Clone(c.Path)
	for i, segment := range path {
		var verb string
		mayHaveVerb := c.Method == http.MethodPost && i == len(path)-1
		if parts := customMethod.FindStringSubmatch(segment); mayHaveVerb && parts != nil {
			segment, verb = parts[1], parts[2]
		}
		if isID(segment) || variable.MatchString(segment) && !version.MatchString(segment) {
			path[i] = "*" + verb
		}
	}
	name := c.Method + " /" + strings.Join(path, "/")
	if keys := strings.Join(slices.Sorted(maps.Keys(c.Query)), "&"); keys != "" {
		name += "?" + keys
	}
	return name
}

// Values returns those of an answer, by their paths. The last part of a URL or an ARN is a value too.
func (a Answer) Values() map[string]string {
	values := valuesIn(a.Body)
	if a.Location != "" {
		values["Location"] = a.Location
	}
	for path, value := range maps.Clone(values) {
		if i := strings.LastIndexAny(value, "/:"); i >= 0 && !strings.ContainsAny(value, " \"\n") {
			values[path+"#end"] = value[i+1:]
		}
	}
	return values
}

var errorField = regexp.MustCompile(`(?i)(^|\.)(code|__type|message|error)$`)

// Text returns the code and the message of an answer that is an error, or else the start of its text.
func (a Answer) Text() string {
	values := valuesIn(a.Body)
	var parts []string
	for _, path := range slices.Sorted(maps.Keys(values)) {
		if errorField.MatchString(path) && !slices.Contains(parts, values[path]) {
			parts = append(parts, values[path])
		}
	}
	if len(parts) == 0 {
		start, _, _ := strings.Cut(string(a.Body), "</title>") // A page says no more than its title.
		words := strings.TrimSpace(tag.ReplaceAllString(start, " "))
		status := fmt.Sprint(a.Code, " ", http.StatusText(a.Code))
		parts = []string{strings.TrimPrefix(words, status)}
	}
	return text.Cut(strings.Join(strings.Fields(strings.Join(parts, ": ")), " "), 1000)
}

var tag = regexp.MustCompile(`<[^<>]*>`)

// valuesIn reads a body in JSON or XML.
func valuesIn(body []byte) map[string]string {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	var fields map[string]any
	if decoder.Decode(&fields) != nil {
		return valuesInXML(body)
	}
	values := map[string]string{}
	for path, value := range kube.Leaves(fields, "") {
		values[strings.TrimPrefix(path, ".")] = value
	}
	return values
}

// valuesInXML reads as far as it can. Of a path that comes several times it keeps each value, with a number.
func valuesInXML(body []byte) map[string]string {
	values := map[string]string{}
	seen := map[string]int{}
	var open []string
	decoder := xml.NewDecoder(bytes.NewReader(body))
	for {
		token, err := decoder.Token()
		if err != nil {
			return values
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, token.Name.Local)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			path := strings.Join(open, ".")
			text := strings.TrimSpace(string(token))
			if path == "" || text == "" {
				continue
			}
			earlier := seen[path]
			seen[path]++
			if earlier > 0 {
				path += fmt.Sprintf("[%d]", earlier)
			}
			values[path] = text
		}
	}
}
