package secret

import "slices"

// Contains says whether a text has one of the values, in any form.
func (v *Values) Contains(text string) bool { return len(v.find("", text)) > 0 }

// AddPassword adds a value that is known to be one. Its origin says in words where it is from.
func (v *Values) AddPassword(origin, password string) { v.add(origin, "password", password) }

// CredentialsIn returns the origin of each password or token that a text has. It leaves out one
// that is like an ordinary word, since a text can have that by chance.
func (v *Values) CredentialsIn(text string) (origins []string) {
	for _, s := range v.find("", text) {
		isTelling := s.of.credential && len(s.of.text) >= long && reachOf(part{"password", s.of.text}) == anywhere
		if isTelling && !slices.Contains(origins, s.of.origin) {
			origins = append(origins, s.of.origin)
		}
	}
	return origins
}
