package bullets

import (
	"stagerun/sim/formula"
)

// ActionBytes is about how much memory an Action takes. It is a constant, as limits must be the same on every platform.
const ActionBytes = 400

// ProgramBytes is the memory of the steps and formulas that bullets in flight keep alive.
func (s *Store) ProgramBytes() int {
	c := programCensus{seen: map[*Action]bool{}, seenFormulas: map[*formula.Program]bool{}}
	for _, p := range s.pools {
		c.addRule(p.rule)
	}
	for i := range s.runners.all {
		for _, f := range s.runners.all[i].frames {
			c.addSteps(f.steps)
		}
	}
	return c.bytes
}

type programCensus struct {
	// seen holds the first step of each list.
	seen         map[*Action]bool
	seenFormulas map[*formula.Program]bool
	bytes        int
}

func (c *programCensus) addRule(r *Rule) {
	c.addFormula(r.Steer)
	c.addFormula(r.Place)
	c.addSettings(r.Formulas)
	if r.Looks != nil {
		c.addSettings(r.Looks.Formulas)
	}
}

func (c *programCensus) addSettings(settings []Setting) {
	for _, s := range settings {
		c.addFormula(s.Formula)
	}
}

func (c *programCensus) addFormula(p *formula.Program) {
	if p != nil && !c.seenFormulas[p] {
		c.seenFormulas[p], c.bytes = true, c.bytes+formula.TermBytes*p.Cost()
	}
}

func (c *programCensus) addSteps(steps []Action) {
	if len(steps) == 0 || c.seen[&steps[0]] {
		return
	}
	c.seen[&steps[0]], c.bytes = true, c.bytes+ActionBytes*len(steps)
	for i := range steps {
		step := &steps[i]
		c.addFormula(step.Count.Formula)
		c.addSettings(step.Settings)
		for _, change := range step.Changes {
			c.addFormula(change.Formula)
		}
		for _, assignment := range step.With {
			c.addFormula(assignment.Formula)
		}
		if step.Body != nil {
			c.addSteps(step.Body.Steps)
		}
		if kind := step.Kind; kind != nil {
			if c.addRule(&kind.Rule); kind.Steps != nil {
				c.addSteps(kind.Steps.Steps)
			}
		}
	}
}
