package backend

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/provider-repro/provider-repro/apis/settings"
)

// The mistakes that a config's faults.flaw puts in the CRUD functions, as a Terraform provider might have them.

// tokenOfThisProcess is what the flaw TokenPerProcess makes up.
var tokenOfThisProcess = rand.Text()

// errGone is what the flaw NotFoundIsAnError makes of a missing external resource.
var errGone = errors.New("the cloud has answered 404")

// misread changes what a read has found, as the config's flaw has it.
func (t resourceType) misread(ctx context.Context, d *schema.ResourceData, s Session, r record) (err error) {
	switch s.Faults.Flaw(ctx) {
	case settings.TagsNotRead:
		if t.schema["tags"] != nil {
			r["tags"], err = t.encode(d, "tags")
		}
	case settings.PayloadNotCompared:
		if stringAttr(d, "payload") != "" {
			r["payload"], err = s.WantedPayload(ctx)
		}
	case settings.TokenPerProcess:
		if r["issue_token"] == "true" {
			r["token"] = tokenOfThisProcess
		}
	case settings.PayloadLogged:
		s.Faults.Log("Read the external resource", "payload", stringAttr(d, "payload"))
	}
	return err
}
