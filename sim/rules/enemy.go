package rules

import (
	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// EnemyKind is an enemy as a pattern describes it. It must not change once one has spawned: a change to an enemy gives it a copy.
type EnemyKind struct {
	Hull  collision.Hull
	Looks base.Looks
	// Health is 0 for an enemy that cannot be hurt, and Life is 0 for no limit.
	Health float64
	Life   int
	Score  int64
	// Drops is how many items of each kind it leaves when destroyed.
	Drops [scene.ItemKinds]int
	// Harmless does not hurt on contact. Neither does a Wall, which blocks the player, shots and bullets.
	Harmless, Wall bool
	// DamageRate multiplies the damage that it takes. BombRate, unless it is SameRate, does so for bombs instead.
	DamageRate, BombRate float64
	// DamageTo, if set, is an enemy that takes the same damage too.
	DamageTo scene.ID
}

// SameRate is the BombRate that follows the DamageRate.
const SameRate = -1

// NewEnemyKind is a round enemy with nothing else said about it.
func NewEnemyKind(radius float64, looks base.Looks) *EnemyKind {
	return &EnemyKind{Hull: collision.NewCircle(float32(radius)), Looks: looks, DamageRate: 1, BombRate: SameRate}
}

// Enemy is one enemy.
type Enemy struct {
	ID       scene.ID
	Kind     *EnemyKind
	Position Vec
	Health   float64
	Origin   scene.Origin
	Born     int
	// HurtAt is the tick at which damage last showed, or 0.
	HurtAt int

	previous, move Vec
	// eases is the changes under way of its numbers, and restyled all those of its look, which was made for kindRadius.
	eases, restyled base.Ramps
	kindRadius      float32
	speed, angle    float64
	// heading is the direction of headingAngle, or zero. Most enemies fly straight for long.
	heading              Vec
	headingAngle         float64
	speedRamp, angleRamp base.Ramp
	xRamp, yRamp         base.Ramp
	orbit                base.Orbit
	// entered is true once it has been in the field; only then can it leave.
	entered, touched, dead bool
	// teleported becomes jumped for the next move.
	teleported, jumped bool
	// moves is the world's count of moves, plus one, when it last moved.
	moves int
}

// Ref names the enemy.
func (e *Enemy) Ref() base.Ref { return base.Ref{First: e.ID, Count: 1, Class: base.Enemies} }

// CanBeHurt is false for an enemy without health that passes no damage on, and for a boss between phases.
func (e *Enemy) CanBeHurt() bool { return (e.Health > 0 || e.Kind.DamageTo != 0) && !e.dead }

func (e *Enemy) stopsShots() bool { return e.CanBeHurt() || e.isWall() }

func (e *Enemy) isWall() bool { return e.Kind.Wall && !e.dead }

func (e *Enemy) isHarmful() bool { return !e.dead && !e.Kind.Harmless && !e.Kind.Wall }

// body is the enemy on its last move.
func (e *Enemy) body() (body collision.Body) {
	e.fillBody(&body)
	return body
}

// fillBody fills a body that is empty, or that of another enemy.
func (e *Enemy) fillBody(body *collision.Body) {
	body.Leg, body.Form, body.Hull = collision.Move(e.previous, e.Position), collision.Solid, &e.Kind.Hull
}

func (k *EnemyKind) digest() uint64 {
	digest := base.DigestOf(0, float64(k.Hull.Radius), float64(k.Life), float64(k.Score), base.Number(k.Harmless), base.Number(k.Wall),
		float64(k.Drops[scene.PowerItem]), float64(k.Drops[scene.ScoreItem]), float64(k.Drops[scene.BombItem]), float64(k.Drops[scene.LifeItem]),
		k.DamageRate-1, k.BombRate-SameRate, float64(k.DamageTo))
	for _, point := range k.Hull.Points {
		digest = base.DigestOf(digest, 1, float64(point.X), float64(point.Y))
	}
	return digest
}

func (e *Enemy) setCourse(c base.Course, now int) {
	e.xRamp, e.yRamp, e.orbit = base.Ramp{}, base.Ramp{}, base.Orbit{}
	if c.HasSpeed {
		if e.speedRamp.Begin(e.speed, c.Speed, now, c.Ease); c.Ease.Ticks == 0 {
			e.speed = c.Speed
		}
	}
	if c.HasAngle {
		if e.angleRamp.Begin(e.angle, c.AngleFrom(e.angle), now, c.Ease); c.Ease.Ticks == 0 {
			e.angle = c.AngleFrom(e.angle)
		}
	}
}

func (e *Enemy) teleport(to Vec) {
	e.Position, e.teleported = to, true
	e.xRamp, e.yRamp, e.orbit = base.Ramp{}, base.Ramp{}, base.Orbit{}
}
