package sim

import (
	"slices"

	"stagerun/collision"
)

// EnemyKind is an enemy as a pattern describes it. It must not change once one has spawned.
type EnemyKind struct {
	Hull collision.Hull
	Look Look
	// Health is 0 for an enemy that cannot be hurt, and Life is 0 for no limit.
	Health float64
	Life   int
	Score  int64
	// Drops is how many items of each kind it leaves when destroyed.
	Drops [ItemKinds]int
	// Harmless does not hurt on contact. Neither does a Wall, which blocks the player, shots and bullets.
	Harmless, Wall bool
}

// Enemy is one enemy.
type Enemy struct {
	ID       ID
	Kind     *EnemyKind
	Position Vec
	Health   float64
	Look     Look
	Origin   Origin
	Born     int
	// HurtAt is the tick at which damage last showed, or 0.
	HurtAt int

	previous             Vec
	speed, angle         float64
	speedRamp, angleRamp ramp
	xRamp, yRamp         ramp
	orbit                Orbit
	// entered is true once it has been in the field; only then can it leave.
	entered, touched, dead bool
	// teleported becomes jumped for the next move.
	teleported, jumped bool
	// moves is the world's count of moves, plus one, when it last moved.
	moves int
}

// Ref names the enemy.
func (e *Enemy) Ref() Ref { return Ref{First: e.ID, Count: 1, Class: Enemies} }

// CanBeHurt is false for an enemy without health, and for a boss between phases.
func (e *Enemy) CanBeHurt() bool { return e.Health > 0 && !e.dead }

func (e *Enemy) stopsShots() bool { return e.CanBeHurt() || e.isWall() }

func (e *Enemy) isWall() bool { return e.Kind.Wall && !e.dead }

func (e *Enemy) isHarmful() bool { return !e.dead && !e.Kind.Harmless && !e.Kind.Wall }

// body is the enemy on its last move.
func (e *Enemy) body() collision.Body {
	return collision.Body{Leg: collision.Move(e.previous, e.Position), Form: collision.Solid, Hull: &e.Kind.Hull}
}

// Enemy is the live enemy with an ID, or nil. The pointer lasts until the next one spawns or the step ends.
func (w *World) Enemy(id ID) *Enemy {
	low, high := 0, len(w.Enemies)
	for low < high {
		if middle := (low + high) / 2; w.Enemies[middle].ID < id {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(w.Enemies) || w.Enemies[low].ID != id || w.Enemies[low].dead {
		return nil
	}
	return &w.Enemies[low]
}

// Spawn is a command that adds an enemy. Past the limit it adds none, and sets the world's Fault.
func (w *World) Spawn(kind *EnemyKind, pose Pose, origin Origin) Ref {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.Spawn(kind, pose, origin) })
	}
	if len(w.Enemies) >= MaxEnemies {
		w.fail(origin, nil, "too many enemies: the limit is %d alive at once", MaxEnemies)
		return Ref{Class: Enemies}
	}
	w.lastEnemy++
	w.Enemies = append(w.Enemies, Enemy{
		ID: w.lastEnemy, Kind: kind, Position: pose.Position, previous: pose.Position, speed: pose.Speed, angle: pose.Angle,
		Health: kind.Health, Look: kind.Look, Origin: origin, Born: w.moves,
	})
	w.digest.mix(EnemiesPart, kind.digest())
	return w.Enemies[len(w.Enemies)-1].Ref()
}

func (k *EnemyKind) digest() uint64 {
	digest := digestOf(0, float64(k.Hull.Radius), float64(k.Life), float64(k.Score), number(k.Harmless), number(k.Wall),
		float64(k.Drops[PowerItem]), float64(k.Drops[ScoreItem]), float64(k.Drops[BombItem]), float64(k.Drops[LifeItem]))
	for _, point := range k.Hull.Points {
		digest = digestOf(digest, 1, float64(point.X), float64(point.Y))
	}
	return digest
}

// Move is a command that eases an enemy to a point, where it stops.
func (w *World) Move(id ID, to Vec, ease Ease) {
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.Move(id, to, ease) })
	}
	if e := w.Enemy(id); e != nil {
		ease.Ticks = max(ease.Ticks, 1)
		e.speed, e.speedRamp, e.orbit = 0, ramp{}, Orbit{}
		// Dated a step back, so that it has arrived when a wait of the same length ends.
		e.xRamp.begin(float64(e.Position.X), float64(to.X), w.moves-1, ease)
		e.yRamp.begin(float64(e.Position.Y), float64(to.Y), w.moves-1, ease)
	}
}

