package backend

import (
	"math/rand/v2"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func nullResource() resourceType {
	return resourceType{
		name:        "null_resource",
		description: "An external resource that does nothing but exist.",
		schema: map[string]*schema.Schema{
			"id":       output("A random number, chosen at creation."),
			"triggers": fixedMap("Arbitrary strings that cannot change after creation."),
			"tags":     tags(),
		},
		generate: func(*schema.ResourceData) (record, error) {
			return record{"id": strconv.FormatInt(rand.Int64(), 10)}, nil
		},
	}
}
