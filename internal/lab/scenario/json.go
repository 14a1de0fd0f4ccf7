package scenario

import "encoding/json"

// JSON returns the fields as a request's body.
func (f Fields) JSON() []byte {
	b, _ := json.Marshal(f) // They were read from JSON.
	return b
}
