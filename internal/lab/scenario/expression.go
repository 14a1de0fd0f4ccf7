package scenario

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"

	"github.com/provider-repro/provider-repro/internal/kube"
)

// The limits of an expression. Kubernetes gives a validation rule the same cost.
const (
	longestExpression = 4000
	mostCost          = 1_000_000
)

// An Expression is CEL.
type Expression string

// A Condition is CEL that is true or false.
type Condition string

// A Text is words, with CEL in each ${…}. In it, $${ stands for ${.
type Text string

// A Scope gives the value of a variable.
type Scope func(name string) Value

// A Value is the result of an expression.
type Value = ref.Val

type compiled struct {
	cel.Program
	result *cel.Type
	// variables are those that it reads.
	variables []string
}

var programs sync.Map

func (e Expression) compile() (compiled, error) {
	if p, ok := programs.Load(e); ok {
		return p.(compiled), nil
	}
	env, err := environment()
	if err != nil {
		return compiled{}, err
	}
	ast, issues := env.Compile(string(e))
	if issues.Err() != nil {
		message := strings.TrimSuffix(issues.Errors()[0].Message, " (in container '')")
		if strings.HasPrefix(message, "undeclared reference") {
			message += "; " + vocabulary()
		}
		return compiled{}, fmt.Errorf("cannot read the expression `%s`: %s", e, message)
	}
	program, err := env.Program(ast, cel.CostLimit(mostCost), cel.InterruptCheckFrequency(1000))
	if err != nil {
		return compiled{}, err
	}
	c := compiled{Program: program, result: ast.OutputType()}
	for _, reference := range ast.NativeRep().ReferenceMap() {
		c.variables = append(c.variables, reference.Name)
	}
	programs.Store(e, c)
	return c, nil
}

func (e Expression) check() error {
	_, err := e.compile()
	return err
}

// ErrTooCostly is the error of an expression that takes too many operations.
var ErrTooCostly = fmt.Errorf("it takes more than the limit of %d operations", mostCost)

type activation struct{ Scope }

func (a activation) ResolveName(name string) (any, bool) { return a.Scope(name), true }
func (activation) Parent() interpreter.Activation        { return nil }

// Eval returns the expression's value.
func (e Expression) Eval(ctx context.Context, s Scope) (Value, error) {
	program, err := e.compile()
	if err != nil {
		return nil, err
	}
	value, _, err := program.ContextEval(ctx, activation{s})
	cancelled, ok := errors.AsType[interpreter.EvalCancelledError](err)
	if ok && cancelled.Cause == interpreter.CostLimitExceeded {
		err = ErrTooCostly
	}
	if err != nil {
		return nil, fmt.Errorf("cannot evaluate `%s`: %w", e, err)
	}
	return value, nil
}

// Objects returns the object, or the list of objects, that the expression names.
func (e Expression) Objects(ctx context.Context, s Scope) ([]*kube.Object, error) {
	value, err := e.Eval(ctx, s)
	if err != nil || value == types.NullValue {
		return nil, err
	}
	var objects []*kube.Object
	for _, item := range items(value) {
		o := objectIn(item)
		if kube.String(o, "metadata", "name") == "" {
			return nil, fmt.Errorf("`%s` must be an object or a list of objects, but has a %s", e, item.Type().TypeName())
		}
		objects = append(objects, o)
	}
	return objects, nil
}

// items returns a list's items, or else the value itself.
func items(value Value) (all []Value) {
	list, ok := value.(traits.Lister)
	if !ok {
		return []Value{value}
	}
	for i := list.Iterator(); i.HasNext() == types.True; {
		all = append(all, i.Next())
	}
	return all
}

func (c Condition) check() error {
	program, err := Expression(c).compile()
	if err == nil && program.result != cel.BoolType && program.result != cel.DynType {
		return fmt.Errorf("`%s` must be true or false, but is a %s", c, program.result)
	}
	return err
}

// Eval says whether the condition is true.
func (c Condition) Eval(ctx context.Context, s Scope) (bool, error) {
	value, err := Expression(c).Eval(ctx, s)
	if _, ok := value.(types.Bool); err == nil && !ok {
		err = fmt.Errorf("`%s` must be true or false, but is a %s", c, value.Type().TypeName())
	}
	return value == types.True, err
}

var embedded = regexp.MustCompile(`\$?\$\{[^{}]*\}`)

func (t Text) replace(value func(Expression) (string, error)) (string, error) {
	var errs []error
	replaced := embedded.ReplaceAllStringFunc(string(t), func(part string) string {
		if strings.HasPrefix(part, "$$") {
			return part[1:]
		}
		s, err := value(Expression(part[2 : len(part)-1]))
		errs = append(errs, err)
		return s
	})
	return replaced, errors.Join(errs...)
}

func (t Text) check() error {
	_, err := t.replace(func(e Expression) (string, error) { return "", e.check() })
	return err
}

// Eval returns the text, with the value of each expression in its place.
func (t Text) Eval(ctx context.Context, s Scope) (string, error) {
	return t.replace(func(e Expression) (string, error) {
		value, err := e.Eval(ctx, s)
		if err != nil {
			return "", err
		}
		var words []string
		for _, item := range items(value) {
			words = append(words, fmt.Sprint(item.Value()))
		}
		return strings.Join(words, ", "), nil
	})
}

// Eval returns the fields, with each of their strings taken as a Text.
func (f Fields) Eval(ctx context.Context, s Scope) (Fields, error) {
	return f.expand(func(t Text) (string, error) { return t.Eval(ctx, s) })
}

func (f Fields) expand(eval func(Text) (string, error)) (Fields, error) {
	var errs []error
	expanded := kube.MapStrings(f, func(_ []string, s string) string {
		s, err := eval(Text(s))
		errs = append(errs, err)
		return s
	})
	return expanded, errors.Join(errs...)
}
