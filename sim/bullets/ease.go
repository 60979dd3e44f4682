package bullets

import (
	"stagerun/collision"
	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// motionFields counts the fields, from the first, that every bullet has a column or a ramp for.
const motionFields = base.DriftY + 1

// easing is the ramps of one bullet, whose record holds its index plus one.
type easing struct {
	id scene.ID
	// others is true if a ramp besides the angle's may be running.
	others bool
	ramps  [motionFields]base.Ramp
}

func (s *Store) angleOf(b bullet) float64 {
	return b.record().angle + s.turnedBy(b)
}

func (s *Store) turnedBy(b bullet) float64 { return b.record().turned(b.numbers().Turn, s.ctx.Moves) }

func (r *record) turned(turn float64, now int) float64 { return float64(turn * float64(r.age(now))) }

func (s *Store) ageOf(b bullet) int { return b.record().age(s.ctx.Moves) }

func (r *record) age(now int) int { return max(now-int(r.born), 0) }

func (s *Store) setAngle(b bullet, angle float64) {
	b.record().angle = angle - s.turnedBy(b)
	d := collision.Direction(angle)
	b.dirX[b.i], b.dirY[b.i] = d.X, d.Y
}

// setAngleAtOnce is setAngle for a change that a laser does not sweep through.
func (s *Store) setAngleAtOnce(b bullet, angle float64) {
	s.setAngle(b, angle)
	if b.pool.rule.laser {
		l := s.laser(b.record().id)
		l.angle, l.pointed = s.angleOf(b), true
	}
}

func (s *Store) property(b bullet, p base.Field) float64 {
	switch {
	case p == base.Speed:
		return float64(b.speed[b.i])
	case p == base.Angle:
		return s.angleOf(b)
	case b.driftX == nil:
		return 0
	case p == base.DriftX:
		return float64(b.driftX[b.i])
	}
	return float64(b.driftY[b.i])
}

func (s *Store) setProperty(b bullet, p base.Field, value float64) {
	switch p {
	case base.Speed:
		b.speed[b.i] = float32(value)
	case base.Angle:
		s.setAngleAtOnce(b, value)
	case base.DriftX:
		b.driftX[b.i] = float32(value)
	default:
		b.driftY[b.i] = float32(value)
	}
}

// change sets or eases a property, in place of any change to it still under way.
func (s *Store) change(b bullet, p base.Field, to float64, ease base.Ease) {
	r := b.record()
	if r.easing == 0 && ease.Ticks > 0 {
		s.easings = append(s.easings, easing{})
		e := &s.easings[len(s.easings)-1]
		e.id = r.id
		r.easing = int32(len(s.easings))
		s.holds(0, r.origin)
	}
	if r.easing != 0 {
		e := &s.easings[r.easing-1]
		e.ramps[p].Begin(s.property(b, p), to, s.ctx.Moves, ease)
		e.others = e.others || p != base.Angle
	}
	if ease.Ticks == 0 {
		s.setProperty(b, p, to)
		s.noteChange(b)
	}
}

// ease advances the changes that are under way.
func (s *Store) ease() {
	if s.count > 0 {
		s.easeOwn()
	}
	for next := 0; next < len(s.easings); {
		next = s.advanceEasings(next)
	}
}

// advanceEasings does a batch, from the ith. It gathers the angles, so that their directions are worked out a vector at a time.
func (s *Store) advanceEasings(i int) (next int) {
	const batch = 32
	var (
		angles   [batch]float64
		x, y     [batch]float32
		toX, toY [batch]*float32
		turned   uint
	)
	for now := s.ctx.Moves; i < len(s.easings) && turned < batch; {
		e := &s.easings[i]
		at := s.directory.find(e.id)
		if at == 0 {
			s.dropEasing(i)
			continue
		}
		b, running := s.at(at), false
		if r := &e.ramps[base.Angle]; r.Running() {
			var angle float64
			if angle, running = r.Linear(now); !running {
				angle = r.Advance(now)
				running = r.Running()
			}
			b.record().angle = angle
			angles[turned], toX[turned], toY[turned] = angle, &b.dirX[b.i], &b.dirY[b.i]
			if turned++; b.numbers().Turn != 0 {
				b.record().angle -= s.turnedBy(b)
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
	speed, driftX, driftY := &e.ramps[base.Speed], &e.ramps[base.DriftX], &e.ramps[base.DriftY]
	if speed.Running() {
		b.speed[b.i] = float32(speed.Advance(now))
	}
	if driftX.Running() {
		b.driftX[b.i] = float32(driftX.Advance(now))
	}
	if driftY.Running() {
		b.driftY[b.i] = float32(driftY.Advance(now))
	}
	return speed.Running() || driftX.Running() || driftY.Running()
}

// dropEasing fills the place of an easing with the last.
func (s *Store) dropEasing(i int) {
	last := len(s.easings) - 1
	if b, ok := s.find(s.easings[last].id); ok && i != last {
		b.record().easing = int32(i + 1)
	}
	s.easings[i], s.easings = s.easings[last], s.easings[:last]
}
