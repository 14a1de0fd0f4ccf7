package proxy

import (
	"encoding/json"
	"fmt"
	"net/http"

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
