package bullets

import (
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// each visits the live members of a Ref in spawn order.
func (s *Store) each(ref base.Ref, visit func(bullet)) {
	for id := ref.First; id < ref.End(); id++ {
		if b, ok := s.find(id); ok {
			visit(b)
		}
	}
}

// Alive reports whether any member of a Ref is.
func (s *Store) Alive(ref base.Ref) bool { return !s.allDead(ref) }

// Pose is false for a dead bullet.
func (s *Store) Pose(id scene.ID) (base.Pose, bool) {
	b, ok := s.find(id)
	if !ok {
		return base.Pose{}, false
	}
	return base.Pose{Position: b.position(b.i), Speed: float64(b.speed[b.i]), Angle: s.angleOf(b)}, true
}

// SetCourse sets or eases speed and angle.
func (s *Store) SetCourse(ref base.Ref, c base.Course) {
	s.each(ref, func(b bullet) {
		if c.HasSpeed {
			s.change(b, Speed, c.Speed, c.Ease)
		}
		if c.HasAngle {
			s.change(b, Angle, c.AngleFrom(s.angleOf(b)), c.Ease)
		}
	})
}

// Restyle changes how bullets look.
func (s *Store) Restyle(ref base.Ref, change scene.Restyle) {
	s.each(ref, func(b bullet) { change.Apply(&b.record().look) })
}

// Watch asks for the end of each bullet to be listed as gone.
func (s *Store) Watch(ref base.Ref) { s.each(ref, func(b bullet) { b.record().flags |= watched }) }

// Signal wakes the steps that await a name in a scope.
func (s *Store) Signal(scope base.Scope, name string) {
	s.runners.signal(signalKey{scope, name}, s.ctx.Moves)
}

// Kill removes bullets in a puff.
func (s *Store) Kill(ref base.Ref) { s.each(ref, s.cancel) }

// Remove removes bullets without a trace.
func (s *Store) Remove(ref base.Ref) { s.each(ref, s.remove) }

// KillAll is Kill for all but emitters.
func (s *Store) KillAll() {
	s.found = s.found[:0]
	for id := range s.directory.all() {
		s.found = append(s.found, id)
	}
	for _, id := range s.found {
		if b, _ := s.find(id); !b.pool.rule.Emitter {
			s.cancel(b)
		}
	}
}

// Teleport moves bullets without crossing the space between.
func (s *Store) Teleport(ref base.Ref, to Vec) { s.each(ref, func(b bullet) { s.put(b, to) }) }

func (s *Store) put(b bullet, to Vec) {
	s.keepLeavingIDs()
	if b.pool.rule.Place != nil {
		row := b.row(b.i)
		row[startXSlot] += float64(to.X - b.x[b.i])
		row[startYSlot] += float64(to.Y - b.y[b.i])
	}
	b.x[b.i], b.y[b.i] = to.X, to.Y
	if b.pool.rule.laser {
		s.laser(b.record().id).jumped = true
	}
	s.area.displace(b.record().id)
	s.noteChange(b)
}

// cancel removes a bullet in a puff.
func (s *Store) cancel(b bullet) {
	s.noteChange(b)
	if look := b.record().look; look.Shape != scene.Invisible {
		s.ctx.Spark(scene.CancelSpark, b.position(b.i), look)
	}
	s.remove(b)
}
