package bullets

import (
	"math"
	"slices"

	"stagerun/sim/base"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

const (
	maxForks      = 64
	largestAmount = math.MaxFloat32
)

// runSteps resumes the runners that are due, oldest first, and then those that they start.
func (s *Store) runSteps() {
	rs := &s.runners
	rs.ready = rs.sleeping.Take(s.ctx.Moves, rs.ready[:0])
	if len(rs.ready) == 0 {
		return
	}
	// Runners that slept together wake in order, and this look costs far less than the sort's own.
	if !slices.IsSorted(rs.ready) {
		slices.Sort(rs.ready)
	}
	for i := 0; i < len(rs.ready) && s.ctx.Fault == nil; {
		taken, left := s.resumeCohorts(rs.ready[i:])
		for j, t := range left {
			if !rs.hasEnded(t) {
				b, _ := s.find(rs.all[t.index()].id)
				s.resume(&cohort{refs: left[j : j+1], bullets: []bullet{b}})
			}
		}
		i += taken
	}
	for _, id := range rs.vanished {
		if b, ok := s.find(id); ok {
			s.remove(b)
		}
	}
	rs.vanished = rs.vanished[:0]
}

// resume runs the steps of a cohort until one pauses, and gives how many it took. Only the first runner is moved on.
// A cohort of several meets only steps that adjust or wait, and stops before one that is a fault for any of them.
// No bullet is removed meanwhile, so only a change of its own moves one.
func (s *Store) resume(c *cohort) (taken int) {
	rs, t := &s.runners, c.refs[0]
	for s.ctx.Fault == nil {
		b, runBefore := c.bullets[0], s.ctx.StepsRun
		if s.ctx.StepsRun += len(c.refs); s.ctx.StepsRun > maxStepsPerTick {
			s.ctx.Fail(b.record().origin, nil, "steps ran past the limit of %d in one tick: does a loop lack a wait?", maxStepsPerTick)
			break
		}
		// Starting a runner may move them all.
		r := &rs.all[t.index()]
		step := r.peek()
		if step == nil {
			step = r.nextList()
		}
		if step == nil {
			row := b.row(b.i)
			if rs.release(row, t.index()); b.pool.rule.Emitter && row[runnerSlot] == 0 {
				rs.vanished = append(rs.vanished, r.id)
			}
			break
		}
		if step.Sound != scene.NoSound {
			s.ctx.Cue(step.Sound)
		}
		if step.Op == Adjust && !s.stepAdjust(c, r, step) {
			s.ctx.StepsRun = runBefore
			break
		}
		r.innermost().next++
		taken++
		switch step.Op {
		case Wait:
			if ticks := s.ticks(b, r, step); ticks > 0 {
				rs.sleeping.AddAll(s.ctx.Moves+ticks, c.refs)
				return taken
			}
		case Await:
			rs.await(t, step.Signal)
			return taken
		case Spawn:
			s.stepSpawn(c, r, step)
		case Repeat, Forever, Fork:
			s.stepInto(b, r, step)
		case Vanish:
			rs.vanished = append(rs.vanished, r.id)
		case Prime:
			s.stepPrime(c, r, step)
		case Assign:
			s.stepAssign(b, r, step)
		}
	}
	return taken
}

func (s *Store) failRunners(origin scene.Origin) {
	s.ctx.Fail(origin, nil, "too many bullets running steps: the limit is %d at once, and %d forks for each", maxRunners, maxForks)
}

func (r *runner) innermost() *frame { return &r.frames[len(r.frames)-1] }

// peek gives the next step of the innermost list, which it starts over if that is due. It is nil once the list has run out.
func (r *runner) peek() *Action {
	f := r.innermost()
	if int(f.next) == len(f.steps) {
		if f.passes == 0 || f.next == 0 {
			return nil
		}
		if f.next = 0; f.passes != endless {
			f.passes--
		}
	}
	return &f.steps[f.next]
}

// nextList leaves the lists that have run out, and gives the step that follows them, if there is one.
func (r *runner) nextList() *Action {
	for {
		last := len(r.frames) - 1
		if r.values, r.frames = r.values[:r.frames[last].below], r.frames[:last]; last == 0 {
			return nil
		}
		if step := r.peek(); step != nil {
			return step
		}
	}
}

func (r *runner) valuesInForce(count int) []float64 { return r.values[len(r.values)-count:] }

// wholeTicks compares by hand, as min and max pay for NaN, which no amount is.
func wholeTicks(ticks float64) int {
	switch {
	case ticks <= 0:
		return 0
	case ticks >= base.MaxTicks:
		return base.MaxTicks
	}
	return int(math.Ceil(ticks))
}

func (s *Store) amount(b bullet, r *runner, a *Amount) float64 {
	if a.Formula == nil {
		return a.Number
	}
	return s.compute(b, r, a.Formula)
}

// ticks is the Count of a step in whole ticks.
func (s *Store) ticks(b bullet, r *runner, step *Action) int {
	if step.Count.Formula == nil {
		return step.ticks
	}
	return s.computeTicks(b, r, step)
}

func (s *Store) computeTicks(b bullet, r *runner, step *Action) int {
	return wholeTicks(s.compute(b, r, step.Count.Formula))
}

func (s *Store) run(b bullet, r *runner, program *formula.Program, onlyLooks bool) float64 {
	s.ctx.StepsRun += program.Cost()
	s.readInputs(b, r.valuesInForce(len(b.pool.rule.Values)), program.Inputs(), s.machine.Inputs(program), onlyLooks)
	return s.machine.One(program)
}

func (s *Store) compute(b bullet, r *runner, program *formula.Program) float64 {
	value := s.run(b, r, program, false)
	if !(value <= largestAmount && value >= -largestAmount) {
		s.failFormula(b.record().origin, program)
		return 0
	}
	return value
}

func (s *Store) stepSpawn(c *cohort, r *runner, step *Action) {
	b, speed, angle := c.bullets[0], s.resolveOne(c, r, base.Speed, step), s.resolveOne(c, r, base.Angle, step)
	r.last[base.Speed], r.last[base.Angle], r.hasLast = speed, angle, [2]bool{true, true}
	// A literal would be built aside and copied, which stalls the CPU.
	var v Volley
	v.Kind, v.Formation, v.Position, v.Speed, v.Angle = step.Kind, &step.Formation, b.position(b.i), speed, angle
	v.Origin, v.Scope = b.record().origin, r.scope
	if len(step.With) > 0 {
		v.Values = s.values[:len(step.Kind.Values)]
		clear(v.Values)
		s.assign(b, r, step.With, v.Values)
	}
	row := b.row(b.i)
	stream := streamOf(row)
	v.Random = stream.Split()
	setStream(row, stream)
	fired := s.Fire(&v)
	if s.ctx.StepsRun += 1 + int(fired.Count); step.Kind.Emitter {
		s.trackEmitters(v.Scope, fired)
	}
}

func (s *Store) stepPrime(c *cohort, r *runner, step *Action) {
	for p := range base.Angle + 1 {
		if step.Changes[p].Base != Unchanged {
			r.last[p], r.hasLast[p] = s.resolveOne(c, r, p, step), true
		}
	}
}

// stepAssign writes every copy of a value, so that the change outlasts the lists that are under way.
func (s *Store) stepAssign(b bullet, r *runner, step *Action) {
	own, computed := b.row(b.i)[firstValueSlot:], s.values[:]
	s.assign(b, r, step.With, computed)
	for i := range step.With {
		slot := step.With[i].Slot
		own[slot] = computed[slot]
		s.setInSteps(r, slot, len(own), computed[slot])
	}
}

func (s *Store) setInSteps(r *runner, slot, values int, value float64) {
	for at := slot; at < len(r.values); at += values {
		r.values[at] = value
		s.ctx.Budget--
	}
}

func (s *Store) assign(b bullet, r *runner, with []Assignment, values []float64) {
	for i := range with {
		values[with[i].Slot] = s.amount(b, r, &with[i].Amount)
	}
}

// stepInto starts a nested list.
func (s *Store) stepInto(b bullet, r *runner, step *Action) {
	inner := frame{steps: step.Body.Steps, passes: endless, below: int32(len(r.values))}
	if step.Op == Repeat {
		if inner.passes = int32(max(0, min(s.amount(b, r, &step.Count), base.MaxTicks))) - 1; inner.passes < 0 {
			return
		}
	}
	values := s.values[:len(b.pool.rule.Values)]
	s.ctx.StepsRun += copy(values, r.valuesInForce(len(values))) / 8
	s.assign(b, r, step.With, values)

	if step.Op == Fork {
		if row := b.row(b.i); s.runners.forks(row) > maxForks || s.runners.live() >= maxRunners {
			s.failRunners(b.record().origin)
		} else if s.holds(len(values), b.record().origin) {
			s.runners.start(r.id, row, step.Body, values, r.scope, s.ctx.Moves)
		}
		return
	}
	// A list that ends by entering another gives up its frame, so steps can call themselves without end.
	outer := r.innermost()
	inherits := len(step.With) == 0
	if int(outer.next) == len(outer.steps) && outer.passes == 0 {
		inner.below, r.frames = outer.below, r.frames[:len(r.frames)-1]
		r.values, inherits = r.values[:inner.below], false
	}
	if !inherits {
		r.values = append(r.values, values...)
	}
	if r.frames = append(r.frames, inner); len(r.frames) > maxStepDepth {
		s.ctx.Fail(b.record().origin, nil, "steps are nested past the limit of %d: does a list include itself?", maxStepDepth)
	}
	if s.runners.count(r) {
		s.holds(0, b.record().origin)
	}
}
