package bullets

import (
	"stagerun/internal/detmath"
	"stagerun/sim/base"
)

// own is what a bullet has for itself once a number of its kind has changed. Others pay nothing for it.
type own struct {
	Numbers
	// eases is the changes under way of its numbers, values and place.
	eases base.Ramps
	// kindRadius is the radius for which its look was made.
	kindRadius float32
	// diesAt, once its life has changed, is the count of moves at which that is over, or never.
	diesAt int32
}

const never = -1

// ownNumbers is about the memory of an own, in 64-bit numbers.
const ownNumbers = 30

// extraNumbers is the memory that a bullet takes besides its fixed part, in 64-bit numbers.
func (r *Rule) extraNumbers() int {
	if r.own {
		return r.stride + ownNumbers
	}
	return r.stride
}

// asOwn is the rule for bullets that have their own numbers.
func (r Rule) asOwn() Rule {
	r.Numbers = Numbers{MinSpeed: -base.MaxMagnitude, MaxSpeed: base.MaxMagnitude, Damage: base.Number(r.Damage > 0)}
	r.own, r.numbersKey = true, 0
	r.renewKey()
	return r
}

func newOwn(numbers *Numbers) own {
	return own{Numbers: *numbers, kindRadius: float32(numbers.Radius)}
}

// numbers is the bullet's own, or else its rule's.
func (b bullet) numbers() *Numbers {
	if b.own != nil {
		return &b.own[b.i].Numbers
	}
	return &b.pool.rule.Numbers
}

// reach is how far from its center a bullet can hit.
func (n *Numbers) reach(laser bool) float32 {
	if n.Length == 0 || laser {
		return float32(n.Radius)
	}
	return float32(n.Radius + float64(n.Length*0.5))
}

// largestReach is that of any bullet in the block.
func (b *block) largestReach() (largest float32) {
	rule := b.pool.rule
	if b.own == nil && b.count > 0 {
		return rule.reach(rule.laser)
	}
	for i := range b.own[:b.count] {
		if reach := b.own[i].reach(rule.laser); reach > largest {
			largest = reach
		}
	}
	return largest
}

// makeOwn moves a bullet to where it has its own numbers.
func (s *Store) makeOwn(b bullet) bullet {
	if b.own != nil {
		return b
	}
	start, rule := newOwn(b.numbers()), b.pool.rule.asOwn()
	if rule.laser {
		start.Length = float64(s.laser(b.record().id).kind.Beam.Length)
	}
	b = s.changePool(b, &rule, b.pool.mode)
	b.own[b.i] = start
	s.holds(0, b.record().origin)
	return b
}

// number reads a field that can ease.
func (s *Store) number(b bullet, field base.Field) float64 {
	switch {
	case field >= base.FirstValue:
		return b.row(b.i)[firstValueSlot+int(field-base.FirstValue)]
	case field == base.Width:
		return 2 * b.numbers().Radius
	case field == base.Length && b.pool.rule.laser && b.own == nil:
		return float64(s.laser(b.record().id).kind.Beam.Length)
	}
	return *b.numbers().Field(field)
}

// setNumber sets a value, or one of a bullet's own numbers.
func (s *Store) setNumber(b bullet, to base.Setting) {
	r := b.record()
	s.changes += to.Digest(r.id)
	if to.Field >= base.FirstValue {
		s.setValue(b, int(to.Field-base.FirstValue), to.Value)
		return
	}
	switch o := &b.own[b.i]; to.Field {
	case base.Turn:
		r.angle, o.Turn = r.heading(o.Turn, s.ctx.Moves)-r.turned(to.Value, s.ctx.Moves), to.Value
	case base.Radius, base.Width, base.Length:
		o.Set(to)
		if reach := o.reach(b.pool.rule.laser); reach > s.area.largestRadius {
			s.area.largestRadius = reach
		}
	default:
		o.Set(to)
	}
}

