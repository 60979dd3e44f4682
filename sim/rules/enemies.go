package rules

import (
	"math"
	"slices"

	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Enemies is all the enemies and walls, in spawn order.
type Enemies struct {
	ctx *base.Context
	// list holds dead ones while hasDead.
	list    []Enemy
	hasDead bool
	last    scene.ID
	// ended could hit in the last step and were gone by its end. They are kept to be drawn.
	ended   []scene.Enemy
	targets []Vec
}

func (es *Enemies) clone(ctx *base.Context) Enemies {
	return Enemies{ctx: ctx, list: slices.Clone(es.list), hasDead: es.hasDead, last: es.last, ended: slices.Clone(es.ended)}
}

// All visits the live ones. None may spawn meanwhile.
func (es *Enemies) All(yield func(*Enemy) bool) {
	for i := range es.list {
		if e := &es.list[i]; !e.dead && !yield(e) {
			return
		}
	}
}

// Any is false if there is none, not even one that died in this step.
func (es *Enemies) Any() bool { return len(es.list) > 0 }

// Ease opens a step, and advances the changes that are under way.
func (es *Enemies) Ease() {
	if es.ended = es.ended[:0]; es.Any() {
		es.ease()
	}
}

func (es *Enemies) ease() {
	for e := range es.All {
		if e.speedRamp.Running() {
			e.speed = e.speedRamp.Advance(es.ctx.EnemyMoves)
		}
		if e.angleRamp.Running() {
			e.angle = e.angleRamp.Advance(es.ctx.EnemyMoves)
		}
		if len(e.eases) > 0 {
			es.advance(e)
		}
	}
}

// Find is the live enemy with an ID, or nil. The pointer lasts until the next one spawns or the step ends.
func (es *Enemies) Find(id scene.ID) *Enemy {
	low, high := 0, len(es.list)
	for low < high {
		if middle := (low + high) / 2; es.list[middle].ID < id {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(es.list) || es.list[low].ID != id || es.list[low].dead {
		return nil
	}
	return &es.list[low]
}

// Spawn adds an enemy. Past the limit it adds none, and sets a fault.
func (es *Enemies) Spawn(kind *EnemyKind, pose base.Pose, origin scene.Origin) base.Ref {
	if len(es.list) >= base.MaxEnemies {
		es.ctx.Fail(origin, nil, "too many enemies: the limit is %d alive at once", base.MaxEnemies)
		return base.Ref{Class: base.Enemies}
	}
	es.last++
	es.list = append(es.list, Enemy{
		ID: es.last, Kind: kind, Position: pose.Position, previous: pose.Position, speed: pose.Speed, angle: pose.Angle,
		Health: kind.Health, kindRadius: kind.Hull.Radius, Origin: origin, Born: es.ctx.EnemyMoves,
	})
	es.ctx.Digest.Mix(base.EnemiesPart, kind.digest())
	return es.list[len(es.list)-1].Ref()
}

// Move eases an enemy to a point, where it stops.
func (es *Enemies) Move(id scene.ID, to Vec, ease base.Ease) {
	if e := es.Find(id); e != nil {
		ease.Ticks = max(ease.Ticks, 1)
		e.speed, e.speedRamp, e.orbit = 0, base.Ramp{}, base.Orbit{}
		// Dated a step back, so that it has arrived when a wait of the same length ends.
		e.xRamp.Begin(float64(e.Position.X), float64(to.X), es.ctx.EnemyMoves-1, ease)
		e.yRamp.Begin(float64(e.Position.Y), float64(to.Y), es.ctx.EnemyMoves-1, ease)
	}
}

func (es *Enemies) move() {
	for i := range es.list {
		if e := &es.list[i]; !e.dead {
			es.moveOne(e)
			if e.CanBeHurt() && e.entered {
				es.targets = append(es.targets, e.Position)
			}
		}
	}
}

func (es *Enemies) moveOne(e *Enemy) {
	if e.moves > es.ctx.EnemyMoves {
		return
	}
	e.moves, e.previous, e.jumped, e.teleported = es.ctx.EnemyMoves+1, e.Position, e.teleported, false
	switch {
	case e.orbit.Owner != 0:
		if owner := es.Find(e.orbit.Owner); owner != nil {
			if es.moveOne(owner); owner.jumped {
				e.previous, e.jumped = e.orbit.Around(owner.previous), true
			}
			e.orbit.Angle += e.orbit.Turn
			e.Position = e.orbit.Around(owner.Position)
		}
	case e.xRamp.Running():
		e.Position = Vec{X: float32(e.xRamp.Advance(es.ctx.EnemyMoves)), Y: float32(e.yRamp.Advance(es.ctx.EnemyMoves))}
	case e.speed != 0:
		if math.Float64bits(e.headingAngle) != math.Float64bits(e.angle) || e.heading == (Vec{}) {
			e.heading, e.headingAngle = collision.Direction(e.angle), e.angle
		}
		e.Position = e.Position.Add(e.heading.Scale(float32(e.speed)))
	}
	e.move = e.Position.Sub(e.previous)
	e.entered = e.entered || !e.Position.Outside(es.ctx.Settings.OuterLimit())
}

func (es *Enemies) remove(e *Enemy) {
	e.dead, es.hasDead = true, true
	es.ctx.Gone = append(es.ctx.Gone, e.Ref())
}

// Cull removes those that have left or whose life is over. The boss never leaves.
func (es *Enemies) Cull(boss scene.ID) {
	limit := es.ctx.Settings.OuterLimit()
	for i := range es.list {
		e := &es.list[i]
		reach := e.Kind.Hull.Reach()
		switch {
		case e.dead:
		case e.Kind.Life > 0 && es.ctx.EnemyMoves-e.Born >= e.Kind.Life,
			e.orbit.Owner != 0 && es.Find(e.orbit.Owner) == nil:
			es.ctx.Spark(scene.CancelSpark, e.Position, es.looksOf(e).Look)
			es.ended = append(es.ended, es.View(e))
			es.remove(e)
		case e.orbit.Owner == 0 && !e.xRamp.Running() && e.ID != boss &&
			e.Position.Outside(limit.Add(Vec{X: reach, Y: reach})) && (e.entered || e.Position.Sub(e.previous).Dot(e.Position) > 0):
			es.remove(e)
		}
	}
}

// DropDead closes the gaps that the dead leave.
func (es *Enemies) DropDead() {
	if es.hasDead {
		es.dropDead()
	}
}

func (es *Enemies) dropDead() {
	es.list, es.hasDead = base.DeleteWhere(es.list, func(e *Enemy) bool { return e.dead }), false
}

// Anchor implements Things.
func (es *Enemies) Anchor(id scene.ID) (base.Anchor, bool) {
	if e := es.Find(id); e != nil {
		return base.Anchor{From: e.previous, To: e.Position, Jumped: e.jumped}, true
	}
	return base.Anchor{}, false
}
