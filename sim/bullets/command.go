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
		b = s.takeOver(b)
		if c.HasSpeed {
			s.change(b, base.Speed, c.Speed, c.Ease)
		}
		if c.HasAngle {
			s.change(b, base.Angle, c.AngleFrom(s.angleOf(b)), c.Ease)
		}
	})
}

// Watch asks for the end of each bullet to be listed as gone.
func (s *Store) Watch(ref base.Ref) { s.each(ref, func(b bullet) { b.record().flags |= watched }) }

// Signal wakes the steps that await a name in a scope.
func (s *Store) Signal(scope base.Scope, name string) {
	s.runners.signal(signalKey{scope, name}, s.ctx.Moves)
}

// Broadcast wakes the steps that await a name in any scope.
func (s *Store) Broadcast(name string) (scopes int) {
	for key := range s.runners.awaiting {
		if key.name == name {
			s.runners.signal(key, s.ctx.Moves)
		}
	}
	return len(s.runners.awaiting)
}

// Kill removes bullets in a puff.
func (s *Store) Kill(ref base.Ref) { s.each(ref, s.cancel) }

// Remove removes bullets without a trace.
func (s *Store) Remove(ref base.Ref) { s.each(ref, s.remove) }

// KillAll is Kill for all but emitters. If cleared is set, it is told where each hostile bullet was.
func (s *Store) KillAll(cleared func(Vec)) {
	s.found = s.found[:0]
	for id := range s.directory.all() {
		s.found = append(s.found, id)
	}
	for _, id := range s.found {
		if b, _ := s.find(id); !b.pool.rule.Emitter {
			s.clearOne(b, cleared)
		}
	}
}

// Teleport moves bullets without crossing the space between.
func (s *Store) Teleport(ref base.Ref, to Vec) {
	s.each(ref, func(b bullet) { s.put(s.takeOver(b), to) })
}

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
	if look := s.lookOf(b); look.Shape != scene.Invisible {
		s.ctx.Spark(scene.CancelSpark, b.position(b.i), look)
	}
	s.remove(b)
}

func (s *Store) clearOne(b bullet, cleared func(Vec)) {
	if cleared != nil && b.pool.rule.hostile() {
		cleared(b.position(b.i))
	}
	s.cancel(b)
}

// Anchor is the last move of a bullet, and false for a dead one.
func (s *Store) Anchor(id scene.ID) (anchor base.Anchor, alive bool) {
	b, alive := s.find(id)
	if alive {
		anchor.From, anchor.To = b.path(b.i)
	}
	return anchor, alive
}

// LastMove is how far a bullet went in its last move, and false for a dead one.
func (s *Store) LastMove(id scene.ID) (Vec, bool) {
	if b, ok := s.find(id); ok && b.moves != nil {
		return b.moves[b.i], true
	}
	return s.Velocity(id)
}