func (s *Store) setValue(b bullet, slot int, value float64) {
	row := b.row(b.i)
	row[firstValueSlot+slot] = value
	for link := int32(row[runnerSlot]); link != 0; link = s.runners.all[link-1].sibling {
		s.setInSteps(&s.runners.all[link-1], slot, len(b.pool.rule.Values), value)
	}
}

// ownBlocks visits the blocks whose bullets have their own numbers. None may change its pool meanwhile.
func (s *Store) ownBlocks(yield func(*block) bool) {
	for _, p := range s.pools {
		for j := 0; p.rule.own && j < len(p.blocks); j++ {
			if !yield(p.blocks[j]) {
				return
			}
		}
	}
}

// easeOwn advances the changes of numbers and values, and ends the moves to a point that have arrived.
func (s *Store) easeOwn() {
	s.found = s.found[:0]
	for b := range s.ownBlocks {
		s.easeOwnBlock(b)
	}
	for _, id := range s.found {
		b, _ := s.find(id)
		b.speed[b.i] = 0
		s.comeLoose(b)
	}
}

func (s *Store) easeOwnBlock(b *block) {
	const easeWork = 15
	now := s.ctx.Moves
	for i := range b.own[:b.count] {
		o, anyArrived := &b.own[i], false
		if len(o.eases) == 0 || !s.ctx.Spend(easeWork*len(o.eases), b.records[i].origin, nil) {
			continue
		}
		for j := range o.eases {
			if r := &o.eases[j]; !isPlace(r.Field) {
				s.setNumber(bullet{b, i}, base.Setting{Field: r.Field, Value: r.At(now)})
				anyArrived = anyArrived || r.Arrives(now)
			} else if r.Field == base.X && r.Left(now) < 0 {
				s.found = append(s.found, b.records[i].id)
			}
		}
		if anyArrived {
			o.eases = o.eases.Without(func(r base.FieldRamp) bool { return r.Arrives(now) && !isPlace(r.Field) })
		}
	}
}

// steerOwn does for some bullets with their own numbers what the motion loop does for the others, with the same arithmetic.
func (s *Store) steerOwn(b *block, first, count int) {
	owns, p := b.own[first:][:count], b.pool
	for j := 0; j < count && p.mode.is(carried); j++ {
		if i, x := first+j, owns[j].eases.Find(base.X); x != nil {
			b.driftX[i] = float32(x.At(s.ctx.Moves)) - b.x[i]
			b.driftY[i] = float32(owns[j].eases.Find(base.Y).At(s.ctx.Moves)) - b.y[i]
		}
	}
	if !p.mode.is(waiting) {
		s.turnOwn(b, first, count)
	}
	for j := 0; j < count && p.motion.drifts && !p.motion.anchored; j++ {
		i, n := first+j, &owns[j].Numbers
		b.driftX[i], b.driftY[i] = drifted(b.driftX[i], float32(n.AccelX), n.keep()), drifted(b.driftY[i], float32(n.AccelY), n.keep())
	}
}

func (s *Store) turnOwn(b *block, first, count int) {
	owns, turns, anySteers := b.own[first:][:count], s.toX[:count], false
	for j := range owns {
		turns[j], anySteers = owns[j].Turn, anySteers || owns[j].steers()
	}
	if !anySteers {
		return
	}
	cos, sin := s.turnCos[:count], s.turnSin[:count]
	detmath.DirectionColumn(turns, cos, sin)
	dirX, dirY, speeds := b.dirX[first:][:count], b.dirY[first:][:count], b.speed[first:][:count]
	for j := range owns {
		if n := &owns[j].Numbers; n.steers() {
			dirX[j], dirY[j] = rotated(dirX[j], dirY[j], cos[j], sin[j])
			if speeds[j] += float32(n.Accel); n.brakes() {
				speeds[j] = braked(speeds[j], n.keep(), float32(n.MinSpeed), float32(n.MaxSpeed))
			}
		}
	}
}
