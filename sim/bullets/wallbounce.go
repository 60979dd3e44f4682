package bullets

import (
	"slices"

	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// MayBounce reports whether a live bullet would bounce off a wall that it met.
func (s *Store) MayBounce(id scene.ID) bool {
	b, _ := s.find(id)
	rule := b.pool.rule
	return rule.BouncesOffWalls && b.pool.mode == flying && (rule.Bounces == 0 || int(b.record().bounces) < rule.Bounces)
}

// BounceOff mirrors the rest of a bullet's move, from a time of the step, in the wall that it then meets. Its center bounces
// as a ball of its radius would. It is false if that would change nothing, as the bullet is leaving the wall.
func (s *Store) BounceOff(id scene.ID, wall *collision.Body, time float64) bool {
	b, _ := s.find(id)
	legs := slices.Clone(s.legs(b))
	legs = legs[:1+slices.IndexFunc(legs, func(l leg) bool { return l.End >= time })]
	last := &legs[len(legs)-1]
	last.Leg = last.Until(max(time, last.Begin))
	normal, velocity := wall.Hull.Normal(last.To.Sub(wall.At(last.End))), flipped(b.velocity(b.i), last.flip)
	if velocity.Dot(normal) >= wall.To.Sub(wall.From).Dot(normal) {
		return false
	}
	s.keepLeavingIDs()
	if last.flip != (Vec{X: 1, Y: 1}) {
		b.record().bounces++
		s.mirrorCourse(b, Vec{X: 1 - last.flip.X, Y: 1 - last.flip.Y})
	}
	// A wall that overtakes a bullet only pushes it.
	if velocity.Dot(normal) < 0 {
		b.record().bounces++
		s.reflectCourse(b, normal)
	}
	end, _ := wall.Hull.PushOut(last.To.Add(b.velocity(b.i).Scale(float32(1-last.End))).Sub(wall.To), float32(b.numbers().Radius))
	end = end.Add(wall.To)
	b.x[b.i], b.y[b.i] = end.X, end.Y
	s.area.displace(id)
	s.noteChange(b)

	if s.detours == nil {
		s.detours = map[scene.ID][]leg{}
	}
	s.detours[id] = append(legs, leg{collision.Leg{From: last.To, To: end, Begin: last.End, End: 1}, Vec{X: 1, Y: 1}})
	s.turnedBack = append(s.turnedBack, id)
	b.record().flags |= detoured
	return true
}

// MeetsAfter is Meets for the legs that end after a time, and for a ball at the bullet's center.
func (s *Store) MeetsAfter(id scene.ID, wall *collision.Body, after, until float64) bool {
	b, _ := s.find(id)
	for _, leg := range s.legs(b) {
		if leg.End > after && wall.Touches(leg.Until(until), float32(b.numbers().Radius), &s.ctx.Budget) {
			return true
		}
	}
	return false
}

func (s *Store) reflectCourse(b bullet, normal Vec) {
	sum := 2*Vec{}.AngleTo(normal) + 180
	s.rampOf(b, base.Angle).Mirror(sum)
	s.setMirroredAngle(b, sum-s.angleOf(b))
	if b.driftX == nil {
		return
	}
	x, y, drift := s.rampOf(b, base.DriftX), s.rampOf(b, base.DriftY), Vec{X: b.driftX[b.i], Y: b.driftY[b.i]}
	target := Vec{X: float32(x.Target(float64(drift.X))), Y: float32(y.Target(float64(drift.Y)))}.Reflect(normal)
	drift = drift.Reflect(normal)
	b.driftX[b.i], b.driftY[b.i] = drift.X, drift.Y
	// A slanted wall turns an ease along one axis into one along both.
	if y.Running() && !x.Running() {
		x = s.newRamp(b, base.DriftX)
		*x = *y
	} else if x.Running() && !y.Running() {
		y = s.newRamp(b, base.DriftY)
		*y = *x
	}
	x.Redirect(float64(drift.X), float64(target.X), s.ctx.Moves-1)
	y.Redirect(float64(drift.Y), float64(target.Y), s.ctx.Moves-1)
}

func (s *Store) endDetours() {
	if len(s.detours) == 0 {
		return
	}
	for id := range s.detours {
		if b, ok := s.find(id); ok {
			b.record().flags &^= detoured
		}
	}
	clear(s.detours)
}
