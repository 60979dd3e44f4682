package sim

import (
	"cmp"
	"math"
	"slices"

	"stagerun/internal/formula"
)

const maxForks = 64

// runSteps resumes the runners that are due, oldest first, and then those that they start.
func (w *World) runSteps(s *swarm) {
	rs := &s.runners
	rs.ready = rs.sleeping.Take(w.moves, rs.ready[:0])
	if len(rs.ready) == 0 {
		return
	}
	// Runners that slept together wake in order, and this look costs far less than the sort's own.
	for i := 1; i < len(rs.ready); i++ {
		if rs.ready[i].serial < rs.ready[i-1].serial {
			slices.SortFunc(rs.ready, func(a, b ticket) int { return cmp.Compare(a.serial, b.serial) })
			break
		}
	}
	for i := 0; i < len(rs.ready) && w.fault == nil; i++ {
		if t := rs.ready[i]; !rs.void(t) {
			w.resume(s, t)
		}
	}
	for _, id := range rs.vanished {
		if b, ok := s.find(id); ok {
			w.remove(s, b)
		}
	}
	rs.vanished = rs.vanished[:0]
}

// resume runs steps until one pauses. No bullet is removed meanwhile, so b stays where it is.
func (w *World) resume(s *swarm, t ticket) {
	rs := &s.runners
	b, _ := s.find(rs.all[t.index].id)
	for w.fault == nil {
		if w.work.stepsRun++; w.work.stepsRun > maxStepsPerTick {
			w.fail(b.record().origin, nil, "steps ran past the limit of %d in one tick: does a loop lack a wait?", maxStepsPerTick)
			return
		}
		// Starting a runner may move them all.
		r := &rs.all[t.index]
		step := r.nextStep()
		if step == nil {
			row := b.row(b.i)
			if rs.release(row, t.index); b.pool.rule.Emitter && row[runnerSlot] == 0 {
				rs.vanished = append(rs.vanished, r.id)
			}
			return
		}
		switch step.Op {
		case Adjust:
			w.stepAdjust(s, b, r, step)
		case Wait:
			if ticks := wholeTicks(w.amount(s, b, r, &step.Count)); ticks > 0 {
				rs.sleeping.Add(w.moves+ticks, t)
				return
			}
		case Await:
			rs.await(t, step.Signal)
			return
		case Spawn:
			w.stepSpawn(s, b, r, step)
		case Repeat, Forever, Fork:
			w.stepInto(s, b, r, step)
		case Vanish:
			rs.vanished = append(rs.vanished, r.id)
		case Prime:
			w.stepPrime(s, b, r, step)
		case Store:
			w.stepStore(s, b, r, step)
		}
	}
}

func (w *World) failRunners(origin Origin) {
	w.fail(origin, nil, "too many bullets running steps: the limit is %d at once, and %d forks for each", maxRunners, maxForks)
}

// nextStep is nil once the steps have run out.
func (r *runner) nextStep() *Step {
	for len(r.frames) > 0 {
		f := &r.frames[len(r.frames)-1]
		if int(f.next) == len(f.steps) && f.passes != 0 && f.next > 0 {
			f.next = 0
			if f.passes != endless {
				f.passes--
			}
		}
		if int(f.next) < len(f.steps) {
			f.next++
			return &f.steps[f.next-1]
		}
		r.values, r.frames = r.values[:f.below], r.frames[:len(r.frames)-1]
	}
	return nil
}

func (r *runner) valuesInForce(count int) []float64 { return r.values[len(r.values)-count:] }

// wholeTicks compares by hand, as min and max pay for NaN, which no amount is.
func wholeTicks(ticks float64) int {
	switch {
	case ticks <= 0:
		return 0
	case ticks >= MaxTicks:
		return MaxTicks
	}
	return int(math.Ceil(ticks))
}

func (w *World) amount(s *swarm, b bullet, r *runner, a *Amount) float64 {
	if a.Formula == nil {
		return a.Number
	}
	return w.compute(s, b, r, a.Formula)
}

func (w *World) compute(s *swarm, b bullet, r *runner, program *formula.Program) float64 {
	from := &w.work.reader
	from.w, from.s, from.block, from.first, from.moving, from.values = w, s, b.block, b.i, 0, r.valuesInForce(b.pool.rule.Values)
	value := w.work.machine.One(program, from)
	w.work.stepsRun += program.Cost()
	if !(math.Abs(value) <= math.MaxFloat32) {
		w.failFormula(b.record().origin, program)
		return 0
	}
	return value
}

// resolve gives the value that a step asks of a property.
func (w *World) resolve(s *swarm, b bullet, r *runner, p Property, c *Change) float64 {
	value := w.amount(s, b, r, &c.Amount)
	switch {
	case c.Base == Own || c.Base == Unchanged:
		value += w.property(b, p)
	case c.Base == Aimed:
		value += w.aim(s, b)
	case c.Base == Last && r.hasLast[p]:
		value += r.last[p]
	case c.Base == Last && p == Angle:
		value = w.aim(s, b)
	case c.Base == Last:
		value = 1
	}
	if p != Angle && math.Abs(value) > MaxMagnitude {
		w.fail(b.record().origin, c.Formula, "a step gave a speed beyond the limit of %.0f", MaxMagnitude)
		return 0
	}
	return value
}

