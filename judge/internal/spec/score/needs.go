package score

// Each account knows only the groups that it needs directly, and every walk here
// visits a group once. So a long chain of groups takes linear time.

// linkNeeds finds the groups that each one needs. It fails if one is unknown, or if they form a cycle.
func linkNeeds(accounts []*account) error {
	byName := map[string]*account{}
	for _, a := range accounts {
		byName[a.Name] = a
	}
	finished := map[*account]bool{} // false while its needs are being linked
	var link func(a *account) error
	link = func(a *account) error {
		if done, started := finished[a]; done {
			return nil
		} else if started {
			return a.errorf("needs itself")
		}
		finished[a] = false
		for _, name := range a.Needs {
			need := byName[name]
			if need == nil {
				return a.errorf("needs %q, which is no group", name)
			}
			a.needs, need.neededBy = append(a.needs, need), append(need.neededBy, a)
			if err := link(need); err != nil {
				return err
			}
		}
		finished[a] = true
		return nil
	}
	for _, a := range accounts {
		if err := link(a); err != nil {
			return err
		}
	}
	return nil
}

func (a *account) blockDependents() {
	for _, dependent := range a.neededBy {
		if !dependent.blocked {
			dependent.blocked = true
			dependent.blockDependents()
		}
	}
}

// unmetNeeds remembers the answers of its method.
type unmetNeeds map[*account]string

// of names the first group that a needs, directly or not, and that has not passed. It returns "" if all have.
func (known unmetNeeds) of(a *account) string {
	name, ok := known[a]
	for i := 0; !ok && name == "" && i < len(a.needs); i++ {
		if need := a.needs[i]; need.passed < len(need.cases) {
			name = need.Name
		} else {
			name = known.of(need)
		}
	}
	known[a] = name
	return name
}
