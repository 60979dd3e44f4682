// Package scene is what can be seen of a run at one tick, as plain data that nothing changes once it is filled.
// Package stage gives these types to its users, so their names are kept stable too.
package scene

import (
	"slices"

	"stagerun/collision"
	"stagerun/replay/input"
)

// Vec is a point or a displacement. The origin is the field's center, and y is up.
type Vec = collision.Vec

// ID numbers bullets, shots or enemies in spawn order, from 1. Lasers count as bullets. It is never reused.
type ID uint32

// Origin is a run's own number for the line that made something. It is not hashed.
type Origin uint32

// Scene is all that there is to draw. Its lists are in spawn order, and include what ended in the last step but could hit in it.
type Scene struct {
	Tick     int
	Settings Settings
	// TimeStopped is how many more steps a script holds the bullets, the shots and the player.
	TimeStopped    int
	Player         Player
	Bomb           Bomb
	Boss           Boss
	Bullets, Shots []Bullet
	Lasers         []Laser
	Enemies        []Enemy
	Items          []Item
	Sparks         []Spark
	Census         Census
	Show           Show
	// Counters is the work of the broad phase in the last step.
	Counters collision.Counters
	// LaserPoints is the memory of the lasers' Points.
	LaserPoints []Vec
}

// BossEnemy is the boss of the fight under way, or nil.
func (s *Scene) BossEnemy() *Enemy {
	if i := slices.IndexFunc(s.Enemies, func(e Enemy) bool { return e.ID == s.Boss.ID }); i >= 0 {
		return &s.Enemies[i]
	}
	return nil
}

// Census is how much a run holds.
type Census struct {
	// Bullets and Spawned count hostile bullets: alive now, and ever.
	Bullets int
	Spawned int64
	// Pooled counts everything in the pools, hostile or not.
	Pooled, Lasers, Enemies, Shots, Items int
}

// Player is the player's state.
type Player struct {
	Position Vec
	// Keys is what was held in the last step.
	Keys                input.Keys
	Lives, Bombs, Power int
	Hits, Grazes        int
	Score               int64
	// Invulnerable is how many more steps nothing can hit the player.
	Invulnerable int
	// Dying is how many more steps a bomb can still save the life that a hit is about to take.
	Dying int
	// Frozen is how many more steps its keys are ignored.
	Frozen int
	// Shooting is true in a step in which the player's weapon fires.
	Shooting bool
}

// BombTicks is how long a bomb burns.
const BombTicks = 60

// Bomb is a growing circle that clears bullets and hurts enemies.
type Bomb struct {
	Center Vec
	Radius float32
	// Left is how many more steps it burns.
	Left int
}

// Boss is the state of the fight under way. Its zero value is no fight.
type Boss struct {
	// ID is the boss's enemy.
	ID    ID
	Title string
	// Phase is the phase under way. Between phases its Name is empty.
	Phase Phase
	// Started is the tick at which the phase began.
	Started int
	// Spoiled is true once the player has been hit or has bombed in this phase.
	Spoiled bool
}

// Phase is one part of a boss fight.
type Phase struct {
	Name string
	// Left is how many phases follow this one.
	Left int
	// Health is 0 if the boss cannot be hurt, and Ticks is 0 if there is no timeout.
	Health float64
	Ticks  int
	Bonus  int64
	// DamageRate multiplies the damage that the boss takes, and BombRate does so for bombs.
	DamageRate, BombRate float64
	// Drops is the items that the boss leaves when it ends. If ClearsToItems, each bullet then becomes a ClearItem.
	Drops         [ItemKinds]int
	ClearsToItems bool
	ClearItem     ItemKind
}

// Enemy is one enemy or wall.
type Enemy struct {
	ID       ID
	Position Vec
	// Velocity is its last move.
	Velocity Vec
	// Hull is its hitbox, about its Position.
	Hull collision.Hull
	// Health is 0 if it cannot be hurt.
	Health float64
	// Harmful is true if touching it is a hit. A Wall blocks the player, shots and bullets.
	Harmful, Wall bool
	Look          Look
	Style         Style
	Origin        Origin
	// Born is the tick at which it spawned, and HurtAt the one at which damage last showed, or 0.
	Born, HurtAt int
}

// ItemKind is what an item gives.
type ItemKind uint8

// The kinds of item.
const (
	PowerItem ItemKind = iota
	ScoreItem
	BombItem
	LifeItem
	ItemKinds
)

// ItemNames is the name of each ItemKind.
var ItemNames = []string{"power", "score", "bomb", "life"}

func (k ItemKind) String() string { return ItemNames[k] }

// Item is something for the player to collect.
type Item struct {
	Kind     ItemKind
	Position Vec
}
