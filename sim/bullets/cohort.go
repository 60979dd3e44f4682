package bullets

import (
	"math/bits"
	"slices"

	"stagerun/sim/formula"
)

// smallestCohort is where columns begin to pay. It is a variable for the test that compares them with single resumes.
var smallestCohort = 7

// cohort is runners that are due at the same steps, which only adjust their own bullets and then wait.
// Running those in columns gives the result of resuming each in turn, to which it leaves whatever could be a fault.
type cohort struct {
	// steps ends with the wait. It goes on from the start of their list if startsOver.
	steps      []*Action
	startsOver bool
	count      int
	refs       [formula.Batch]runnerRef
	runners    [formula.Batch]*runner
	bullets    [formula.Batch]bullet
}

// cohorts is the runners of a stretch of those that are due, sorted by their steps. None can see another.
type cohorts struct {
	all  [4]cohort
	used int
	// left is the runners that must still be resumed singly.
	left []runnerRef
	adjuster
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
		s.cohorts = &cohorts{adjuster: adjuster{s: s}}
	}
	cs := s.cohorts
	if taken = max(cs.gather(ready), 1); taken < smallestCohort {
		return taken, ready[:taken]
	}
	stepsRun := s.ctx.StepsRun
	for i := range cs.used {
		stepsRun += cs.all[i].count * stepsRunBy(cs.all[i].steps)
	}
	if stepsRun > maxStepsPerTick || !s.HasRoom() {
		return taken, ready[:taken]
	}
	cs.left = cs.left[:0]
	for i := range cs.used {
		if c := &cs.all[i]; c.count < smallestCohort || !cs.resume(c) {
			cs.left = append(cs.left, c.refs[:c.count]...)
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

// resume runs a cohort's steps, and is false if it stopped before one that could be a fault.
func (cs *cohorts) resume(c *cohort) (waits bool) {
	s, done, wait := cs.s, 0, len(c.steps)-1
	cs.cohort = c
	for done < wait && cs.adjust(c.steps[done]) {
		done++
	}
	if waits = done == wait; waits {
		s.runners.sleeping.AddAll(s.ctx.Moves+c.steps[wait].ticks, c.refs[:c.count])
		done++
	}
	s.ctx.StepsRun += c.count * stepsRunBy(c.steps[:done])
	for _, r := range c.runners[:c.count] {
		f := r.innermost()
		if f.next += int32(done); int(f.next) > len(f.steps) {
			f.startOver()
		}
	}
	return waits
}

// stepsRunBy is what one runner counts for some steps of a cohort.
func stepsRunBy(steps []*Action) (count int) {
	for i := range steps {
		count += 1 + bits.OnesCount8(steps[i].changed)
		for p := range steps[i].Changes {
			if program := steps[i].Changes[p].Formula; program != nil {
				count += program.Cost()
			}
		}
	}
	return count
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
		b, n := s.at(s.directory.find(r.id)), uint(c.count)
		if b.own != nil || n >= formula.Batch || c.startsOver && r.innermost().passes == 0 {
			return i
		}
		c.refs[n], c.runners[n], c.bullets[n] = t, r, b
		c.count++
	}
	return len(ready)
}

// cohortAt is nil if a runner's next step has no cohort, and can have none.
func (cs *cohorts) cohortAt(r *runner, step *Action) *cohort {
	for i := range cs.used {
		if c := &cs.all[i]; c.steps[0] == step {
			return c
		}
	}
	if !r.canLead() || cs.used == len(cs.all) {
		return nil
	}
	c, f := &cs.all[cs.used], r.innermost()
	wait := int(f.next) + step.toWait
	c.steps, c.startsOver, c.count = c.steps[:0], wait >= len(f.steps), 0
	for i := int(f.next); i <= wait; i++ {
		c.steps = append(c.steps, &f.steps[i%len(f.steps)])
	}
	cs.used++
	return c
}