// stepAdjust works out every new value before it sets any, so that no key of a step sees another.
func (w *World) stepAdjust(s *swarm, b bullet, r *runner, step *Step) {
	step.Restyle.Apply(&b.record().look)
	ease := Ease{Ticks: wholeTicks(w.amount(s, b, r, &step.Count)), Curve: step.Curve}
	var to [properties]float64
	for p := range properties {
		c := &step.Changes[p]
		if c.Base == Unchanged {
			continue
		}
		to[p] = w.resolve(s, b, r, p, c)
		if p == Angle && c.Base != Own && ease.Ticks > 0 {
			from := w.angleOf(b)
			to[p] = from + shortestTurn(from, to[p])
		}
	}
	for p := range properties {
		if step.Changes[p].Base != Unchanged {
			w.change(s, b, p, to[p], ease)
			w.work.stepsRun++
		}
	}
}

func (w *World) stepSpawn(s *swarm, b bullet, r *runner, step *Step) {
	v := Volley{
		Kind: step.Kind, Formation: &step.Formation, Position: b.position(b.i),
		Speed:  w.resolve(s, b, r, Speed, &step.Changes[Speed]),
		Angle:  w.resolve(s, b, r, Angle, &step.Changes[Angle]),
		Origin: b.record().origin, Scope: r.scope,
	}
	r.last, r.hasLast = [2]float64{v.Speed, v.Angle}, [2]bool{true, true}
	if len(step.With) > 0 {
		v.Values = w.work.values[:step.Kind.Values]
		clear(v.Values)
		w.assign(s, b, r, step.With, v.Values)
	}
	row := b.row(b.i)
	stream := streamOf(row)
	v.Random = stream.Split()
	setStream(row, stream)
	fired := w.fire(&v)
	if w.work.stepsRun += 1 + int(fired.Count); step.Kind.Emitter {
		w.adopt(v.Scope, fired)
	}
}

func (w *World) stepPrime(s *swarm, b bullet, r *runner, step *Step) {
	for p := range Angle + 1 {
		if c := &step.Changes[p]; c.Base != Unchanged {
			r.last[p], r.hasLast[p] = w.resolve(s, b, r, p, c), true
		}
	}
}

// stepStore writes every copy of a value, so that the change outlasts the lists that are under way.
func (w *World) stepStore(s *swarm, b bullet, r *runner, step *Step) {
	own, computed := b.row(b.i)[firstValueSlot:], w.work.values[:]
	w.assign(s, b, r, step.With, computed)
	for i := range step.With {
		slot := step.With[i].Slot
		own[slot] = computed[slot]
		for at := slot; at < len(r.values); at += len(own) {
			r.values[at] = computed[slot]
			w.work.budget--
		}
	}
}

func (w *World) assign(s *swarm, b bullet, r *runner, with []Assignment, values []float64) {
	for i := range with {
		values[with[i].Slot] = w.amount(s, b, r, &with[i].Amount)
	}
}

// stepInto starts a nested list.
func (w *World) stepInto(s *swarm, b bullet, r *runner, step *Step) {
	inner := frame{steps: step.Body.Steps, passes: endless, below: int32(len(r.values))}
	if step.Op == Repeat {
		if inner.passes = int32(max(0, min(w.amount(s, b, r, &step.Count), MaxTicks))) - 1; inner.passes < 0 {
			return
		}
	}
	values := w.work.values[:b.pool.rule.Values]
	w.work.stepsRun += copy(values, r.valuesInForce(len(values))) / 8
	w.assign(s, b, r, step.With, values)

	if step.Op == Fork {
		if row := b.row(b.i); s.runners.forks(row) > maxForks || s.runners.live() >= maxRunners {
			w.failRunners(b.record().origin)
		} else if w.holds(len(values), b.record().origin) {
			s.runners.start(r.id, row, step.Body, values, r.scope, w.moves)
		}
		return
	}
	// A list that ends by entering another gives up its frame, so steps can call themselves without end.
	outer := &r.frames[len(r.frames)-1]
	inherits := len(step.With) == 0
	if int(outer.next) == len(outer.steps) && outer.passes == 0 {
		inner.below, r.frames = outer.below, r.frames[:len(r.frames)-1]
		r.values, inherits = r.values[:inner.below], false
	}
	if !inherits {
		r.values = append(r.values, values...)
	}
	if r.frames = append(r.frames, inner); len(r.frames) > maxStepDepth {
		w.fail(b.record().origin, nil, "steps are nested past the limit of %d: does a list include itself?", maxStepDepth)
	}
	if s.runners.count(r) {
		w.holds(0, b.record().origin)
	}
}
