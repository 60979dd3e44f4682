package rules

import (
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Change implements Things.
func (es *Enemies) Change(ref base.Ref, settings []base.Setting, ease base.Ease) {
	e, now := es.Find(ref.First), es.ctx.EnemyMoves
	if e == nil {
		return
	}
	place, moves := e.Position, false
	for _, to := range settings {
		switch f := to.Field; {
		case f.IsLook():
			looks := es.looksOf(e)
			e.restyled = looks.Change(e.restyled, to, now, ease)
		case f == base.X:
			place.X, moves = float32(to.Value), true
		case f == base.Y:
			place.Y, moves = float32(to.Value), true
		case f == base.Speed || f == base.Angle:
			e.setCourse(base.Course{Speed: to.Value, Angle: to.Value, HasSpeed: f == base.Speed, HasAngle: f == base.Angle, Ease: ease}, now)
		case f < base.Life && ease.Ticks > 0:
			e.eases = e.eases.With(to, e.number(f), now, ease)
		default:
			e.eases = e.eases.WithoutField(f)
			es.set(e, to)
		}
	}
	switch {
	case moves && ease.Ticks == 0:
		e.teleport(place)
	case moves:
		es.Move(e.ID, place, ease)
	}
}

// Redefine changes a copy of an enemy's kind, which becomes its own.
func (es *Enemies) Redefine(e *Enemy, change func(*EnemyKind)) {
	const kindWork, pointWork = 40, 8
	es.ctx.Spend(kindWork+pointWork*len(e.Kind.Hull.Points), e.Origin, nil)
	e.Kind = new(*e.Kind)
	change(e.Kind)
	es.ctx.Digest.Mix(base.EnemiesPart, e.Kind.digest()+uint64(e.ID))
}

func (e *Enemy) number(field base.Field) float64 {
	switch k := e.Kind; {
	case field == base.Radius:
		return float64(k.Hull.Radius)
	case field == base.Health:
		return e.Health
	case field == base.BombRate && k.BombRate != SameRate:
		return k.BombRate
	default:
		return k.DamageRate
	}
}

func (es *Enemies) set(e *Enemy, to base.Setting) {
	if to.Field == base.Health {
		e.Health = to.Value
		return
	}
	if to.Field == base.Life && to.Value > 0 {
		to.Value += float64(es.ctx.EnemyMoves - e.Born)
	}
	es.Redefine(e, func(k *EnemyKind) { k.Set(to) })
}

// Set changes a field that the kind holds, and passes over any other.
func (k *EnemyKind) Set(to base.Setting) {
	switch to.Field {
	case base.Radius:
		if len(k.Hull.Points) <= 2 {
			k.Hull = k.Hull.WithRadius(float32(to.Value))
		}
	case base.Health:
		k.Health = to.Value
	case base.DamageRate:
		k.DamageRate = to.Value
	case base.BombRate:
		k.BombRate = to.Value
	case base.DamageTo:
		k.DamageTo = scene.ID(to.Value)
	case base.Harmless:
		k.Harmless = to.Value != 0
	case base.Wall:
		k.Wall = to.Value != 0
	case base.Score:
		k.Score = int64(to.Value)
	case base.Life:
		k.Life = int(to.Value)
	}
}

func (es *Enemies) advance(e *Enemy) {
	now := es.ctx.EnemyMoves
	for i := range e.eases {
		es.set(e, base.Setting{Field: e.eases[i].Field, Value: e.eases[i].At(now)})
	}
	e.eases = e.eases.Without(func(r base.FieldRamp) bool { return r.Left(now) <= 0 })
}

func (es *Enemies) looksOf(e *Enemy) base.Looks {
	looks := e.Kind.Looks
	// A polygon has no radius to follow.
	if len(e.Kind.Hull.Points) <= 2 {
		looks.FollowRadius(float64(e.kindRadius), float64(e.Kind.Hull.Radius))
	}
	return looks.After(e.restyled, e.Born, es.ctx.EnemyMoves)
}

// View is an enemy as it is seen.
func (es *Enemies) View(e *Enemy) scene.Enemy {
	looks := es.looksOf(e)
	return scene.Enemy{
		ID: e.ID, Position: e.Position, Velocity: e.move, Hull: e.Kind.Hull, Health: e.Health, Harmful: e.isHarmful(), Wall: e.Kind.Wall,
		Look: looks.Look, Style: looks.Style, Origin: e.Origin, Born: e.Born, HurtAt: e.HurtAt,
	}
}
