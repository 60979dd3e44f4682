// Package sim advances the world one tick. The world is plain data: it holds no Lua value,
// changes only in Step, and gives the same bits on every machine.
package sim

import (
	"slices"

	"stagerun/collision"
	"stagerun/internal/formula"
)

// TicksPerSecond is the fixed rate of the simulation.
const TicksPerSecond = 60

// Vec is a point or a displacement. The origin is the field's center, and y is up.
type Vec = collision.Vec

// Settings is what a world is made with.
type Settings struct {
	Width, Height, Margin float32

	Start                  Vec
	Speed, FocusSpeed      float32
	HitRadius, GrazeRadius float32
	CollectLine            float32
	Lives, Bombs, Power    int
	// Invulnerable and Deathbomb are in ticks.
	Invulnerable, Deathbomb int

	// Invincible counts hits, but the player and the bullet both carry on.
	Invincible bool
	Broadphase collision.Mode
}

// Field is the rectangle that the player stays in.
func (s *Settings) Field() collision.Rect {
	return collision.Rect{Min: Vec{X: -s.Width / 2, Y: -s.Height / 2}, Max: Vec{X: s.Width / 2, Y: s.Height / 2}}
}

// World is the whole state of a run, apart from its scripts.
// Its exported fields are for reading: only Step and the commands change it.
type World struct {
	Settings Settings
	// Tick is the number of steps made.
	Tick   int
	Player Player
	Bomb   Bomb
	Boss   Boss
	// Enemies and Items are in spawn order.
	Enemies []Enemy
	Items   []Item
	Sparks  []Spark
	// Contacts is what touched the player, and which enemies died, in the last step.
	Contacts []Contact

	// Journal, if set, receives every command.
	Journal *Journal
	// OnFire, if set, sees every volley.
	OnFire func(Firing)
	// Timing, if set, receives the time that each step took.
	Timing *Timing

	// moves is Tick, plus one once bullets have moved in this step. Ages and timers count in it.
	moves     int
	bullets   swarm
	shots     swarm
	lasers    []laser
	lastEnemy ID
	emitters  map[Scope][]Ref
	// casualties is true while Enemies or lasers holds a dead one.
	casualties bool
	digest     digest
	fault      *Fault
	gone       []Ref
	lastSeen   lastSeen
	work       workspace
}

// workspace is memory that a step reuses. Nothing in it outlives the step.
type workspace struct {
	machine   formula.Machine
	reader    reader
	launch    launch
	moving    []*block
	legs      []leg
	strikes   []strike
	stops     []stop
	stopped   []Hazard
	nextLaser int
	firstHit  Ref
	walls     collision.Walls
	found     []ID
	targets   []Vec
	values    [MaxValues]float64
	barrels   Formation
	lastShots Ref
	stepsRun  int
	budget    collision.Budget
	tested    int
}

// New makes the world at tick 0.
func New(settings Settings) *World {
	w := &World{Settings: settings}
	w.Player = Player{
		Position: settings.Start, previous: settings.Start,
		Lives: settings.Lives, Bombs: settings.Bombs, Power: settings.Power,
	}
	w.bullets.class, w.shots.class, w.work.budget = Bullets, Shots, maxWork
	return w
}

// Clone copies the world between steps. The copy has no Journal, OnFire or Timing.
func (w *World) Clone() *World {
	clone := *w
	clone.Journal, clone.OnFire, clone.Timing, clone.gone, clone.work = nil, nil, nil, nil, workspace{}
	clone.Enemies = slices.Clone(w.Enemies)
	clone.Items = slices.Clone(w.Items)
	clone.Sparks = slices.Clone(w.Sparks)
	clone.Contacts, clone.lastSeen = slices.Clone(w.Contacts), w.lastSeen.clone()
	clone.work.budget = maxWork
	clone.bullets, clone.shots = w.bullets.clone(), w.shots.clone()
	clone.lasers = slices.Clone(w.lasers)
	for i := range clone.lasers {
		clone.lasers[i].trail = slices.Clone(w.lasers[i].trail)
	}
	clone.emitters = make(map[Scope][]Ref, len(w.emitters))
	for scope, refs := range w.emitters {
		clone.emitters[scope] = slices.Clone(refs)
	}
	return &clone
}

// HoldsOnly is IsClear, but for what has some origins.
func (w *World) HoldsOnly(spared func(Origin) bool) bool {
	for i := range w.Enemies {
		if e := &w.Enemies[i]; !e.dead && !spared(e.Origin) {
			return false
		}
	}
	for id := range w.bullets.directory.all() {
		b, _ := w.bullets.find(id)
		rule := b.pool.rule
		hasSteps := rule.stride > 0 && b.row(b.i)[runnerSlot] != 0
		if (hasSteps || !rule.Harmless && !rule.Emitter) && !spared(b.record().origin) {
			return false
		}
	}
	return true
}

// IsClear reports whether nothing is left that could hurt the player.
func (w *World) IsClear() bool {
	if w.bullets.hostile > 0 || w.bullets.runners.live() > 0 {
		return false
	}
	for i := range w.Enemies {
		if !w.Enemies[i].dead {
			return false
		}
	}
	for i := range w.lasers {
		if l := &w.lasers[i]; !l.kind.Harmless && w.bullets.directory.find(l.id) != 0 {
			return false
		}
	}
	return true
}
