package backend

import (
	"cmp"
	cryptorand "crypto/rand"
	"math/rand/v2"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func nullResource() resourceType {
	optional := func(typ schema.ValueType, description string) *schema.Schema {
		return &schema.Schema{Type: typ, Optional: true, ForceNew: true, Description: description}
	}
	return resourceType{
		name:        "null_resource",
		description: "An external resource that does nothing but exist.",
		schema: map[string]*schema.Schema{
			"id":       output("The name, or else a random number that is chosen at creation."),
			"triggers": fixedMap("Arbitrary strings that cannot change after creation."),
			"tags":     tags(),

			// These make the cloud as harsh as a real one.
			"name": optional(schema.TypeString, "A name that no other Resource in the backend may have."),
			"parent": optional(schema.TypeString,
				"The ID of another Resource, which must exist, and which cannot be deleted while this one does."),
			"issue_token": optional(schema.TypeBool,
				"Whether the create returns a token. The backend keeps no copy, so no later read returns it."),
			"token": {
				Type: schema.TypeString, Computed: true, Sensitive: true, Description: "The token that the create returned.",
			},
			"payload": {
				Type: schema.TypeString, Optional: true, Sensitive: true,
				Description: "A secret input. The backend keeps only its SHA-256.",
			},
		},
		generate: func(d *schema.ResourceData) (record, error) {
			r := record{"id": cmp.Or(stringAttr(d, "name"), strconv.FormatInt(rand.Int64(), 10))}
			if issue, _ := boolAttr(d, "issue_token"); issue {
				r["token"] = cryptorand.Text()
			}
			return r, nil
		},
	}
}
