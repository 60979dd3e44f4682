package bullets

import "stagerun/sim/base"

// Change gives bullets new values for some fields. Numbers ease there; the rest change at once.
func (s *Store) Change(ref base.Ref, settings []base.Setting, ease base.Ease) {
	s.each(ref, func(b bullet) { s.apply(b, settings, ease) })
}

// apply is Change for one bullet, which may end up elsewhere in memory.
func (s *Store) apply(b bullet, settings []base.Setting, ease base.Ease) bullet {
	place, moves := b.position(b.i), false
	for _, to := range settings {
		switch f := to.Field; {
		case f.IsLook():
			s.restyle(b, to, ease)
		case f == base.X:
			place.X, moves = float32(to.Value), true
		case f == base.Y:
			place.Y, moves = float32(to.Value), true
		case f <= base.Angle:
			b = s.takeOver(b)
			if f == base.Angle {
				to.Value = base.Course{Angle: to.Value, Ease: ease}.AngleFrom(s.angleOf(b))
			}
			s.change(b, f, to.Value, ease)
		case f < motionFields:
			b = s.letDrift(s.takeOver(b))
			s.change(b, f, to.Value, ease)
		case f == base.Life:
			b = s.setLife(b, int(to.Value))
		case f.IsNumberOfAKind() || f >= base.FirstValue:
			b = s.changeNumber(b, to, ease)
		default:
			b = s.setSwitch(b, to)
		}
	}
	switch {
	case moves && ease.Ticks == 0:
		b = s.takeOver(b)
		s.put(b, place)
	case moves:
		b = s.glide(b, place, ease)
	}
	return b
}

func (s *Store) changeNumber(b bullet, to base.Setting, ease base.Ease) bullet {
	switch to.Field {
	case base.AccelX, base.AccelY:
		b = s.letDrift(b)
	case base.Length, base.Turn:
		if b.pool.rule.laser && s.laser(b.record().id).ends != nil {
			b = s.comeLoose(b)
		}
	}
	if to.Field < base.FirstValue || ease.Ticks > 0 {
		b = s.makeOwn(b)
	}
	if ease.Ticks > 0 {
		o := &b.own[b.i]
		o.eases = o.eases.With(to, s.number(b, to.Field), s.ctx.Moves, ease)
		return b
	}
	if b.own != nil {
		b.own[b.i].eases = b.own[b.i].eases.WithoutField(to.Field)
	}
	s.setNumber(b, to)
	return b
}

// letDrift moves a bullet to where it has a drift.
func (s *Store) letDrift(b bullet) bullet {
	if b.pool.rule.drifts {
		return b
	}
	rule := *b.pool.rule
	rule.drifts = true
	rule.renewKey()
	return s.changePool(b, &rule, b.pool.mode)
}

// setSwitch changes a field that has few values, so that bullets with each can share a pool.
func (s *Store) setSwitch(b bullet, to base.Setting) bullet {
	s.changes += to.Digest(b.record().id)
	rule := *b.pool.rule
	rule.Set(to)
	if to.Field == base.Bounces {
		b.record().bounces = 0
	}
	rule.renewKey()
	if rule.key == b.pool.rule.key {
		return b
	}
	return s.changePool(b, &rule, b.pool.mode)
}

// setLife gives a bullet some more moves, or with 0 no limit.
func (s *Store) setLife(b bullet, moves int) bullet {
	b = s.makeOwn(b)
	r, o := b.record(), &b.own[b.i]
	s.changes += base.Setting{Field: base.Life, Value: float64(moves)}.Digest(r.id)
	if o.diesAt = never; moves > 0 {
		o.diesAt = int32(max(s.ctx.Moves, int(r.born)) + moves)
	}
	if b.pool.rule.laser {
		s.laser(r.id).setLife(s.ageOf(b), moves)
	}
	return b
}

func isPlace(field base.Field) bool { return field == base.X || field == base.Y }

// glide eases a bullet to a point, where it stops.
func (s *Store) glide(b bullet, to Vec, ease base.Ease) bullet {
	b = s.makeOwn(s.comeLoose(b))
	b = s.changeMode(b, b.pool.mode|carried)
	s.change(b, base.Speed, 0, base.Ease{})
	// Dated a step back, so that it has arrived when a wait of the same length ends.
	o, start := &b.own[b.i], s.ctx.Moves-1
	o.eases = o.eases.With(base.Setting{Field: base.X, Value: float64(to.X)}, float64(b.x[b.i]), start, ease).
		With(base.Setting{Field: base.Y, Value: float64(to.Y)}, float64(b.y[b.i]), start, ease)
	return b
}

// followsPoints is true of a bullet on its way to a point, and of a laser between two ends.
func (s *Store) followsPoints(b bullet) bool {
	return b.own != nil && b.pool.mode.is(carried) && (b.own[b.i].eases.Find(base.X) != nil || b.pool.rule.laser && s.laser(b.record().id).ends != nil)
}

// takeOver readies a bullet for a new course or place, which ends a glide or the hold of two ends. An attached one stays so.
func (s *Store) takeOver(b bullet) bullet {
	if s.followsPoints(b) {
		return s.comeLoose(b)
	}
	return b
}

// Detach has bullets fly on by themselves, whatever carried them.
func (s *Store) Detach(ref base.Ref) { s.each(ref, func(b bullet) { s.comeLoose(b) }) }

func (s *Store) comeLoose(b bullet) bullet {
	if !b.pool.mode.is(carried) {
		return b
	}
	if b.own != nil {
		b.own[b.i].eases = b.own[b.i].eases.Without(func(r base.FieldRamp) bool { return isPlace(r.Field) })
	}
	if b.pool.rule.laser {
		s.laser(b.record().id).ends = nil
	}
	b.driftX[b.i], b.driftY[b.i] = 0, 0
	b.record().flags |= rejoinsCurve
	s.noteChange(b)
	return s.changeMode(b, b.pool.mode&^carried)
}

// Describe gives the rule of the first live member of a Ref, and its beam if it is a laser. The rule is nil if there is none.
func (s *Store) Describe(ref base.Ref) (*Rule, *Beam) {
	for id := ref.First; id < ref.End(); id++ {
		if b, ok := s.find(id); ok && b.pool.rule.laser {
			return b.pool.rule, s.laser(id).kind.Beam
		} else if ok {
			return b.pool.rule, nil
		}
	}
	return nil, nil
}
