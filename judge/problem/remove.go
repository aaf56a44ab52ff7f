package problem

// Remove deletes the named cases: all of them, or after an error or a crash, none.
func (p *Problem) Remove(names ...string) error {
	return p.edit(func() error { return p.remove(names) })
}

func (p *Problem) remove(names []string) error {
	var removal change
	sections, index := map[string]bool{}, positions(p.Cases)
	for _, name := range names {
		i, ok := index[name]
		if !ok {
			return p.noCase(name)
		}
		c := p.Cases[i]
		if err := p.checkStored(c); err != nil {
			return err
		}
		for _, file := range append([]string{c.files.Input}, c.files.Answers...) {
			if c.line > 0 {
				sections[file] = true
			} else {
				removal.removed = append(removal.removed, caseFile{c.dir, file})
			}
		}
	}
	if len(sections) > 0 || removal.removed == nil {
		removal = removal.with(p.store.archive.Edit(sections))
	}
	return p.commit(removal)
}
