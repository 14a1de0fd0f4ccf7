// Package features has the feature flags that the generated controllers ask for.
package features

import "github.com/crossplane/crossplane-runtime/v2/pkg/feature"

// EnableBetaManagementPolicies turns management policies on.
const EnableBetaManagementPolicies = feature.EnableBetaManagementPolicies
