package bullets

import (
	"slices"

	"stagerun/sim/formula"
)

// smallestCohort is where gathering runners begins to pay. It is a variable for the test that compares that with resuming each alone.
var smallestCohort = 7

// cohort is the runners of one resume: a runner alone, or several that are due at the same steps, which only adjust
// their own bullets and then wait. Taking each step for all of them gives the result of resuming each in turn.
type cohort struct {
	refs    []runnerRef
	bullets []bullet
	// step is the first, and startsOver is true if the wait is in the next pass of its list.
	step       *Action
	startsOver bool
}

// cohorts is the runners of a stretch of those that are due, sorted by their steps. None can see another.
type cohorts struct {
	s    *Store
	all  [4]cohort
	used int
	// running is the one whose inputs formulas read.
	running *cohort
	// left is the runners that must still be resumed singly.
	left       []runnerRef
	poses      Poses
	directions Directions
}

// markCohortSteps notes the steps of a list from which a cohort can run up to a wait, which may be in the next pass.
func (p *Program) markCohortSteps() {
	toWait := 0
	for i := 2*len(p.Steps) - 1; i >= 0; i-- {
		switch step := &p.Steps[i%len(p.Steps)]; {
		case step.Sound != 0 || step.Count.Formula != nil:
			toWait = 0
		case step.Op == Wait && step.ticks > 0:
			toWait = 1
		case step.Op == Adjust && toWait > 0 && step.isPlainAdjust():
			step.toWait = toWait
			toWait++
		default:
			toWait = 0
		}
	}
}

func (a *Action) isPlainAdjust() bool {
	for _, c := range a.Changes {
		if c.Base == Last || c.Formula != nil && c.Formula.Reads(formula.Random) {
			return false
		}
	}
	return len(a.Settings) == 0
}

// resumeCohorts takes at least one of some runners, from the first. It gives how many, and those of them that it has not resumed.
func (s *Store) resumeCohorts(ready []runnerRef) (taken int, left []runnerRef) {
	rs := &s.runners
	if len(ready) < smallestCohort || rs.hasEnded(ready[0]) || !rs.all[ready[0].index()].canLead() {
		return 1, ready[:1]
	}
	if s.cohorts == nil {
		s.cohorts = &cohorts{s: s}
	}
	cs := s.cohorts
	if taken = max(cs.gather(ready), 1); taken < smallestCohort {
		return taken, ready[:taken]
	}
	// Near a limit, the order of the runners decides which of them is blamed.
	const mostForOneStep = 1 + int(motionFields)*(1+formula.MaxCost)
	stepsRun := s.ctx.StepsRun
	for i := range cs.used {
		stepsRun += len(cs.all[i].refs) * (cs.all[i].step.toWait + 1) * mostForOneStep
	}
	if stepsRun > maxStepsPerTick || !s.HasRoom() {
		return taken, ready[:taken]
	}
	cs.left = cs.left[:0]
	for i := range cs.used {
		if c := &cs.all[i]; len(c.refs) < smallestCohort || !cs.resume(c) {
			cs.left = append(cs.left, c.refs...)
		}
	}
	slices.Sort(cs.left)
	return taken, cs.left
}

// canLead reports whether a runner's next steps suit a cohort.
func (r *runner) canLead() bool {
	step, f := r.peek(), r.innermost()
	return step != nil && step.toWait > 0 && (f.passes != 0 || int(f.next)+step.toWait < len(f.steps))
}

// resume has the others of a cohort keep up with the first. It is false if they stopped short of their wait.
func (cs *cohorts) resume(c *cohort) bool {
	cs.running = c
	taken := cs.s.resume(c)
	for _, t := range c.refs[1:] {
		r := &cs.s.runners.all[t.index()]
		for range taken {
			r.peek()
			r.innermost().next++
		}
	}
	return taken > c.step.toWait
}

// gather takes runners for as long as each fits a cohort, and passes over those that have ended.
func (cs *cohorts) gather(ready []runnerRef) (taken int) {
	s, c := cs.s, &cs.all[0]
	var last *Action
	cs.used = 0
	for i, t := range ready {
		r := &s.runners.all[t.index()]
		if r.ref != t {
			continue
		}
		if step := r.peek(); step != last || step == nil {
			if c, last = cs.cohortAt(r, step), step; c == nil {
				return i
			}
		}
		b := s.at(s.directory.find(r.id))
		if b.own != nil || len(c.refs) == formula.Batch || c.startsOver && r.innermost().passes == 0 {
			return i
		}
		c.refs, c.bullets = append(c.refs, t), append(c.bullets, b)
	}
	return len(ready)
}

// cohortAt is nil if a runner's next step has no cohort, and can have none.
func (cs *cohorts) cohortAt(r *runner, step *Action) *cohort {
	for i := range cs.used {
		if c := &cs.all[i]; c.step == step {
			return c
		}
	}
	if !r.canLead() || cs.used == len(cs.all) {
		return nil
	}
	c, f := &cs.all[cs.used], r.innermost()
	*c = cohort{refs: c.refs[:0], bullets: c.bullets[:0], step: step, startsOver: int(f.next)+step.toWait >= len(f.steps)}
	cs.used++
	return c
}