func (e *Enemy) setCourse(c Course, now int) {
	e.xRamp, e.yRamp, e.orbit = ramp{}, ramp{}, Orbit{}
	if c.HasSpeed {
		if e.speedRamp.begin(e.speed, c.Speed, now, c.Ease); c.Ease.Ticks == 0 {
			e.speed = c.Speed
		}
	}
	if c.HasAngle {
		if e.angleRamp.begin(e.angle, c.angleFrom(e.angle), now, c.Ease); c.Ease.Ticks == 0 {
			e.angle = e.angleRamp.to
		}
	}
}

func (e *Enemy) teleport(to Vec) {
	e.Position, e.teleported = to, true
	e.xRamp, e.yRamp, e.orbit = ramp{}, ramp{}, Orbit{}
}

func (w *World) moveEnemies() {
	w.work.targets = w.work.targets[:0]
	for i := range w.Enemies {
		if e := &w.Enemies[i]; !e.dead {
			w.moveEnemy(e)
			if e.CanBeHurt() && e.entered {
				w.work.targets = append(w.work.targets, e.Position)
			}
		}
	}
}

func (w *World) moveEnemy(e *Enemy) {
	if e.moves > w.moves {
		return
	}
	e.moves, e.previous, e.jumped, e.teleported = w.moves+1, e.Position, e.teleported, false
	switch {
	case e.orbit.Owner != 0:
		if owner := w.Enemy(e.orbit.Owner); owner != nil {
			if w.moveEnemy(owner); owner.jumped {
				e.previous, e.jumped = e.orbit.around(owner.previous), true
			}
			e.orbit.Angle += e.orbit.Turn
			e.Position = e.orbit.around(owner.Position)
		}
	case e.xRamp.running():
		e.Position = Vec{X: float32(e.xRamp.advance(w.moves)), Y: float32(e.yRamp.advance(w.moves))}
	case e.speed != 0:
		e.Position = e.Position.Add(collision.Direction(e.angle).Scale(float32(e.speed)))
	}
	e.entered = e.entered || !e.Position.Outside(w.Settings.outerLimit())
}

func (w *World) hurt(e *Enemy, damage float64) {
	e.Health, e.HurtAt = max(e.Health-damage, 0), w.Tick+1
	if e.Health > 0 || e.ID == w.Boss.ID {
		return
	}
	w.Player.Score += e.Kind.Score
	w.drop(e)
	w.spark(BlastSpark, e.Position, e.Look)
	w.Contacts = append(w.Contacts, Contact{Kind: Destroyed, With: e.Ref(), Origin: e.Origin, Position: e.Position})
	w.removeEnemy(e)
}

func (w *World) removeEnemy(e *Enemy) {
	e.dead, w.casualties = true, true
	w.gone = append(w.gone, e.Ref())
}

func (w *World) cullEnemies() {
	if len(w.Enemies) == 0 {
		return
	}
	limit := w.Settings.outerLimit()
	for i := range w.Enemies {
		e := &w.Enemies[i]
		reach := e.Kind.Hull.Reach()
		switch {
		case e.dead:
		case e.Kind.Life > 0 && w.moves-e.Born >= e.Kind.Life,
			e.orbit.Owner != 0 && w.Enemy(e.orbit.Owner) == nil:
			w.spark(CancelSpark, e.Position, e.Look)
			w.lastSeen.enemies = append(w.lastSeen.enemies, *e)
			w.removeEnemy(e)
		case e.orbit.Owner == 0 && !e.xRamp.running() && e.ID != w.Boss.ID &&
			e.Position.Outside(limit.Add(Vec{X: reach, Y: reach})) && (e.entered || e.Position.Sub(e.previous).Dot(e.Position) > 0):
			w.removeEnemy(e)
		}
	}
}

// dropDead closes the gaps in the lists that are kept in spawn order.
func (w *World) dropDead() {
	if !w.casualties {
		return
	}
	w.casualties = false
	w.Enemies = deleteWhere(w.Enemies, func(e *Enemy) bool { return e.dead })
	w.lasers = deleteWhere(w.lasers, func(l *laser) bool { return w.bullets.directory.find(l.id) == 0 })
}

// deleteWhere is slices.DeleteFunc without a copy of each large element for the test.
func deleteWhere[T any](items []T, dead func(*T) bool) []T {
	kept := 0
	for i := range items {
		if !dead(&items[i]) {
			if kept != i {
				items[kept] = items[i]
			}
			kept++
		}
	}
	return slices.Delete(items, kept, len(items))
}
