package inputlines

// Where a problem has two arrays, strings or grids, the interesting inputs have them nearly alike, which
// chance never does. These patterns copy the list before, in some order, with a slip now and then.
var echoes = []*pattern{
	echo(func(g *generator, _ *field) int64 { return g.at.index() }),
	echo(func(g *generator, _ *field) int64 { return g.at.count() - 1 - g.at.index() }),
	echo((*generator).shuffledIndex),
	echo((*generator).shuffledIndex),
}

func echo(from func(*generator, *field) int64) *pattern {
	return &pattern{draw: func(g *generator, f *field, low, high int64) int64 {
		index := from(g, f)
		if len(g.listBefore) == 0 {
			return g.draw(g.states[f.slot].style, nearestZero(low, high), low, high)
		}
		if g.Int64N(2*g.at.count()) == 0 {
			index = g.Int64N(g.at.count())
		}
		return max(low, min(g.listBefore[index%int64(len(g.listBefore))], high))
	}}
}

// beginArray starts a new list for echoes, unless the array is a later row of a grid.
func (g *generator) beginArray() {
	if g.arrays++; g.at.row == 0 {
		g.listBefore, g.listNow = g.listNow, nil
	}
}

func (g *generator) endArray(array []int64) {
	const longest = 4096
	g.listNow = append(g.listNow, array[:min(len(array), longest-len(g.listNow))]...)
}
