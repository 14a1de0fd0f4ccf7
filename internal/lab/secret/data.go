package secret

import "reflect"

// Hidden returns a copy of some data, with the values hidden in each of its texts. A text is
// a plain string. So the keys of maps stay, and so do strings that have a type of their own,
// such as verdicts, and fields with the tag secret:"no", such as names that programs match.
// A field with the tag secret:"file" is a scenario's file.
func Hidden[T any](v *Values, data T) T {
	v.hideIn(reflect.ValueOf(&data).Elem())
	return data
}

// hideIn copies each map, slice and pointer before it changes what is in it.
func (v *Values) hideIn(value reflect.Value) {
	switch kind := value.Kind(); {
	case value.IsZero():
	case value.Type() == reflect.TypeFor[string]():
		value.SetString(v.Hide(value.String()))
	case kind == reflect.Struct:
		for field, inner := range value.Fields() {
			switch tag := field.Tag.Get("secret"); {
			case tag == "file":
				inner.SetString(v.HideFile(inner.String()))
			case tag == "" && field.IsExported():
				v.hideIn(inner)
			}
		}
	case kind == reflect.Pointer:
		value.Set(v.hiddenCopy(value.Elem()).Addr())
	case kind == reflect.Interface:
		value.Set(v.hiddenCopy(value.Elem()))
	case kind == reflect.Slice:
		copied := reflect.MakeSlice(value.Type(), value.Len(), value.Len())
		for i := range value.Len() {
			copied.Index(i).Set(v.hiddenCopy(value.Index(i)))
		}
		value.Set(copied)
	case kind == reflect.Map:
		copied := reflect.MakeMap(value.Type())
		for key, item := range value.Seq2() {
			if !isTypeField(key.String()) {
				item = v.hiddenCopy(item)
			}
			copied.SetMapIndex(key, item)
		}
		value.Set(copied)
	}
}

func (v *Values) hiddenCopy(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	v.hideIn(copied)
	return copied
}

// isTypeField says whether a field of an object names its type, which is no secret.
func isTypeField(name string) bool { return name == "apiVersion" || name == "kind" }
