package backend

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	petname "github.com/dustinkirkland/golang-petname"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/mapplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// Pet is the Terraform type that is written on the Plugin Framework.
const Pet = "random_pet"

const (
	mostWords = 100
	// etagKey is where a Pet keeps its ETag, in Terraform's private state.
	etagKey = "etag"
)

var petType = resourceType{name: Pet}

// Framework is the Plugin Framework's provider, for one session.
type Framework struct{ Session }

// Metadata names the provider.
func (Framework) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "random"
}

// Schema is empty: the session holds all that a config says.
func (Framework) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

// Configure has nothing to read.
func (Framework) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

// DataSources returns none.
func (Framework) DataSources(context.Context) []func() datasource.DataSource { return nil }

// Resources returns the Pet.
func (f Framework) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return pet{f.Session} }}
}

// PetSchema returns the Pet's schema.
func PetSchema() schema.Schema {
	fixed := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	return schema.Schema{Description: "A random name, made of words.", Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{
			Computed: true, Description: "The name.",
			PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
		},
		"length": schema.Int64Attribute{
			Optional: true, Computed: true, Default: int64default.StaticInt64(2),
			PlanModifiers: []planmodifier.Int64{int64planmodifier.RequiresReplace()},
			Description:   "How many words to draw, from 1 to 100. The default is 2.",
		},
		"separator": schema.StringAttribute{
			Optional: true, Computed: true, Default: stringdefault.StaticString("-"),
			PlanModifiers: fixed, Description: "What stands between the words. The default is a dash.",
		},
		"prefix": schema.StringAttribute{Optional: true, PlanModifiers: fixed, Description: "Text to put before the words."},
		"keepers": schema.MapAttribute{
			ElementType: types.StringType, Optional: true, PlanModifiers: []planmodifier.Map{mapplanmodifier.RequiresReplace()},
			Description: "Arbitrary strings that cannot change after creation.",
		},
		"tags": schema.MapAttribute{
			ElementType: types.StringType, Optional: true, Description: "Tags of the external resource.",
		},
		"conditional_updates": schema.BoolAttribute{
			Optional: true,
			Description: "Whether an update must give the ETag that the last read returned. " +
				"The provider keeps that in Terraform's private state.",
		},
	}}
}

type pet struct{ session Session }

type petModel struct {
	ID                 types.String      `tfsdk:"id"`
	Length             types.Int64       `tfsdk:"length"`
	Separator          *string           `tfsdk:"separator"`
	Prefix             *string           `tfsdk:"prefix"`
	Keepers            map[string]string `tfsdk:"keepers"`
	Tags               map[string]string `tfsdk:"tags"`
	ConditionalUpdates *bool             `tfsdk:"conditional_updates"`
}

func (m petModel) record() record {
	asJSON := func(m map[string]string) string {
		b, _ := json.Marshal(m) // It holds only strings.
		return string(b)
	}
	r := record{"length": m.Length.String(), "keepers": asJSON(m.Keepers), "tags": asJSON(m.Tags)}
	for name, value := range map[string]*string{"separator": m.Separator, "prefix": m.Prefix} {
		if value != nil {
			r[name] = *value
		}
	}
	return r
}

// load leaves null each attribute that the backend lacks.
func (m *petModel) load(r record) error {
	*m = petModel{ID: types.StringValue(r["id"]), ConditionalUpdates: m.ConditionalUpdates}
	var errs []error
	for name, text := range r {
		var err error
		switch name {
		case "length":
			var n int64
			n, err = strconv.ParseInt(text, 10, 64)
			m.Length = types.Int64Value(n)
		case "separator":
			m.Separator = &text
		case "prefix":
			m.Prefix = &text
		case "keepers":
			err = json.Unmarshal([]byte(text), &m.Keepers)
		case "tags":
			err = json.Unmarshal([]byte(text), &m.Tags)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("backend object %s has a bad %s: %w", objectName(Pet, r["id"]), name, err))
		}
	}
	return errors.Join(errs...)
}

func (m petModel) etag() []byte {
	return fmt.Appendf(nil, `"%x"`, sha256.Sum256([]byte(m.record()["tags"])))
}

func failed(all *diag.Diagnostics, what string, err error) bool {
	if err != nil {
		all.AddError("failed to "+what+" the resource", err.Error())
	}
	return all.HasError()
}

func (pet) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = Pet
}

func (pet) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = PetSchema()
}

func (p pet) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m petModel
	if resp.Diagnostics = req.Plan.Get(ctx, &m); resp.Diagnostics.HasError() {
		return
	}
	failed(&resp.Diagnostics, "create", p.session.create(ctx, petType, func() (record, error) {
		r, words := m.record(), m.Length.ValueInt64()
		if words < 1 || words > mostWords {
			return nil, fmt.Errorf("length must be from 1 to %d, not %d", mostWords, words)
		}
		if r["id"] = petname.Generate(int(words), r["separator"]); r["prefix"] != "" {
			r["id"] = r["prefix"] + r["separator"] + r["id"]
		}
		return r, nil
	}, func(r record) error {
		m.ID = types.StringValue(r["id"])
		resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
		return nil
	}))
}

func (p pet) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m *petModel
	if resp.Diagnostics = req.State.Get(ctx, &m); resp.Diagnostics.HasError() || m == nil || m.ID.ValueString() == "" {
		resp.State.RemoveResource(ctx)
		return
	}
	switch r, err := p.session.read(ctx, petType, m.ID.ValueString()); {
	case failed(&resp.Diagnostics, "observe", err):
	case r == nil:
		resp.State.RemoveResource(ctx)
	case !failed(&resp.Diagnostics, "observe", m.load(r)):
		resp.Diagnostics = append(resp.State.Set(ctx, m), resp.Private.SetKey(ctx, etagKey, m.etag())...)
	}
}

func (p pet) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var before, m petModel
	etag, diagnostics := req.Private.GetKey(ctx, etagKey)
	resp.Diagnostics = append(append(diagnostics, req.State.Get(ctx, &before)...), req.Plan.Get(ctx, &m)...)
	if resp.Diagnostics.HasError() {
		return
	}
	var err error
	changesTags := string(m.etag()) != string(before.etag())
	if changesTags && m.ConditionalUpdates != nil && *m.ConditionalUpdates && string(etag) != string(before.etag()) {
		err = fmt.Errorf("PreconditionRequired: the update must give the ETag of the last read, and gave %q", etag)
	} else {
		err = p.session.update(ctx, petType, before.ID.ValueString(), record{"tags": m.record()["tags"]})
	}
	if !failed(&resp.Diagnostics, "update", err) {
		resp.Diagnostics = resp.State.Set(ctx, m)
	}
}

func (p pet) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m petModel
	if resp.Diagnostics = req.State.Get(ctx, &m); !resp.Diagnostics.HasError() {
		failed(&resp.Diagnostics, "delete", p.session.delete(ctx, petType, m.ID.ValueString(), ""))
	}
}
