package examples

import "slices"

// Connected returns the subjects in the groups that must be played together: those that need each
// other, and those that share a file. The groups and their members keep the subjects' order.
func Connected(subjects []*Subject) [][]*Subject {
	return connectedBy(subjects, links(subjects))
}

// Independent is as Connected, but its groups can be played at one time from different machines, against one cloud.
// So a group also has the resources whose names its members spell, and those that they would collide with.
func Independent(subjects []*Subject) [][]*Subject {
	all := links(subjects)
	copies := protectSubjects(subjects, copyOfResource)
	for i, s := range subjects {
		for _, other := range copies[i].spelled {
			all = append(all, []*Subject{s, subjects[slices.Index(copies, other)]})
		}
	}
	claimants := map[claim][]*Subject{}
	for _, s := range subjects {
		for _, c := range s.claims() {
			claimants[c] = append(claimants[c], s)
		}
	}
	for _, rivals := range claimants {
		all = append(all, rivals)
	}
	return connectedBy(subjects, all)
}

// ByFile returns the subjects that each file has.
func ByFile(subjects []*Subject) map[string][]*Subject {
	files := map[string][]*Subject{}
	for _, s := range subjects {
		for _, e := range s.Written {
			if !slices.Contains(files[e.File], s) {
				files[e.File] = append(files[e.File], s)
			}
		}
	}
	return files
}

// links returns sets of subjects that belong together.
func links(subjects []*Subject) (all [][]*Subject) {
	for _, s := range subjects {
		all = append(all, slices.Concat([]*Subject{s}, s.Needs, s.After))
	}
	for _, neighbours := range ByFile(subjects) {
		all = append(all, neighbours)
	}
	return all
}

func connectedBy(subjects []*Subject, links [][]*Subject) (groups [][]*Subject) {
	parent := map[*Subject]*Subject{}
	rootOf := func(s *Subject) *Subject {
		for parent[s] != nil {
			s = parent[s]
		}
		return s
	}
	for _, linked := range links {
		root := rootOf(linked[0])
		for _, s := range linked[1:] {
			if other := rootOf(s); other != root {
				parent[other] = root
			}
		}
	}
	position := map[*Subject]int{}
	for _, s := range subjects {
		root := rootOf(s)
		if _, known := position[root]; !known {
			position[root] = len(groups)
			groups = append(groups, nil)
		}
		groups[position[root]] = append(groups[position[root]], s)
	}
	return groups
}
