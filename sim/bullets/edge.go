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

// bounce mirrors a bullet in one side or two, and with it the eases that are under way.
func (s *Store) bounce(b bullet, side Vec) {
	ramps := &[properties]base.Ramp{}
	if index := b.record().easing; index != 0 {
		ramps = &s.easings[index-1].ramps
	}
	angle := s.angleOf(b)
	if side.X != 0 {
		angle = 180 - angle
		ramps[Angle].Mirror(180)
		mirror(side.X, b.x, b.driftX, b.i, &ramps[DriftX])
	}
	if side.Y != 0 {
		angle = -angle
		ramps[Angle].Mirror(0)
		mirror(side.Y, b.y, b.driftY, b.i, &ramps[DriftY])
	}
	wrapped := detmath.WrapDeg(angle)
	ramps[Angle].Shift(wrapped-angle, 0)
	s.setAngleAtOnce(b, wrapped)
	s.area.displace(b.record().id)
	s.noteChange(b)
}

func mirror(side float32, position, drift []float32, i int, driftRamp *base.Ramp) {
	position[i] = mirrored(position[i], side)
	if drift != nil {
		drift[i] = -drift[i]
		driftRamp.Mirror(0)
	}
}
