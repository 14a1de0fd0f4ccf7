// Package config tells upjet which of Vault's resources to make kinds of. Each runs the terraform CLI.
package config

import (
	_ "embed"

	"github.com/crossplane/upjet/v2/pkg/config"
	"github.com/crossplane/upjet/v2/pkg/config/conversion"
)

//go:embed schema.json
var schema []byte

var kinds = map[string]struct{ group, kind string }{
	"vault_auth_backend":          {"sys", "AuthBackend"},
	"vault_kv_secret_v2":          {"sys", "KVSecret"},
	"vault_mount":                 {"sys", "Mount"},
	"vault_password_policy":       {"sys", "PasswordPolicy"},
	"vault_policy":                {"sys", "Policy"},
	"vault_token":                 {"sys", "Token"},
	"vault_identity_entity":       {"identity", "Entity"},
	"vault_identity_entity_alias": {"identity", "EntityAlias"},
	"vault_identity_group":        {"identity", "Group"},
	"vault_identity_oidc_key":     {"identity", "OIDCKey"},
	"vault_identity_oidc_scope":   {"identity", "OIDCScope"},
}

// The root groups of the two scopes.
const (
	Cluster    = "vault.crossplane.io"
	Namespaced = "vault.m.crossplane.io"
)

// Provider returns the configuration of one scope.
func Provider(rootGroup string) *config.Provider {
	p := FirstRelease(rootGroup)

	// As in the official providers, the newer version has an object where the older has a list of one.
	r := p.Resources["vault_kv_secret_v2"]
	r.Version = "v1beta1"
	r.PreviousVersions = []string{"v1alpha1"}
	r.ControllerReconcileVersion = "v1alpha1"
	r.SetCRDStorageVersion("v1alpha1")
	r.AddSingletonListConversion("custom_metadata", "customMetadata")
	prefixes, lists := conversion.DefaultPathPrefixes(), r.CRDListConversionPaths()
	r.Conversions = []conversion.Conversion{
		conversion.NewIdentityConversionExpandPaths(conversion.AllVersions, conversion.AllVersions, prefixes, lists...),
		conversion.NewSingletonListConversion("v1alpha1", "v1beta1", prefixes, lists, conversion.ToEmbeddedObject),
		conversion.NewSingletonListConversion("v1beta1", "v1alpha1", prefixes, lists, conversion.ToSingletonList),
	}
	return p
}

// FirstRelease has each kind in one version. Upjet generates only the newest, so this is generated first.
func FirstRelease(rootGroup string) *config.Provider {
	var included []string
	for name := range kinds {
		included = append(included, "^"+name+"$")
	}
	p := config.NewProvider(schema, "vault", "example.org/provider-vault", []byte("{}"),
		config.WithRootGroup(rootGroup),
		config.WithIncludeList(included),
		config.WithFeaturesPackage("internal/features"),
		config.WithBasePackages(config.BasePackages{
			APIVersion:    []string{"v1beta1"},
			ControllerMap: map[string]string{"providerconfig": config.PackageNameConfig},
		}))
	for name, r := range p.Resources {
		r.ShortGroup = kinds[name].group
		r.Kind = kinds[name].kind
		r.ExternalName = config.IdentifierFromProvider
	}
	p.Resources["vault_kv_secret_v2"].References["mount"] = config.Reference{TerraformName: "vault_mount"}
	p.Resources["vault_identity_entity"].References["policies"] = config.Reference{TerraformName: "vault_policy"}
	p.Resources["vault_identity_entity_alias"].References = config.References{
		"canonical_id": {TerraformName: "vault_identity_entity"},
		"mount_accessor": {
			TerraformName: "vault_auth_backend",
			Extractor:     `github.com/crossplane/upjet/v2/pkg/resource.ExtractParamPath("accessor",true)`,
		},
	}
	p.ConfigureResources()
	return p
}
