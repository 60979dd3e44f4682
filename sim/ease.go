package sim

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
	switch r.curve {
	case EaseIn:
		t = float64(t * t)
	case EaseOut:
		t = float64(t * (2 - t))
	case Smooth:
		t = float64(float64(t*t) * (3 - float64(2*t)))
	}
	return r.from + float64((r.to-r.from)*t)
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

func (w *World) advanceEasings(s *swarm) {
	for i := 0; i < len(s.easings); {
		e, running := &s.easings[i], false
		if b, ok := s.find(e.id); ok {
			for p := range properties {
				if r := &e.ramps[p]; r.running() {
					w.setProperty(b, p, r.advance(w.moves))
					running = running || r.running()
				}
			}
			b.record().easing = 0
			if running {
				i++
				b.record().easing = int32(i)
			}
		}
		if !running {
			last := len(s.easings) - 1
			*e, s.easings = s.easings[last], s.easings[:last]
		}
	}
}
