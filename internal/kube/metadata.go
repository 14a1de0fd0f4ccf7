package kube

import "maps"

// IsEvent says whether an object is one.
func IsEvent(o *Object) bool { return o.GroupVersionKind() == Event }

// With returns a copy of some labels or annotations, with one more.
func With(values map[string]string, key, value string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, values)
	all[key] = value
	return all
}
