package proxy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Refuse answers a request with an error status, and does not apply it.
type Refuse struct{ Code int }

func (f Refuse) String() string { return fmt.Sprintf("refused with %d", f.Code) }

func (f Refuse) serve(w http.ResponseWriter, r *http.Request, _ http.Handler, _ *Tap) {
	// A create that gets 409 is told "already exists" by the real server, and only where
	// that is true. So each verb gets the answer of an update that lost a race.
	status := kerrors.NewGenericServerResponse(f.Code, http.MethodPut, schema.GroupResource{}, "", "", 0, false).Status()
	status.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	status.Message = "repro's proxy refused this " + r.Method + ": " + http.StatusText(f.Code)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(f.Code)
	_ = json.NewEncoder(w).Encode(status) // It fails only if the client has gone.
}

// cloudCodes are the names that SDKs know these refusals by.
var cloudCodes = map[int]string{
	http.StatusForbidden: "ExpiredToken", http.StatusTooManyRequests: "ThrottlingException",
	http.StatusInternalServerError: "InternalFailure", http.StatusServiceUnavailable: "ServiceUnavailable",
}

// serveCall refuses a call to the cloud, in the form in which its sort of API gives errors.
func (f Refuse) serveCall(w http.ResponseWriter, call Call) {
	code := cmp.Or(cloudCodes[f.Code], strings.ReplaceAll(http.StatusText(f.Code), " ", ""))
	const message = "the proxy of repro refused this call"
	w.Header().Set("X-Amzn-Errortype", code)
	w.WriteHeader(f.Code)
	// A write fails only if the client has gone.
	if call.isForm {
		inXML := "<Error><Code>" + code + "</Code><Message>" + message + "</Message></Error>"
		_, _ = io.WriteString(w, "<Response>"+inXML+"<Errors>"+inXML+"</Errors></Response>") // APIs use either place.
	} else if call.Action != "" {
		_ = json.NewEncoder(w).Encode(map[string]string{"__type": code, "message": message})
	}
}
