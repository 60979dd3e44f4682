package sim

import (
	"stagerun/collision"
	"stagerun/internal/detmath"
)

// Curve shapes an eased change.
type Curve uint8

// The curves.
const (
	Linear Curve = iota
	EaseIn
	EaseOut
	Smooth
)

// CurveNames is the name of each Curve.
var CurveNames = []string{"linear", "in", "out", "smooth"}

// Ease spreads a change over some ticks. With none, the change is at once.
type Ease struct {
	Ticks int
	Curve Curve
}

// Property is something about motion that can be set or eased.
type Property uint8

// The properties. Drift is a velocity added to that of the speed and angle.
const (
	Speed Property = iota
	Angle
	DriftX
	DriftY
	properties
)

// ramp is one value on its way to another. Its zero value is at rest.
type ramp struct {
	from, to     float64
	start, ticks int32
	curve        Curve
}

func (r *ramp) begin(from, to float64, now int, ease Ease) {
	r.from, r.to, r.start, r.ticks, r.curve = from, to, int32(now), int32(ease.Ticks), ease.Curve
}

// mirror has the ramp go on as its mirror image: each value becomes a sum less the value.
func (r *ramp) mirror(sum float64) { r.from, r.to = sum-r.from, sum-r.to }

func (r *ramp) running() bool { return r.ticks > 0 }

// advance gives the value at a tick, and stops the ramp once it has arrived.
func (r *ramp) advance(now int) float64 {
	if r.arrives(now) {
		r.ticks = 0
		return r.to
	}
	return r.along(r.curve.bend(r.progress(now)))
}

func (r *ramp) arrives(now int) bool { return int32(now)-r.start >= r.ticks }

func (r *ramp) progress(now int) float64 { return float64(int32(now)-r.start) / float64(r.ticks) }

func (r *ramp) along(share float64) float64 { return r.from + float64((r.to-r.from)*share) }

func (c Curve) bend(t float64) float64 {
	switch c {
	case Linear:
		return t
	case EaseIn:
		return float64(t * t)
	case EaseOut:
		return float64(t * (2 - t))
	}
	return float64(float64(t*t) * (3 - float64(2*t)))
}

// easing is the ramps of one bullet, whose record holds its index plus one.
type easing struct {
	id ID
	// turns is true if the bullet's kind does, and others if a ramp besides the angle's may be running.
	turns, others bool
	ramps         [properties]ramp
}

func (w *World) angleOf(b bullet) float64 {
	return b.record().angle + w.turnedBy(b)
}

func (w *World) turnedBy(b bullet) float64 {
	return float64(b.pool.rule.Turn * float64(w.ageOf(b)))
}

func (w *World) ageOf(b bullet) int { return max(w.moves-int(b.record().born), 0) }

func (w *World) setAngle(b bullet, angle float64) {
	b.record().angle = angle - w.turnedBy(b)
	d := collision.Direction(angle)
	b.dirX[b.i], b.dirY[b.i] = d.X, d.Y
}

// setAngleAtOnce is setAngle for a change that a laser does not sweep through.
func (w *World) setAngleAtOnce(b bullet, angle float64) {
	w.setAngle(b, angle)
	if b.pool.rule.laser {
		l := w.laser(b.record().id)
		l.angle, l.pointed = w.angleOf(b), true
	}
}

func (w *World) property(b bullet, p Property) float64 {
	switch {
	case p == Speed:
		return float64(b.speed[b.i])
	case p == Angle:
		return w.angleOf(b)
	case b.driftX == nil:
		return 0
	case p == DriftX:
		return float64(b.driftX[b.i])
	}
	return float64(b.driftY[b.i])
}

func (w *World) setProperty(b bullet, p Property, value float64) {
	switch p {
	case Speed:
		b.speed[b.i] = float32(value)
	case Angle:
		w.setAngleAtOnce(b, value)
	case DriftX:
		b.driftX[b.i] = float32(value)
	default:
		b.driftY[b.i] = float32(value)
	}
}

