package bullets

import "stagerun/sim/base"

// own is what a bullet has for itself once a number of its kind has changed. Others pay nothing for it.
type own struct {
	Numbers
	motion motion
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
	return own{Numbers: *numbers, motion: numbers.steering(), kindRadius: float32(numbers.Radius)}
}

// numbers is the bullet's own, or else its rule's.
func (b bullet) numbers() *Numbers {
	if b.own != nil {
		return &b.own[b.i].Numbers
	}
	return &b.pool.rule.Numbers
}

// reach is how far from its center a bullet can hit.
func (b bullet) reach() float32 {
	if n := b.numbers(); n.Length == 0 || b.pool.rule.laser {
		return float32(n.Radius)
	}
	return float32(b.numbers().Radius + float64(b.numbers().Length*0.5))
}

// largestReach is that of any bullet in the block.
func (b *block) largestReach() (reach float32) {
	for i := range b.count {
		if reach = max(reach, bullet{b, i}.reach()); b.own == nil {
			break
		}
	}
	return reach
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
	s.changes += to.Digest(b.record().id)
	if to.Field >= base.FirstValue {
		row := b.row(b.i)
		row[firstValueSlot+int(to.Field-base.FirstValue)] = to.Value
		for link := int32(row[runnerSlot]); link != 0; link = s.runners.all[link-1].sibling {
			s.setInSteps(&s.runners.all[link-1], int(to.Field-base.FirstValue), len(b.pool.rule.Values), to.Value)
		}
		return
	}
	o, angle := &b.own[b.i], s.angleOf(b)
	o.Set(to)
	switch to.Field {
	case base.Radius, base.Width, base.Length:
		s.area.largestRadius = max(s.area.largestRadius, b.reach())
	case base.Turn:
		b.record().angle = angle - s.turnedBy(b)
		fallthrough
	default:
		o.motion = o.steering()
	}
}

// eachOwn visits the bullets that have their own numbers. None may change its pool meanwhile.
func (s *Store) eachOwn(visit func(bullet)) {
	for _, p := range s.pools {
		for j := 0; p.rule.own && j < len(p.blocks); j++ {
			for i := range p.blocks[j].count {
				visit(bullet{p.blocks[j], i})
			}
		}
	}
}

// easeOwn advances the changes of numbers and values, and ends the moves to a point that have arrived.
func (s *Store) easeOwn() {
	const easeWork = 15
	now := s.ctx.Moves
	s.found = s.found[:0]
	s.eachOwn(func(b bullet) {
		o := &b.own[b.i]
		if len(o.eases) == 0 || !s.ctx.Spend(easeWork*len(o.eases), b.record().origin, nil) {
			return
		}
		for i := range o.eases {
			if r := &o.eases[i]; !isPlace(r.Field) {
				s.setNumber(b, base.Setting{Field: r.Field, Value: r.At(now)})
			} else if r.Field == base.X && r.Left(now) < 0 {
				s.found = append(s.found, b.record().id)
			}
		}
		o.eases = o.eases.Without(func(r base.FieldRamp) bool { return r.Left(now) <= 0 && !isPlace(r.Field) })
	})
	for _, id := range s.found {
		b, _ := s.find(id)
		b.speed[b.i] = 0
		s.comeLoose(b)
	}
}

// steerOwn does for one bullet what the motion loop does for the others, with the same arithmetic.
func (s *Store) steerOwn(b bullet) {
	o, p := &b.own[b.i], b.pool
	if x := o.eases.Find(base.X); x != nil {
		b.driftX[b.i] = float32(x.At(s.ctx.Moves)) - b.x[b.i]
		b.driftY[b.i] = float32(o.eases.Find(base.Y).At(s.ctx.Moves)) - b.y[b.i]
	}
	if o.motion.steers && !p.mode.is(waiting) {
		steerPortable(b.block, &o.motion, b.i, b.i+1)
	}
	if p.motion.drifts && !p.motion.anchored {
		driftPortable(b.block, &o.motion, b.i, b.i+1)
	}
}
