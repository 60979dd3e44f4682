package bullets

import (
	"stagerun/collision"
	"stagerun/sim/base"
)

// motionFields counts the fields, from the first, that every bullet has a column or a ramp for.
const motionFields = base.DriftY + 1

func (s *Store) angleOf(b bullet) float64 { return b.record().heading(b.numbers().Turn, s.ctx.Moves) }

// heading spares the many bullets that do not turn a conversion and a product, on which all that follows would wait.
func (r *record) heading(turn float64, now int) float64 {
	if turn != 0 {
		turn = r.turned(turn, now)
	}
	return r.angle + turn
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

// properties is property for up to a batch of bullets. The column lasts until the next call.
func (s *Store) properties(bullets []bullet, p base.Field) []float64 {
	column := s.present[:len(bullets)]
	if p == base.Angle {
		for j, b := range bullets {
			column[j] = s.angleOf(b)
		}
		return column
	}
	for j, b := range bullets {
		column[j] = s.property(b, p)
	}
	return column
}

func (s *Store) setProperty(b bullet, p base.Field, value float64) {
	if p == base.Angle {
		s.setAngleAtOnce(b, value)
	} else {
		b.column(p)[b.i] = float32(value)
	}
}

// column is that of the speed or of a drift.
func (b *block) column(p base.Field) []float32 {
	switch p {
	case base.Speed:
		return b.speed
	case base.DriftX:
		return b.driftX
	}
	return b.driftY
}

// change is changeEach for one bullet.
func (s *Store) change(b bullet, p base.Field, to float64, ease base.Ease) {
	s.changeEach([]bullet{b}, p, []float64{to}, ease)
}

// changeEach sets or eases a property of some bullets, in place of any change to it still under way.
func (s *Store) changeEach(bullets []bullet, p base.Field, to []float64, ease base.Ease) {
	to = to[:len(bullets)]
	if ease.Ticks == 0 {
		for j, b := range bullets {
			s.easings.stop(b.record(), p)
			s.setProperty(b, p, to[j])
			s.noteChange(b)
		}
		return
	}
	from := s.properties(bullets, p)
	for j, b := range bullets {
		ramp := s.easings.find(b.record(), p)
		if ramp == nil {
			ramp = s.newRamp(b, p)
		}
		ramp.Begin(from[j], to[j], s.ctx.Moves, ease)
	}
}

// newRamp is for a property at rest. The caller must start it.
func (s *Store) newRamp(b bullet, p base.Field) *base.Ramp {
	r := b.record()
	isFirst := r.easing == 0
	ramp := s.easings.add(r, locationOf(b.block, b.i), p)
	if isFirst {
		s.holds(0, r.origin)
	}
	return ramp
}

// ease advances the changes that are under way.
func (s *Store) ease() {
	if s.hadOwn {
		s.easeOwn()
	}
	if s.easings.count() > 0 {
		s.easeMotion()
	}
}
