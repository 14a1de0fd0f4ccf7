package survey

import "path/filepath"

// Gone returns the resources of an earlier survey for which there is no row now.
func Gone(rows, earlier []Row) (gone []Row) {
	type identity struct{ file, kind, name string }
	identityOf := func(row Row) identity { return identity{filepath.Clean(row.File), row.Kind, row.Name} }
	unmatched := map[identity]int{}
	for _, row := range rows {
		unmatched[identityOf(row)]++
	}
	for _, old := range earlier {
		switch {
		case old.File == "" || old.Kind == "": // It told of the provider, or of a file that could not be read.
		case unmatched[identityOf(old)] > 0:
			unmatched[identityOf(old)]--
		default:
			gone = append(gone, old)
		}
	}
	return gone
}
