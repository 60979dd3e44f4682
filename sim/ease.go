package sim

import "stagerun/internal/detmath"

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

func newRamp(from, to float64, now int, ease Ease) ramp {
	return ramp{from: from, to: to, start: int32(now), ticks: int32(ease.Ticks), curve: ease.Curve}
}

func (r *ramp) running() bool { return r.ticks > 0 }

// advance gives the value at a tick, and stops the ramp once it has arrived.
func (r *ramp) advance(now int) float64 {
	elapsed := int32(now) - r.start
	if elapsed >= r.ticks {
		r.ticks = 0
		return r.to
	}
	t := float64(elapsed) / float64(r.ticks)
	if r.curve != Linear {
		t = r.curve.bend(t)
	}
	return r.from + float64((r.to-r.from)*t)
}

func (c Curve) bend(t float64) float64 {
	switch c {
	case EaseIn:
		return float64(t * t)
	case EaseOut:
		return float64(t * (2 - t))
	}
	return float64(float64(t*t) * (3 - float64(2*t)))
}

// easing is the ramps of one bullet, whose record holds its index plus one.
type easing struct {
	id    ID
	ramps [properties]ramp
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
	d := direction(angle)
	b.dirX[b.i], b.dirY[b.i] = d.X, d.Y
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
		w.setAngle(b, value)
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
		s.easings = append(s.easings, easing{id: r.id})
		r.easing = int32(len(s.easings))
	}
	if r.easing != 0 {
		s.easings[r.easing-1].ramps[p] = newRamp(w.property(b, p), to, w.moves, ease)
	}
	if ease.Ticks == 0 {
		w.setProperty(b, p, to)
		if p == Angle {
			r.flags |= jumped
		}
		s.noteChange(b)
	}
}

// headings gathers eased angles, so that their directions are worked out a vector at a time.
type headings struct {
	count   int
	bullets [headingBatch]bullet
	angle   [headingBatch]float64
	x, y    [headingBatch]float32
}

const headingBatch = 64

func (h *headings) add(b bullet, angle float64) {
	h.bullets[h.count], h.angle[h.count] = b, angle
	h.count++
}

func (h *headings) flush() {
	detmath.DirectionColumn(h.angle[:h.count], h.x[:], h.y[:])
	for j, b := range h.bullets[:h.count] {
		b.dirX[b.i], b.dirY[b.i] = h.x[j], h.y[j]
	}
	h.count = 0
}

func (w *World) advanceEasings(s *swarm) {
	if len(s.easings) == 0 {
		return
	}
	now, turned := w.moves, &w.work.headings
	for i := 0; i < len(s.easings); {
		e := &s.easings[i]
		at := s.directory.find(e.id)
		if at == 0 {
			s.dropEasing(i)
			continue
		}
		b := s.at(at)
		if r := &e.ramps[Speed]; r.running() {
			b.speed[b.i] = float32(r.advance(now))
		}
		if r := &e.ramps[Angle]; r.running() {
			angle := r.advance(now)
			b.record().angle = angle - w.turnedBy(b)
			if turned.add(b, angle); turned.count == headingBatch {
				turned.flush()
			}
		}
		if r := &e.ramps[DriftX]; r.running() {
			b.driftX[b.i] = float32(r.advance(now))
		}
		if r := &e.ramps[DriftY]; r.running() {
			b.driftY[b.i] = float32(r.advance(now))
		}
		if e.ramps[Speed].ticks|e.ramps[Angle].ticks|e.ramps[DriftX].ticks|e.ramps[DriftY].ticks != 0 {
			i++
		} else {
			b.record().easing = 0
			s.dropEasing(i)
		}
	}
	turned.flush()
}

// dropEasing fills the place of an easing with the last.
func (s *swarm) dropEasing(i int) {
	last := len(s.easings) - 1
	if b, ok := s.find(s.easings[last].id); ok && i != last {
		b.record().easing = int32(i + 1)
	}
	s.easings[i], s.easings = s.easings[last], s.easings[:last]
}
