package examples

import "slices"

// Connected returns the subjects in groups, so that none needs or follows one of another group. It keeps their order.
func Connected(subjects []*Subject) (groups [][]*Subject) {
	neighbours := map[*Subject][]*Subject{}
	for _, s := range subjects {
		for _, other := range slices.Concat(s.Needs, s.After) {
			neighbours[s] = append(neighbours[s], other)
			neighbours[other] = append(neighbours[other], s)
		}
	}
	groupOf := map[*Subject]int{}
	for _, s := range subjects {
		if _, isKnown := groupOf[s]; !isKnown {
			groupOf[s] = len(groups)
			for queue := []*Subject{s}; len(queue) > 0; queue = queue[1:] {
				for _, other := range neighbours[queue[0]] {
					if _, isKnown := groupOf[other]; !isKnown {
						groupOf[other] = len(groups)
						queue = append(queue, other)
					}
				}
			}
			groups = append(groups, nil)
		}
		groups[groupOf[s]] = append(groups[groupOf[s]], s)
	}
	return groups
}
