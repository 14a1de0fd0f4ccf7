package secret

import (
	"reflect"
	"strings"
)

// Hidden returns a copy of some data, with the values hidden in each of its texts. A text is
// a plain string. So strings that have a type of their own stay, such as verdicts, and so do
// fields with the tag secret:"no", such as names that programs match. A field with the tag
// secret:"file" is a scenario's file, and a field named Left lists leftovers.
func Hidden[T any](v *Values, data T) T {
	v.hideIn("", reflect.ValueOf(&data).Elem())
	return data
}

// hideIn copies each map, slice and pointer before it changes what is in it. The value is under a key of a map, or "".
func (v *Values) hideIn(key string, value reflect.Value) {
	if value.IsZero() {
		return
	}
	switch value.Kind() {
	case reflect.String:
		if value.Type() == reflect.TypeFor[string]() {
			value.SetString(v.hideField(key, value.String()))
		}
	case reflect.Struct:
		v.hideInStruct(value)
	case reflect.Pointer:
		value.Set(v.hiddenCopy(key, value.Elem()).Addr())
	case reflect.Interface:
		value.Set(v.hiddenCopy(key, value.Elem()))
		isNumber := value.Elem().CanInt() || value.Elem().CanFloat()
		if isNumber && value.NumMethod() == 0 && len(v.find(key, scalarText(value.Interface()))) > 0 {
			value.Set(reflect.ValueOf(Redacted))
		}
	case reflect.Slice:
		copied := reflect.MakeSlice(value.Type(), value.Len(), value.Len())
		for i := range value.Len() {
			copied.Index(i).Set(v.hiddenCopy(key, value.Index(i)))
		}
		value.Set(copied)
	case reflect.Map:
		copied := reflect.MakeMap(value.Type())
		for key, item := range value.Seq2() {
			if !isTypeField(key.String()) {
				item = v.hiddenCopy(key.String(), item)
			}
			if mayBeData(key.String()) {
				key = v.hiddenCopy("", key)
			}
			copied.SetMapIndex(key, item)
		}
		value.Set(copied)
	}
}

func (v *Values) hideInStruct(value reflect.Value) {
	for field, inner := range value.Fields() {
		switch tag := field.Tag.Get("secret"); {
		case tag == "no" || !field.IsExported():
		case tag == "file":
			inner.SetString(v.HideFile(inner.String()))
		case field.Name == "Left" && field.Type == reflect.TypeFor[[]string]():
			inner.Set(reflect.ValueOf(v.HideLeftovers(inner.Interface().([]string))))
		default:
			v.hideIn("", inner)
		}
	}
}

func (v *Values) hiddenCopy(key string, value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	v.hideIn(key, copied)
	return copied
}

// isTypeField says whether a field of an object names its type, which is no secret.
func isTypeField(name string) bool { return name == "apiVersion" || name == "kind" }

// mayBeData says whether the key of a map can be a user's text. Programs match the names of fields, which are words.
func mayBeData(key string) bool { return strings.ContainsAny(key, "0123456789") }
