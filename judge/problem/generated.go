package problem

import (
	"fmt"
	"slices"

	"cpjudge/judge/internal/spec/recipe"
)

// IncludeGenerated adds the cases of the generators that have been appended to p.Recipes
// since the last call. After an error it takes those generators out again. It runs nothing.
func (p *Problem) IncludeGenerated() error {
	before := p.Cases
	if err := p.includeAll(p.Recipes.Generators[p.generators:]); err != nil {
		p.Cases, p.Recipes.Generators = before, slices.Clip(p.Recipes.Generators[:p.generators])
		return err
	}
	p.generators = len(p.Recipes.Generators)
	return nil
}

func (p *Problem) includeAll(generators []recipe.Generator) error {
	room := maxCases - len(p.Cases)
	for _, g := range generators {
		if room -= g.Cases(); room < 0 {
			return fmt.Errorf("%s: gen %s makes more cases than the limit of %d", g.Where(p.Path), g.Name, maxCases)
		}
	}
	return p.include(casesOf(generators))
}

func casesOf(generators []recipe.Generator) []Case {
	var cases []Case
	for _, g := range generators {
		for _, input := range g.Inputs() {
			cases = append(cases, Case{Name: input.Case(), Input: Data{Recipe: &input}, generator: input.Generator})
		}
	}
	return cases
}

// IsGenerated reports whether a gen line declares the case.
func (c Case) IsGenerated() bool { return c.generator != nil }

// CheckStored returns an error that says what to do instead, if the named case is generated and so cannot be changed.
func (p *Problem) CheckStored(name string) error {
	c, _ := p.Case(name) // a missing case is not generated
	return p.checkStored(c)
}

func (p *Problem) checkStored(c Case) error {
	if !c.IsGenerated() {
		return nil
	}
	return fmt.Errorf("%s: case %s is generated, not stored: change or remove its gen line with 'cpjudge edit %s'",
		p.Where(c), c.Name, p.Path)
}
