// Package config tells upjet how to make a provider of the backend.
package config

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	ujconfig "github.com/crossplane/upjet/v2/pkg/config"
	"github.com/crossplane/upjet/v2/pkg/registry"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/provider-repro/provider-repro/internal/provider/backend"
)

const (
	shortName  = "repro"
	modulePath = "github.com/provider-repro/provider-repro"
)

// Cluster returns the configuration of the cluster-scoped API.
func Cluster(opts ...ujconfig.ProviderOption) (*ujconfig.Provider, error) {
	return provider("repro.crossplane.io", opts)
}

// Namespaced returns the configuration of the namespaced API.
func Namespaced(opts ...ujconfig.ProviderOption) (*ujconfig.Provider, error) {
	return provider("repro.m.crossplane.io", opts)
}

func provider(rootGroup string, opts []ujconfig.ProviderOption) (*ujconfig.Provider, error) {
	tf := backend.Provider()
	index, err := schemaIndex(tf)
	if err != nil {
		return nil, err
	}
	p := ujconfig.NewProvider(index, shortName, modulePath, []byte("{}"), append([]ujconfig.ProviderOption{
		ujconfig.WithRootGroup(rootGroup),
		ujconfig.WithTerraformProvider(tf),
		ujconfig.WithIncludeList([]string{}),
		ujconfig.WithTerraformPluginSDKIncludeList(slices.Sorted(maps.Keys(tf.ResourcesMap))),
		ujconfig.WithTerraformPluginFrameworkProvider(backend.Framework{}),
		ujconfig.WithTerraformPluginFrameworkIncludeList([]string{backend.Pet}),
		ujconfig.WithFeaturesPackage("internal/provider/features"),
		ujconfig.WithBasePackages(ujconfig.BasePackages{
			APIVersion:    []string{"v1beta1"},
			ControllerMap: map[string]string{"providerconfig": ujconfig.PackageNameConfig},
		}),
		ujconfig.WithDefaultResourceOptions(func(r *ujconfig.Resource) {
			r.ExternalName = ujconfig.IdentifierFromProvider
			r.MetaResource = &registry.Resource{Description: r.TerraformResource.Description}
		}),
	}, opts...)...)

	p.AddResourceConfigurator("null_resource", func(r *ujconfig.Resource) {
		r.References["parent"] = ujconfig.Reference{TerraformName: "null_resource"}
	})
	p.AddResourceConfigurator("random_id", func(r *ujconfig.Resource) {
		r.Kind = "ID"
		r.UseAsync = false
	})
	p.AddResourceConfigurator("random_password", func(r *ujconfig.Resource) {
		r.Sensitive.AdditionalConnectionDetailsFn = func(attr map[string]any) (map[string][]byte, error) {
			password, _ := attr["result"].(string)
			return map[string][]byte{"password": []byte(password)}, nil
		}
	})
	p.ConfigureResources()
	return p, nil
}

// schemaIndex stands in for the output of `terraform providers schema`. For an
// SDK resource upjet takes only the name from it, and the schema from Go. For the
// Framework's it takes all.
func schemaIndex(tf *schema.Provider) ([]byte, error) {
	resources := map[string]*tfjson.Schema{}
	for name := range tf.ResourcesMap {
		resources[name] = &tfjson.Schema{Block: &tfjson.SchemaBlock{
			Attributes: map[string]*tfjson.SchemaAttribute{"id": {AttributeType: cty.String, Computed: true}},
		}}
	}
	pet := backend.PetSchema()
	block := &tfjson.SchemaBlock{Description: pet.Description, Attributes: map[string]*tfjson.SchemaAttribute{}}
	for name, a := range pet.Attributes {
		typ := map[attr.Type]cty.Type{
			types.StringType: cty.String, types.Int64Type: cty.Number, types.BoolType: cty.Bool,
			types.MapType{ElemType: types.StringType}: cty.Map(cty.String),
		}[a.GetType()]
		block.Attributes[name] = &tfjson.SchemaAttribute{
			AttributeType: typ, Description: a.GetDescription(), Optional: a.IsOptional(), Computed: a.IsComputed(),
		}
	}
	resources[backend.Pet] = &tfjson.Schema{Block: block}
	b, err := json.Marshal(tfjson.ProviderSchemas{
		FormatVersion: "1.0",
		Schemas:       map[string]*tfjson.ProviderSchema{shortName: {ResourceSchemas: resources}},
	})
	if err != nil {
		return nil, fmt.Errorf("cannot encode the Terraform schema: %w", err)
	}
	return b, nil
}
