package backend

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math/big"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// maxLength bounds an ID's bytes and a password's characters, so that one
// resource can neither exhaust the provider nor outgrow its backend object.
const maxLength = 4096

func randomID() resourceType {
	return resourceType{
		name:        "random_id",
		description: "Random bytes, in several encodings.",
		schema: map[string]*schema.Schema{
			"byte_length": {
				Type: schema.TypeInt, Required: true, ForceNew: true, Description: "How many random bytes to draw, from 1 to 4096.",
			},
			"prefix": {
				Type: schema.TypeString, Optional: true, ForceNew: true, Description: "Text to put before each encoding, as it is.",
			},
			"keepers": fixedMap("Arbitrary strings that cannot change after creation."),
			"tags":    tags(),
			"id":      output("The bytes in URL-safe base64, without the prefix."),
			"b64_url": output("The prefix, then the bytes in URL-safe base64."),
			"b64_std": output("The prefix, then the bytes in standard base64."),
			"hex":     output("The prefix, then the bytes in hexadecimal."),
			"dec":     output("The prefix, then the bytes as a decimal number."),
		},
		generate: func(d *schema.ResourceData) (record, error) {
			n := intAttr(d, "byte_length")
			if n < 1 || n > maxLength {
				return nil, fmt.Errorf("byteLength must be from 1 to %d, not %d", maxLength, n)
			}
			b := make([]byte, n)
			_, _ = rand.Read(b) // It never fails.
			id, prefix := base64.RawURLEncoding.EncodeToString(b), stringAttr(d, "prefix")
			return record{
				"id":      id,
				"b64_url": prefix + id,
				"b64_std": prefix + base64.StdEncoding.EncodeToString(b),
				"hex":     prefix + hex.EncodeToString(b),
				"dec":     prefix + new(big.Int).SetBytes(b).String(),
			}, nil
		},
	}
}
