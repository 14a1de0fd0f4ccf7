package scenario

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/provider-repro/provider-repro/internal/crossplane"
	"github.com/provider-repro/provider-repro/internal/kube"
)

// What expressions can name. docs/scenario-files.md says what each means.

var (
	objectList = cel.ListType(cel.DynType)

	variables = map[string]*cel.Type{
		"run": cel.StringType, "saved": cel.MapType(cel.StringType, cel.DynType),
		"ns": cel.DynType, "resource": cel.DynType, "config": cel.DynType, "external": cel.DynType,
		"objects": objectList, "resources": objectList, "usages": objectList,
		"events": objectList, "externals": objectList, "orphans": objectList,
		"retryPauses": cel.ListType(cel.DurationType),
		"cloudCalls":  cel.ListType(cel.StringType), "panics": cel.ListType(cel.StringType),
		"operations": cel.ListType(cel.StringType), "renames": cel.ListType(cel.StringType),
		"seconds": cel.DynType, "writes": cel.ListType(cel.StringType),
		"seen": cel.ListType(cel.StringType), "exits": cel.IntType, "struck": cel.IntType,
		"calls": cel.ListType(cel.StringType), "symptoms": cel.ListType(cel.StringType),
	}
)

// A method is called on an object, which is nil if it does not exist, with some strings.
type method struct {
	arguments int
	result    *cel.Type
	call      func(o *kube.Object, args []string) Value
}

func boolMethod(arguments int, is func(*kube.Object, []string) bool) method {
	call := func(o *kube.Object, args []string) Value { return types.Bool(is(o, args)) }
	return method{arguments: arguments, result: cel.BoolType, call: call}
}

func textMethod(arguments int, read func(*kube.Object, []string) string) method {
	call := func(o *kube.Object, args []string) Value { return types.String(read(o, args)) }
	return method{arguments: arguments, result: cel.StringType, call: call}
}

var methods = map[string]method{
	"gone":     boolMethod(0, func(o *kube.Object, _ []string) bool { return o == nil }),
	"deleting": boolMethod(0, func(o *kube.Object, _ []string) bool { return kube.Deleting(o) }),
	"healthy":  boolMethod(0, func(o *kube.Object, _ []string) bool { return crossplane.AsAwaited(o) }),
	"paused": boolMethod(0, func(o *kube.Object, _ []string) bool {
		return kube.ConditionOf(o, "Synced").Reason == "ReconcilePaused"
	}),
	"is": boolMethod(1, func(o *kube.Object, a []string) bool { return kube.ConditionOf(o, a[0]).Status == "True" }),
	"failsWith": boolMethod(1, func(o *kube.Object, a []string) bool {
		synced := kube.ConditionOf(o, "Synced")
		return synced.Status == "False" && strings.Contains(synced.Message, a[0])
	}),
	"condition":  textMethod(1, func(o *kube.Object, a []string) string { return kube.ConditionOf(o, a[0]).String() }),
	"annotation": textMethod(1, func(o *kube.Object, a []string) string { return kube.Annotation(o, a[0]) }),
	"externalName": textMethod(0, func(o *kube.Object, _ []string) string {
		return kube.Annotation(o, crossplane.ExternalName)
	}),
	"field": textMethod(1, func(o *kube.Object, a []string) string { return fieldText(o, a[0]) }),
}

// fieldText returns a string as it is, any other value as JSON, and "" for none.
func fieldText(o *kube.Object, path string) string {
	if o == nil {
		return ""
	}
	value, _, _ := unstructured.NestedFieldNoCopy(o.Object, strings.Split(path, ".")...)
	if s, isString := value.(string); isString || value == nil {
		return s
	}
	b, _ := json.Marshal(value) // It was read from JSON.
	return string(b)
}

func objectIn(value Value) *kube.Object {
	if fields, ok := value.Value().(map[string]any); ok {
		return &kube.Object{Object: fields}
	}
	return nil
}

// ValueOf returns an object for a Scope. One that does not exist is null.
func ValueOf(o *kube.Object) Value {
	if o == nil {
		return types.NullValue
	}
	return types.DefaultTypeAdapter.NativeToValue(o.Object)
}

// ListOf returns objects for a Scope.
func ListOf(objects []*kube.Object) Value {
	values := make([]Value, len(objects))
	for i, o := range objects {
		values[i] = ValueOf(o)
	}
	return types.NewRefValList(types.DefaultTypeAdapter, values)
}

func objectsIn(list Value) (objects []*kube.Object) {
	for _, item := range items(list) {
		if o := objectIn(item); o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

func stringsIn(values []Value) (all []string) {
	for _, v := range values {
		s, _ := v.Value().(string)
		all = append(all, s)
	}
	return all
}

// ofKind takes a kind as Kind, or as Kind.group.
func ofKind(list Value, kind string) []*kube.Object {
	return slices.DeleteFunc(objectsIn(list), func(o *kube.Object) bool {
		return o.GetKind() != kind && o.GroupVersionKind().GroupKind().String() != kind
	})
}

func stringTypes(n int) []*cel.Type { return slices.Repeat([]*cel.Type{cel.StringType}, n) }

// member declares a function that is called on a receiver, with some strings.
func member(
	name string, receiver *cel.Type, arguments int, result *cel.Type, call func(Value, []string) Value,
) cel.EnvOption {
	parameters := append([]*cel.Type{receiver}, stringTypes(arguments)...)
	binding := cel.FunctionBinding(func(args ...Value) Value { return call(args[0], stringsIn(args[1:])) })
	return cel.Function(name, cel.MemberOverload(name, parameters, result, binding))
}

// getFromList takes a kind, and a name that may have its namespace before it.
func getFromList(list Value, args []string) Value {
	kind, name := args[0], args[1]
	for _, o := range ofKind(list, kind) {
		if o.GetName() == name || o.GetNamespace()+"/"+o.GetName() == name {
			return ValueOf(o)
		}
	}
	return types.NullValue
}

// outside takes an API version, a kind, a namespace and a name.
func outside(values ...Value) Value {
	args := stringsIn(values)
	return ValueOf(kube.Named(schema.FromAPIVersionAndKind(args[0], args[1]), args[2], args[3]))
}

var environment = sync.OnceValues(func() (*cel.Env, error) {
	options := []cel.EnvOption{
		cel.ParserExpressionSizeLimit(longestExpression),
		cel.CrossTypeNumericComparisons(true),
		member("ofKind", objectList, 1, objectList, func(list Value, a []string) Value { return ListOf(ofKind(list, a[0])) }),
		member("get", objectList, 2, cel.DynType, getFromList),
		cel.Function("outside", cel.Overload("outside", stringTypes(4), cel.DynType, cel.FunctionBinding(outside))),
	}
	for name, m := range methods {
		options = append(options, member(name, cel.DynType, m.arguments, m.result, func(receiver Value, args []string) Value {
			if o := objectIn(receiver); o != nil || receiver == types.NullValue {
				return m.call(o, args)
			}
			return types.NewErr("%s() is for one object, not for a %s", name, receiver.Type().TypeName())
		}))
	}
	for name, t := range variables {
		options = append(options, cel.Variable(name, t))
	}
	return cel.NewEnv(options...)
})

func vocabulary() string {
	return "the variables are " + strings.Join(slices.Sorted(maps.Keys(variables)), ", ") +
		"; an object has " + strings.Join(slices.Sorted(maps.Keys(methods)), "(), ") + "(); a list has get() and ofKind()"
}
