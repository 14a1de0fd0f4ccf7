// Package admission says whether an API server would take a custom resource, with no API server. It runs the
// server's own pruning, defaulting and validation, in the server's order. It knows no webhook.
package admission

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// A Validator knows some CRDs. It is not for concurrent use.
type Validator struct {
	crds  map[schema.GroupKind]*kube.Object
	kinds map[schema.GroupVersionKind]*kind
}

// A kind is one version of a CRD, compiled.
type kind struct {
	isNamespaced bool
	structure    *structural.Structural
	openAPI      validation.SchemaValidator
	// rules is nil if the schema has none.
	rules *cel.Validator
}

// NewValidator returns one that compiles each CRD when it is first needed.
func NewValidator(crds []*kube.Object) *Validator {
	v := &Validator{crds: map[schema.GroupKind]*kube.Object{}, kinds: map[schema.GroupVersionKind]*kind{}}
	for _, crd := range crds {
		v.crds[crossplane.KindOf(crd)] = crd
	}
	return v
}

// Create returns the error that a client would get for a create with strict field validation, or nil.
func (v *Validator) Create(ctx context.Context, given *kube.Object) error {
	gvk := given.GroupVersionKind()
	k, err := v.kindOf(gvk)
	if err != nil {
		return err
	}
	o, err := k.decode(given)
	if err != nil {
		return kerrors.NewBadRequest(err.Error())
	}
	if errs := k.validate(ctx, o); len(errs) > 0 {
		return kerrors.NewInvalid(gvk.GroupKind(), o.GetName(), errs)
	}
	return nil
}

func (v *Validator) kindOf(gvk schema.GroupVersionKind) (*kind, error) {
	if k := v.kinds[gvk]; k != nil {
		return k, nil
	}
	crd := v.crds[gvk.GroupKind()]
	if crd == nil || !slices.Contains(crossplane.Versions(crd, "served"), gvk.Version) {
		return nil, &meta.NoKindMatchError{GroupKind: gvk.GroupKind(), SearchedVersions: []string{gvk.Version}}
	}
	k, err := compile(crossplane.SchemaOf(crd, gvk.Version))
	if err != nil {
		return nil, fmt.Errorf("cannot use the schema of the CRD %s: %w", crd.GetName(), err)
	}
	k.isNamespaced = kube.String(crd, "spec", "scope") == string(extv1.NamespaceScoped)
	v.kinds[gvk] = k
	return k, nil
}

func compile(fields crossplane.Schema) (*kind, error) {
	var versioned extv1.JSONSchemaProps
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &versioned); err != nil {
		return nil, err
	}
	var props apiextensions.JSONSchemaProps
	if err := extv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&versioned, &props, nil); err != nil {
		return nil, err
	}
	structure, err := structural.NewStructural(&props)
	if err != nil {
		return nil, err
	}
	openAPI, _, err := validation.NewSchemaValidator(&props)
	if err != nil {
		return nil, err
	}
	rules := cel.NewValidator(structure, true, celconfig.PerCallLimit)
	return &kind{structure: structure, openAPI: openAPI, rules: rules}, nil
}

// decode returns a copy of an object as the server would read it, with its defaults.
func (k *kind) decode(given *kube.Object) (*kube.Object, error) {
	body, err := given.MarshalJSON()
	if err != nil {
		return nil, err
	}
	o := &kube.Object{}
	if err := o.UnmarshalJSON(body); err != nil {
		return nil, err
	}
	_, _, unknown, err := objectmeta.GetObjectMetaWithOptions(o.Object,
		objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, err
	}
	pruned := pruning.PruneWithOptions(o.Object, k.structure, true,
		structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	defaulting.PruneNonNullableNullsWithoutDefaults(o.Object, k.structure)
	invalid, embedded := objectmeta.CoerceWithOptions(nil, o.Object, k.structure, false,
		objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if invalid != nil {
		return nil, invalid
	}
	var complaints []string
	for _, path := range slices.Concat(unknown, pruned, embedded) {
		complaints = append(complaints, fmt.Sprintf("unknown field %q", path))
	}
	if len(complaints) > 0 {
		return nil, fmt.Errorf("strict decoding error: %s", strings.Join(complaints, ", "))
	}
	defaulting.Default(o.Object, k.structure)
	delete(o.Object, "status")
	if o.GetName() == "" && o.GetGenerateName() != "" {
		o.SetName(o.GetGenerateName() + "x")
	}
	return o, nil
}

func (k *kind) validate(ctx context.Context, o *kube.Object) field.ErrorList {
	errs := slices.Concat(
		metavalidation.ValidateObjectMetaAccessor(o, k.isNamespaced,
			metavalidation.NameIsDNSSubdomain, field.NewPath("metadata")),
		validation.ValidateCustomResource(nil, o.Object, k.openAPI),
		objectmeta.Validate(ctx, nil, o.Object, k.structure, false),
		listtype.ValidateListSetsAndMaps(nil, k.structure, o.Object),
	)
	if k.rules == nil || slices.ContainsFunc(errs, blocksRules) {
		return errs
	}
	broken, _ := k.rules.Validate(ctx, nil, k.structure, o.Object, nil, celconfig.RuntimeCELCostBudget)
	return append(errs, broken...)
}

// blocksRules says whether an object is too far from its schema for the rules to be run.
func blocksRules(err *field.Error) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany,
		field.ErrorTypeTypeInvalid,
	}, err.Type)
}
