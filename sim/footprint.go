package sim

import (
	"unsafe"

	"stagerun/internal/formula"
)

// Footprint is roughly how many bytes a Clone takes, for the engine's own tools.
func (w *World) Footprint() int {
	bytes := int(unsafe.Sizeof(*w)) + bytesOf(w.Enemies) + bytesOf(w.Items) + bytesOf(w.Sparks) + bytesOf(w.lasers)
	for i := range w.lasers {
		bytes += bytesOf(w.lasers[i].trail)
	}
	return bytes + w.bullets.footprint() + w.shots.footprint()
}

func (s *swarm) footprint() int {
	// A bullet has up to seven columns, and may have an entry in an agenda or a map.
	const perBullet, perBlock, perRunner = 7*4 + int(unsafe.Sizeof(record{})) + 8, 1024, 96
	bytes := bytesOf(s.directory.slots) + bytesOf(s.easings) + bytesOf(s.tethers) + bytesOf(s.runners.all) + perRunner*s.runners.live()
	for _, b := range s.blocks {
		if b != nil {
			bytes += perBlock + b.count*(perBullet+8*b.pool.rule.stride)
		}
	}
	return bytes
}

func bytesOf[T any](list []T) int {
	var element T
	return len(list) * int(unsafe.Sizeof(element))
}

// StepBytes is about how much memory a Step takes. It is a constant, as limits must be the same on every platform.
const StepBytes = 400

// ProgramBytes is the memory of the steps and formulas that bullets in flight keep alive.
func (w *World) ProgramBytes() int {
	c := programCensus{seen: map[*Step]bool{}, seenFormulas: map[*formula.Program]bool{}}
	for _, s := range []*swarm{&w.bullets, &w.shots} {
		for _, p := range s.pools {
			c.addRule(p.rule)
		}
		for i := range s.runners.all {
			for _, f := range s.runners.all[i].frames {
				c.addSteps(f.steps)
			}
		}
	}
	return c.bytes
}

type programCensus struct {
	// seen holds the first step of each list.
	seen         map[*Step]bool
	seenFormulas map[*formula.Program]bool
	bytes        int
}

func (c *programCensus) addRule(r *Rule) {
	c.addFormula(r.Steer)
	c.addFormula(r.Place)
}

func (c *programCensus) addFormula(p *formula.Program) {
	if p != nil && !c.seenFormulas[p] {
		c.seenFormulas[p], c.bytes = true, c.bytes+formula.TermBytes*p.Cost()
	}
}

func (c *programCensus) addSteps(steps []Step) {
	if len(steps) == 0 || c.seen[&steps[0]] {
		return
	}
	c.seen[&steps[0]], c.bytes = true, c.bytes+StepBytes*len(steps)
	for i := range steps {
		step := &steps[i]
		c.addFormula(step.Count.Formula)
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
