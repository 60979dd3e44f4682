package sim

import "stagerun/internal/detmath"

const ticksBetweenSweeps = 256

// cull handles the bullets that reached an edge or the end of their life in this step.
func (w *World) cull(s *swarm) {
	marked := s.marked
	s.marked = s.marked[:0]
	for _, b := range marked {
		s.fetchRecords(b, b.beyond)
		plain := b.pool.rule.Edge == Cull && !b.pool.rule.awaitsEdge
		for i := range b.beyond.backward {
			if plain {
				w.remove(s, bullet{b, i})
			} else {
				w.meetEdge(s, bullet{b, i})
			}
		}
	}
	for _, id := range s.leaving {
		if b, ok := s.find(id); ok {
			w.meetEdge(s, b)
		}
	}
	s.due = s.expiries.Take(w.moves, s.due[:0])
	for _, ref := range s.due {
		for id := ref.First; id < ref.end(); id++ {
			if b, ok := s.find(id); ok {
				w.remove(s, b)
			}
		}
	}
	if s.expiries.Crowded() || s.releases.Crowded() || s.runners.sleeping.Crowded() {
		s.expiries.Prune(s.allDead)
		s.releases.Prune(s.allDead)
		s.runners.sleeping.Prune(s.runners.void)
	}
	if w.moves%ticksBetweenSweeps == 0 {
		s.sweep()
		w.sweepEmitters()
	}
}

func (w *World) meetEdge(s *swarm, b bullet) {
	if rule := b.pool.rule; rule.Edge != Cull || rule.awaitsEdge {
		w.crossEdge(s, b)
	}
	if b.pool.culls() && outside(b.position(b.i), w.Settings.outerLimit()) {
		w.remove(s, b)
	}
}

// crossEdge acts on the sides that a bullet is beyond and moving away from, so that one fired outside can fly in.
func (w *World) crossEdge(s *swarm, b bullet) {
	rule, r := b.pool.rule, b.record()
	limit, position, velocity := w.Settings.Field().Max, b.position(b.i), b.velocity(b.i)
	side := Vec{X: sideLeft(position.X, velocity.X, limit.X), Y: sideLeft(position.Y, velocity.Y, limit.Y)}
	if side == (Vec{}) {
		r.flags &^= reachedEdge
		return
	}
	if rule.awaitsEdge && r.flags&reachedEdge == 0 {
		s.runners.reachEdge(b.row(b.i), w.moves)
	}
	switch {
	case rule.Edge == Wrap:
		w.put(s, b, minus(position, plus(side, side)))
	case rule.Edge == Bounce && (rule.Bounces == 0 || int(r.bounces) < rule.Bounces):
		r.bounces++
		w.bounce(s, b, side)
	default:
		r.flags |= reachedEdge
	}
}

// sideLeft is the coordinate of the side that was crossed, or 0.
func sideLeft(position, velocity, limit float32) float32 {
	switch {
	case position > limit && velocity > 0:
		return limit
	case position < -limit && velocity < 0:
		return -limit
	}
	return 0
}

func (w *World) bounce(s *swarm, b bullet, side Vec) {
	angle := w.angleOf(b)
	if side.X != 0 {
		angle = 180 - angle
		mirror(side.X, b.x, b.driftX, b.i)
	}
	if side.Y != 0 {
		angle = -angle
		mirror(side.Y, b.y, b.driftY, b.i)
	}
	w.setAngle(b, detmath.WrapDeg(angle))
	s.area.displace(b.record().id)
	s.noteChange(b)
}

func mirror(side float32, position, drift []float32, i int) {
	position[i] = side - (position[i] - side)
	if drift != nil {
		drift[i] = -drift[i]
	}
}
