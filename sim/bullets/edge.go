package bullets

import (
	"stagerun/internal/detmath"
	"stagerun/sim/base"
)

func (s *Store) meetEdge(b bullet) {
	if rule := b.pool.rule; rule.Edge != Cull || rule.awaitsEdge {
		// A move longer than the field meets more sides. One that began outside only jumps in, once.
		from, _ := b.path(b.i)
		beganInside := !from.Outside(s.ctx.Settings.Field().Grown(onEdge).Max)
		for range maxTurnsBack {
			if !s.crossEdge(b) || !beganInside || !s.ctx.Spend(legWork, b.record().origin, nil) {
				break
			}
		}
	}
	if b.pool.culls() && b.position(b.i).Outside(s.ctx.Settings.OuterLimit()) {
		s.removeAfterDrawing(b)
	}
}

// crossEdge acts on the sides that a bullet is beyond and moving away from, so that one fired outside can fly in.
// It reports whether it turned the bullet back to a place that is still outside.
func (s *Store) crossEdge(b bullet) (again bool) {
	rule, r := b.pool.rule, b.record()
	limit, position, velocity := s.ctx.Settings.Field().Max, b.position(b.i), b.velocity(b.i)
	side := Vec{X: sideLeft(position.X, velocity.X, limit.X), Y: sideLeft(position.Y, velocity.Y, limit.Y)}
	if side == (Vec{}) {
		r.flags &^= reachedEdge
		return false
	}
	if rule.awaitsEdge && r.flags&reachedEdge == 0 {
		s.runners.reachEdge(b.row(b.i), s.ctx.Moves)
	}
	switch {
	case rule.Edge == Wrap:
		s.put(b, position.Sub(side.Add(side)))
	case rule.Edge == Bounce && (rule.Bounces == 0 || int(r.bounces) < rule.Bounces):
		r.bounces++
		s.bounce(b, side)
	default:
		r.flags |= reachedEdge
		return false
	}
	return b.position(b.i).Outside(limit)
}

// bounce mirrors a bullet in one side or two.
func (s *Store) bounce(b bullet, side Vec) {
	if side.X != 0 {
		b.x[b.i] = mirrored(b.x[b.i], side.X)
	}
	if side.Y != 0 {
		b.y[b.i] = mirrored(b.y[b.i], side.Y)
	}
	s.mirrorCourse(b, side)
	s.area.displace(b.record().id)
	s.noteChange(b)
}

// rampOf is the ease of a field of motion, or a stand-in if it is at rest.
func (s *Store) rampOf(b bullet, p base.Field) *base.Ramp {
	if ramp := s.easings.find(b.record(), p); ramp != nil {
		return ramp
	}
	s.noRamp = base.Ramp{}
	return &s.noRamp
}

// mirrorCourse turns a bullet back on each axis that is not 0, and with it the eases that are under way.
func (s *Store) mirrorCourse(b bullet, axes Vec) {
	angle := s.angleOf(b)
	if axes.X != 0 {
		angle = 180 - angle
		s.rampOf(b, base.Angle).Mirror(180)
		mirrorDrift(b.driftX, b.i, s.rampOf(b, base.DriftX))
	}
	if axes.Y != 0 {
		angle = -angle
		s.rampOf(b, base.Angle).Mirror(0)
		mirrorDrift(b.driftY, b.i, s.rampOf(b, base.DriftY))
	}
	s.setMirroredAngle(b, angle)
}

func (s *Store) setMirroredAngle(b bullet, angle float64) {
	wrapped := detmath.WrapDeg(angle)
	s.rampOf(b, base.Angle).Shift(wrapped-angle, 0)
	s.setAngleAtOnce(b, wrapped)
}

func mirrorDrift(drift []float32, i int, ramp *base.Ramp) {
	if drift != nil {
		drift[i] = -drift[i]
		ramp.Mirror(0)
	}
}
