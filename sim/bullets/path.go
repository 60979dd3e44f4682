package bullets

import (
	"stagerun/collision"
	"stagerun/sim/scene"
)

// onEdge is how far beyond the edge a move may seem to start, by rounding, and still have started in the field.
const onEdge = 0.01

// A move turns back at most this often on each axis, and each time costs some work.
const maxTurnsBack, legWork = 16, 30

// leg is a straight part of a bullet's move. A bounce or a wrap starts a new one.
type leg struct {
	collision.Leg
	// flip is -1 on each axis on which bounces have mirrored the move, and else 1.
	flip Vec
}

// legs is the last move of a bullet, as it is once the edges have acted on it. The list lasts until the next call.
func (s *Store) legs(b bullet) []leg {
	if b.record().flags&detoured != 0 {
		return s.detours[b.record().id]
	}
	from, to := b.path(b.i)
	if !b.pool.turnsBack() {
		s.onlyLeg[0].Leg, s.onlyLeg[0].flip = collision.Move(from, to), Vec{X: 1, Y: 1}
		return s.onlyLeg[:]
	}
	rest := leg{collision.Move(from, to), Vec{X: 1, Y: 1}}
	legs, limit := s.legBuffer[:0], s.ctx.Settings.Field().Max
	if rule := b.pool.rule; to.Outside(limit) {
		// Two sides that are met in one move count as one bounce, so each axis has all that are left.
		left := maxTurnsBack
		if rule.Bounces > 0 {
			left = min(left, rule.Bounces-int(b.record().bounces))
		}
		leftX, leftY := left, left
		for s.ctx.Budget.Spend(legWork) {
			timeX, sideX := crossing(rest.From.X, rest.To.X, limit.X, leftX > 0)
			timeY, sideY := crossing(rest.From.Y, rest.To.Y, limit.Y, leftY > 0)
			side := Vec{X: sideX}
			if timeY < timeX {
				side, leftY = Vec{Y: sideY}, leftY-1
			} else if leftX--; sideX == 0 {
				break
			}
			part := rest
			part.Leg = rest.Until(rest.Begin + float64(min(timeX, timeY)*(rest.End-rest.Begin)))
			legs, rest.From, rest.Begin = append(legs, part), part.To, part.End
			rest.turnBack(rule.Edge, side)
		}
	}
	// A turn back that is shorter than the bullet's radius can pass nothing, and the next move starts where it ends.
	if len(legs) == 1 && rest.To.Sub(rest.From).Length() < float32(b.numbers().Radius) {
		legs, rest = legs[:0], leg{collision.Move(from, to), legs[0].flip}
	}
	legs = append(legs, rest)
	s.legBuffer = legs
	return legs
}

// crossing is the share of a move at which it leaves the field along one axis, and the side. It is 1 and 0 if it does not.
func crossing(from, to, limit float32, acts bool) (share float64, side float32) {
	if side = sideLeft(to, to-from, limit); side == 0 || !acts || abs(from) > limit+onEdge && from > 0 == (side > 0) {
		return 1, 0
	}
	return min(max((float64(side)-float64(from))/(float64(to)-float64(from)), 0), 1-0x1p-40), side
}

// turnBack brings a leg that starts on a side back into the field.
func (l *leg) turnBack(edge Edge, side Vec) {
	switch {
	case edge == Wrap:
		l.From, l.To = l.From.Sub(side.Scale(2)), l.To.Sub(side.Scale(2))
	case side.X != 0:
		l.To.X, l.flip.X = mirrored(l.To.X, side.X), -l.flip.X
	default:
		l.To.Y, l.flip.Y = mirrored(l.To.Y, side.Y), -l.flip.Y
	}
}

func mirrored(position, side float32) float32 { return side - (position - side) }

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

// shortestBody is the least length that counts.
const shortestBody = 1e-3

// halfBody is from the center of a long bullet to its front. For any other it is zero.
func (b bullet) halfBody() Vec {
	length := b.numbers().Length
	if length < shortestBody {
		return Vec{}
	}
	seen := scene.Bullet{Velocity: b.velocity(b.i), Heading: b.heading(b.i), Speed: b.speed[b.i]}
	return seen.Facing().Scale(float32(length / 2))
}

// body is a bullet on one leg of its move, up to a time of the step.
func (b bullet) body(l *leg, until float64) collision.Body {
	n := b.numbers()
	body := collision.Body{Leg: l.Until(until), Radius: float32(n.Radius)}
	if n.Length >= shortestBody {
		half := flipped(b.halfBody(), l.flip)
		body.Form, body.From, body.To = collision.Beam, body.From.Sub(half), body.To.Sub(half)
		body.Way, body.Length = half.Scale(float32(2/n.Length)), float32(n.Length)
		body.WayBefore, body.LengthBefore = body.Way, body.Length
	}
	return body
}
