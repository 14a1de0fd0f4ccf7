package kube

import (
	"maps"
	"time"
)

// IsEvent says whether an object is one.
func IsEvent(o *Object) bool { return o.GroupVersionKind() == Event }

// With returns a copy of some labels or annotations, with one more.
func With(values map[string]string, key, value string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, values)
	all[key] = value
	return all
}

// LastWrite returns the latest time in an object's managed fields, which is cut to the second, and its field manager.
func LastWrite(o *Object) (last time.Time, manager string) {
	for _, entry := range Maps(o, "metadata", "managedFields") {
		if at, err := time.Parse(time.RFC3339, String(entry, "time")); err == nil && at.After(last) {
			last, manager = at.UTC(), String(entry, "manager")
		}
	}
	return last, manager
}
