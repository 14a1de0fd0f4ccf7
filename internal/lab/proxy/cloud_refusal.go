package proxy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
)

// SDKs and providers act on an error's body, so a refused call gets one in the form of its API.

const refusalMessage = "the proxy of repro refused this call"

// cloudCodes are the names that SDKs know these refusals by.
var cloudCodes = map[int]string{
	http.StatusForbidden: "ExpiredToken", http.StatusTooManyRequests: "ThrottlingException",
	http.StatusInternalServerError: "InternalFailure", http.StatusServiceUnavailable: "ServiceUnavailable",
}

// serveCall refuses a call to the cloud. The model is an answer that the cloud itself has given, if it can an error.
func (f Refuse) serveCall(w http.ResponseWriter, call Call, model Answer) {
	code := cmp.Or(cloudCodes[f.Code], strings.ReplaceAll(http.StatusText(f.Code), " ", ""))
	inXML := "<Error><Code>" + code + "</Code><Message>" + refusalMessage + "</Message></Error>"
	contentType, body := "application/json", ""
	var fields map[string]any
	switch {
	case call.isForm: // APIs use either place.
		contentType = "text/xml"
		body = "<Response>" + inXML + "<Errors>" + inXML + "</Errors></Response>"
	case call.Action != "":
		body = inJSON(map[string]any{"__type": code, "message": refusalMessage})
	case isXML(model.Body) || isXML(call.body):
		contentType = "application/xml"
		body = inXML
	case model.Code >= http.StatusBadRequest && json.Unmarshal(model.Body, &fields) == nil:
		body = inJSON(f.like(fields, code))
	default:
		body = inJSON(map[string]any{"message": refusalMessage})
	}
	w.Header().Set("X-Amzn-Errortype", code)
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(f.Code)
	_, _ = io.WriteString(w, body) // It fails only if the client has gone.
}

func inJSON(fields map[string]any) string {
	text, _ := json.Marshal(fields) // They were read from JSON.
	return string(text)
}

func isXML(body []byte) bool {
	return bytes.HasPrefix(body, []byte("<")) && !bytes.Contains(bytes.ToLower(body), []byte("<html"))
}

var (
	codeField    = regexp.MustCompile(`(?i)(code|type|reason|status)$`)
	messageField = regexp.MustCompile(`(?i)(message|msg|error|detail|title|description)s?$`)
)

// like returns the fields of another error with this refusal's words. It keeps nothing of what that one was about.
func (f Refuse) like(model map[string]any, code string) map[string]any {
	fields := map[string]any{}
	for name, value := range model {
		switch value := value.(type) {
		case map[string]any:
			fields[name] = f.like(value, code)
		case []any:
			if messageField.MatchString(name) {
				fields[name] = []any{f.itemLike(value, code)}
			}
		case float64:
			if codeField.MatchString(name) {
				fields[name] = f.Code
			}
		case bool:
			fields[name] = value
		case string:
			switch {
			case name == "kind" || name == "apiVersion" || value == "Failure" || value == "error":
				fields[name] = value
			case codeField.MatchString(name):
				fields[name] = code
			case messageField.MatchString(name):
				fields[name] = refusalMessage
			}
		}
	}
	return fields
}

func (f Refuse) itemLike(items []any, code string) any {
	if len(items) > 0 {
		if fields, isObject := items[0].(map[string]any); isObject {
			return f.like(fields, code)
		}
	}
	return refusalMessage
}