// change sets or eases a property, in place of any change to it still under way.
func (w *World) change(s *swarm, b bullet, p Property, to float64, ease Ease) {
	r := b.record()
	if r.easing == 0 && ease.Ticks > 0 {
		s.easings = append(s.easings, easing{})
		e := &s.easings[len(s.easings)-1]
		e.id, e.turns = r.id, b.pool.rule.Turn != 0
		r.easing = int32(len(s.easings))
		w.holds(0, r.origin)
	}
	if r.easing != 0 {
		e := &s.easings[r.easing-1]
		e.ramps[p].begin(w.property(b, p), to, w.moves, ease)
		e.others = e.others || p != Angle
	}
	if ease.Ticks == 0 {
		w.setProperty(b, p, to)
		s.noteChange(b)
	}
}

// ease comes before tasks and steps, so that a change over n ticks has arrived when a wait of n ends.
func (w *World) ease() {
	for _, s := range [...]*swarm{&w.bullets, &w.shots} {
		for next := 0; next < len(s.easings); {
			next = w.advanceEasings(s, next)
		}
	}
	for i := range w.Enemies {
		e := &w.Enemies[i]
		if e.speedRamp.running() {
			e.speed = e.speedRamp.advance(w.moves)
		}
		if e.angleRamp.running() {
			e.angle = e.angleRamp.advance(w.moves)
		}
	}
}

// advanceEasings does a batch, from the ith. It gathers the angles, so that their directions are worked out a vector at a time.
func (w *World) advanceEasings(s *swarm, i int) (next int) {
	const batch = 32
	var (
		angles   [batch]float64
		x, y     [batch]float32
		toX, toY [batch]*float32
		turned   uint
	)
	for now := w.moves; i < len(s.easings) && turned < batch; {
		e := &s.easings[i]
		at := s.directory.find(e.id)
		if at == 0 {
			s.dropEasing(i)
			continue
		}
		b, running := s.at(at), false
		if r := &e.ramps[Angle]; r.running() {
			var angle float64
			// The common case is spelled out, as advance is too large to be inlined.
			if r.curve == Linear && !r.arrives(now) {
				angle, running = r.along(r.progress(now)), true
			} else {
				angle = r.advance(now)
				running = r.running()
			}
			b.record().angle = angle
			angles[turned], toX[turned], toY[turned] = angle, &b.dirX[b.i], &b.dirY[b.i]
			if turned++; e.turns {
				b.record().angle -= w.turnedBy(b)
			}
		}
		if e.others {
			e.others = advanceOthers(b, e, now)
		}
		if running || e.others {
			i++
		} else {
			b.record().easing = 0
			s.dropEasing(i)
		}
	}
	detmath.DirectionColumn(angles[:turned], x[:], y[:])
	for j, to := range toX[:turned] {
		*to, *toY[j] = x[j], y[j]
	}
	return i
}

// advanceOthers eases the speed and the drift, and reports whether any of them is still on its way.
func advanceOthers(b bullet, e *easing, now int) bool {
	speed, driftX, driftY := &e.ramps[Speed], &e.ramps[DriftX], &e.ramps[DriftY]
	if speed.running() {
		b.speed[b.i] = float32(speed.advance(now))
	}
	if driftX.running() {
		b.driftX[b.i] = float32(driftX.advance(now))
	}
	if driftY.running() {
		b.driftY[b.i] = float32(driftY.advance(now))
	}
	return speed.running() || driftX.running() || driftY.running()
}

// dropEasing fills the place of an easing with the last.
func (s *swarm) dropEasing(i int) {
	last := len(s.easings) - 1
	if b, ok := s.find(s.easings[last].id); ok && i != last {
		b.record().easing = int32(i + 1)
	}
	s.easings[i], s.easings = s.easings[last], s.easings[:last]
}
