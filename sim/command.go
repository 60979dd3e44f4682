package sim

import "slices"

// Commands are how a director changes the world. Each does nothing to the dead members of a Ref.

// Course is a new speed, a new angle, or both.
type Course struct {
	Speed, Angle       float64
	HasSpeed, HasAngle bool
	// Rotates adds the angle to the present one.
	Rotates bool
	Ease    Ease
}

// SetCourse is a command that sets or eases speed and angle. An eased angle turns the short way.
func (w *World) SetCourse(ref Ref, c Course) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.SetCourse(ref, c) })
	}
	w.each(ref, func(e *Enemy) { e.setCourse(c, w.moves) }, func(s *swarm, b bullet) {
		if c.HasSpeed {
			w.change(s, b, Speed, c.Speed, c.Ease)
		}
		if c.HasAngle {
			w.change(s, b, Angle, c.angleFrom(w.angleOf(b)), c.Ease)
		}
	})
}

func (c Course) angleFrom(from float64) float64 {
	switch {
	case c.Rotates:
		return from + c.Angle
	case c.Ease.Ticks == 0:
		return c.Angle
	}
	return from + shortestTurn(from, c.Angle)
}

// Teleport is a command that moves things without crossing the space between.
func (w *World) Teleport(ref Ref, to Vec) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.Teleport(ref, to) })
	}
	w.each(ref, func(e *Enemy) { e.teleport(to) }, func(s *swarm, b bullet) { w.put(s, b, to) })
}

func (w *World) put(s *swarm, b bullet, to Vec) {
	s.nameLeaving()
	if b.pool.rule.Place != nil {
		row := b.row(b.i)
		row[startXSlot] += float64(to.X - b.x[b.i])
		row[startYSlot] += float64(to.Y - b.y[b.i])
	}
	b.x[b.i], b.y[b.i] = to.X, to.Y
	if b.pool.rule.laser {
		w.laser(b.record().id).jumped = true
	}
	s.area.displace(b.record().id)
	s.noteChange(b)
}

// Restyle is a command that changes how things look.
func (w *World) Restyle(ref Ref, change Restyle) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.Restyle(ref, change) })
	}
	w.each(ref, func(e *Enemy) { change.Apply(&e.Look) }, func(_ *swarm, b bullet) { change.Apply(&b.record().look) })
}

// Kill is a command that removes things, with no score or drops.
func (w *World) Kill(ref Ref) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.Kill(ref) })
	}
	w.each(ref, w.removeEnemy, w.cancel)
}

// cancel removes a bullet in a puff.
func (w *World) cancel(s *swarm, b bullet) {
	s.noteChange(b)
	if look := b.record().look; look.Shape != Invisible {
		w.spark(CancelSpark, b.position(b.i), look)
	}
	w.remove(s, b)
}

// Signal is a command that wakes the steps that await a name in a scope.
func (w *World) Signal(scope Scope, name string) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.Signal(scope, name) })
	}
	w.bullets.runners.signal(signalKey{scope, name}, w.moves)
	w.shots.runners.signal(signalKey{scope, name}, w.moves)
}

// Watch asks for the end of each bullet to be listed in Gone. That of an enemy always is.
func (w *World) Watch(ref Ref) {
	w.each(ref, func(*Enemy) {}, func(_ *swarm, b bullet) { b.record().flags |= watched })
}

// Gone appends the watched things that have ended since it was last called, in spawn order.
func (w *World) Gone(out []Ref) []Ref {
	if len(w.gone) == 0 {
		return out
	}
	slices.SortFunc(w.gone, compareRefs)
	out, w.gone = append(out, w.gone...), w.gone[:0]
	return out
}

func compareRefs(a, b Ref) int {
	if a.Class != b.Class {
		return int(a.Class) - int(b.Class)
	}
	return int(a.First) - int(b.First)
}

// each visits the live members of a Ref in spawn order.
func (w *World) each(ref Ref, enemy func(*Enemy), visit func(*swarm, bullet)) {
	s := w.swarm(ref.Class)
	for id := ref.First; id < ref.end(); id++ {
		if ref.Class == Enemies {
			if e := w.Enemy(id); e != nil {
				enemy(e)
			}
		} else if b, ok := s.find(id); ok {
			visit(s, b)
		}
	}
}

// Alive reports whether any member of a Ref is.
func (w *World) Alive(ref Ref) bool {
	if ref.Class == Enemies {
		return w.Enemy(ref.First) != nil
	}
	return !w.swarm(ref.Class).allDead(ref)
}

// Pose is where one thing is and how it moves.
type Pose struct {
	Position     Vec
	Speed, Angle float64
}

// Pose is false for something dead.
func (w *World) Pose(ref Ref) (pose Pose, alive bool) {
	w.each(ref,
		func(e *Enemy) { pose, alive = Pose{e.Position, e.speed, e.angle}, true },
		func(_ *swarm, b bullet) {
			pose, alive = Pose{b.position(b.i), float64(b.speed[b.i]), w.angleOf(b)}, true
		})
	return pose, alive
}
