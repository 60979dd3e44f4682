package bullets

import (
	"math/bits"

	"stagerun/collision"
	"stagerun/internal/detmath"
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
		from, ramp := s.property(b, p), s.easings.find(b.record(), p)
		if ramp == nil {
			ramp = s.newRamp(b.record(), p)
		}
		ramp.Begin(from, to, s.ctx.Moves, ease)
		return
	}
	s.easings.stop(b.record(), p)
	s.setProperty(b, p, to)
	s.noteChange(b)
}

// newRamp is for a property at rest. The caller must start it.
func (s *Store) newRamp(r *record, p base.Field) *base.Ramp {
	isFirst := r.easing == 0
	ramp := s.easings.add(r, p)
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

func (s *Store) easeMotion() {
	for p := range motionFields {
		// From the last, so that dropping a ramp leaves those to come in place.
		for end := len(s.easings.lists[p]); end > 0; end -= easeBatch {
			s.easeBatch(p, max(end-easeBatch, 0), end)
		}
	}
}

const easeBatch = 64

// eased is the new values of a batch of ramps.
type eased struct {
	values     [easeBatch]float64
	dirX, dirY [easeBatch]float32
	// ended has a bit for each ramp that has arrived or whose bullet is dead.
	ended uint64
}

func (s *Store) easeBatch(p base.Field, first, end int) {
	list, out := s.easings.lists[p][first:end], &s.eased
	out.advance(list, s.ctx.Moves)
	if p == base.Angle {
		s.putAngles(list)
	} else {
		s.putEased(list, p)
	}
	for ended := out.ended; ended != 0; {
		i := bits.Len64(ended) - 1
		ended &^= 1 << i
		if at := list[i].at; s.easings.drop(p, first+i) && at != 0 {
			s.at(at).record().easing = 0
		}
	}
}

func (out *eased) advance(list []easing, now int) {
	values, ended := out.values[:len(list)], uint64(0)
	for i := 0; i < len(list); {
		first := &list[i].Ramp
		if first.Arrives(now) {
			values[i], ended = first.Target(0), ended|1<<(uint(i)%easeBatch)
			i++
			continue
		}
		// The bullets of a volley keep time with each other, and so share one division.
		share, timing := first.Share(now), first.Timing
		for ; uint(i) < uint(len(list)) && list[i].Timing == timing; i++ {
			values[i] = list[i].Along(share)
		}
	}
	out.ended = ended
}

func (s *Store) putAngles(list []easing) {
	out := &s.eased
	// Whole vectors are quicker, even with angles that are left over from before.
	detmath.DirectionColumn(out.values[:(len(list)+3)&^3], out.dirX[:], out.dirY[:])
	for i := 0; i < len(list); {
		e := &list[i]
		if e.at = s.directory.find(e.id); e.at == 0 {
			out.ended |= 1 << i
			i++
			continue
		}
		b := s.at(e.at)
		end := out.putAnglesIn(b.block, list, i)
		for ; i < end && (b.own != nil || b.pool.rule.Turn != 0); i++ {
			b = s.at(list[i].at)
			b.record().angle -= s.turnedBy(b)
		}
		i = end
	}
}

// putAnglesIn goes on from the ith ramp for as long as the bullets are in the block, where they were last found.
func (out *eased) putAnglesIn(b *block, list []easing, i int) (end int) {
	records, first := b.records[:b.count], locationOf(b, 0)
	dirX, dirY := b.dirX[:len(records)], b.dirY[:len(records)]
	for ; uint(i) < uint(len(list)); i++ {
		j, k := uint(list[i].at-first), uint(i)%easeBatch
		if j >= uint(len(records)) || records[j].id != list[i].id {
			break
		}
		records[j].angle, dirX[j], dirY[j] = out.values[k], out.dirX[k], out.dirY[k]
	}
	return i
}

func (s *Store) putEased(list []easing, p base.Field) {
	out := &s.eased
	for i, value := range out.values[:len(list)] {
		at := s.directory.find(list[i].id)
		if list[i].at = at; at == 0 {
			out.ended |= 1 << i
			continue
		}
		b := s.at(at)
		b.column(p)[b.i] = float32(value)
	}
}
