package bullets

import (
	"stagerun/collision"
	"stagerun/internal/detmath"
	"stagerun/sim/base"
)

// motionFields counts the fields, from the first, that every bullet has a column or a ramp for.
const motionFields = base.DriftY + 1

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

// change sets or eases a property, in place of any change to it still under way.
func (s *Store) change(b bullet, p base.Field, to float64, ease base.Ease) {
	if ease.Ticks > 0 {
		s.rampFor(b.record(), p).Begin(s.property(b, p), to, s.ctx.Moves, ease)
		return
	}
	s.easings.stop(b.record(), p)
	s.setProperty(b, p, to)
	s.noteChange(b)
}

// rampFor is the ramp of a property, or a new one that the caller must start.
func (s *Store) rampFor(r *record, p base.Field) *base.Ramp {
	if ramp := s.easings.find(r, p); ramp != nil {
		return ramp
	}
	isFirst := r.easing == 0
	ramp := s.easings.add(r, p)
	if isFirst {
		s.holds(0, r.origin)
	}
	return ramp
}

// ease advances the changes that are under way.
func (s *Store) ease() {
	if s.count > 0 {
		s.easeOwn()
	}
	if s.easings.count() > 0 {
		s.easeMotion()
	}
}

func (s *Store) easeMotion() {
	for p := range motionFields {
		// From the last, so that dropping a ramp leaves those to come in place.
		for end := len(s.easings.lists[p]); end > 0; end -= easeBatch {
			s.easeBatch(p, max(end-easeBatch, 0), end)
		}
	}
}

const easeBatch = 128

// eased is the new values of a batch of ramps.
type eased struct {
	values     [easeBatch]float64
	dirX, dirY [easeBatch]float32
	// ended lists, in order, the ramps that have arrived or whose bullets are dead.
	ended [easeBatch]bool
}

func (s *Store) easeBatch(p base.Field, first, end int) {
	list, out := s.easings.lists[p][first:end], &s.eased
	anyEnded := out.advance(list, s.ctx.Moves)
	if p == base.Angle {
		anyEnded = s.putAngles(list) || anyEnded
	} else {
		anyEnded = s.putEased(list, p) || anyEnded
	}
	for i := len(list) - 1; anyEnded && i >= 0; i-- {
		if !out.ended[i] {
			continue
		}
		out.ended[i] = false
		if id := list[i].id; s.easings.drop(p, first+i) {
			if b, ok := s.find(id); ok {
				b.record().easing = 0
			}
		}
	}
}

func (out *eased) advance(list []easing, now int) (anyEnded bool) {
	values := out.values[:len(list)]
	for i := range list {
		if r := &list[i].Ramp; r.Arrives(now) {
			values[i], out.ended[i], anyEnded = r.Target(0), true, true
		} else {
			values[i] = r.Along(r.Share(now))
		}
	}
	return anyEnded
}

func (s *Store) putAngles(list []easing) (anyDead bool) {
	out := &s.eased
	// Whole vectors are quicker, even with angles that are left over from before.
	detmath.DirectionColumn(out.values[:(len(list)+3)&^3], out.dirX[:], out.dirY[:])
	for i, angle := range out.values[:len(list)] {
		at := s.directory.find(list[i].id)
		if at == 0 {
			out.ended[i], anyDead = true, true
			continue
		}
		b := s.at(at)
		r := b.record()
		if turn := b.numbers().Turn; turn != 0 {
			angle -= r.turned(turn, s.ctx.Moves)
		}
		r.angle, b.dirX[b.i], b.dirY[b.i] = angle, out.dirX[i], out.dirY[i]
	}
	return anyDead
}

func (s *Store) putEased(list []easing, p base.Field) (anyDead bool) {
	out := &s.eased
	for i, value := range out.values[:len(list)] {
		at := s.directory.find(list[i].id)
		if at == 0 {
			out.ended[i], anyDead = true, true
			continue
		}
		b := s.at(at)
		b.column(p)[b.i] = float32(value)
	}
	return anyDead
}
