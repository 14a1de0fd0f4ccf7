// Package features holds the feature flags that the generated controllers read.
package features

import "github.com/crossplane/crossplane-runtime/v2/pkg/feature"

// EnableBetaManagementPolicies turns on spec.managementPolicies.
const EnableBetaManagementPolicies = feature.EnableBetaManagementPolicies
