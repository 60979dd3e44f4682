// Package rules is the rules of play: the player, bombs, items, enemies and bosses, and what happens when things meet.
package rules

import (
	"math"
	"slices"

	"stagerun/collision"
	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

// Vec is a point or a displacement.
type Vec = collision.Vec

// Game is everything that is in play. Its exported fields are for reading: only its methods and theirs change it.
type Game struct {
	Player         Player
	Bomb           scene.Bomb
	Boss           scene.Boss
	Enemies        Enemies
	Bullets, Shots *bullets.Store
	// Contacts is what touched the player, and which enemies died, in the last step.
	Contacts []Contact
	// Touches grows in each step in which something would hit a mortal player. It is not hashed.
	Touches int

	ctx           *base.Context
	phaseFinished bool
	// items is in spawn order.
	items []item
	scratch
}

// scratch is memory that a step reuses. Nothing in it matters to the next step.
type scratch struct {
	strikes   []strike
	firstHit  base.Ref
	walls     collision.Walls
	barrels   bullets.Formation
	lastShots base.Ref
}

// NewGame is the game at tick 0.
func NewGame(ctx *base.Context) Game {
	s := &ctx.Settings
	ctx.PlayerPath = collision.Move(s.Start, s.Start)
	return Game{
		ctx: ctx, Enemies: Enemies{ctx: ctx}, Bullets: bullets.NewStore(ctx, base.Bullets), Shots: bullets.NewStore(ctx, base.Shots),
		Player: Player{Player: scene.Player{Position: s.Start, Lives: s.Lives, Bombs: s.Bombs, Power: s.Power}},
	}
}

// Clone copies the game between steps, for a copy of its context. It only reads g.
func (g *Game) Clone(ctx *base.Context) Game {
	clone := *g
	clone.ctx, clone.scratch, clone.Enemies = ctx, scratch{}, g.Enemies.clone(ctx)
	clone.Bullets, clone.Shots = g.Bullets.Clone(ctx), g.Shots.Clone(ctx)
	clone.Contacts, clone.items = slices.Clone(g.Contacts), slices.Clone(g.items)
	return clone
}

// Bytes is roughly the memory that a Clone takes.
func (g *Game) Bytes() int {
	return g.Bullets.Bytes() + g.Shots.Bytes() + base.BytesOf(g.Enemies.list) + base.BytesOf(g.items) + base.BytesOf(g.Contacts)
}

// Things is the bullets, the shots or the enemies. Its methods do nothing to the dead members of a Ref.
type Things interface {
	// Alive reports whether any member is.
	Alive(ref base.Ref) bool
	// Pose is false for something dead.
	Pose(id scene.ID) (base.Pose, bool)
	SetCourse(ref base.Ref, c base.Course)
	Teleport(ref base.Ref, to Vec)
	// Change gives them new values for some fields. Numbers ease there; the rest change at once.
	Change(ref base.Ref, settings []base.Setting, ease base.Ease)
	// LastMove is how far one went in its last move, and false for something dead.
	LastMove(id scene.ID) (Vec, bool)
	// Anchor is that move, for what hangs on it.
	Anchor(id scene.ID) (base.Anchor, bool)
	Detach(ref base.Ref)
	Attach(ref base.Ref, orbit base.Orbit, owner Vec)
	// Kill removes them, with no score or drops. Remove also leaves no trace.
	Kill(ref base.Ref)
	Remove(ref base.Ref)
	// Watch asks for the end of each to be listed as gone.
	Watch(ref base.Ref)
}

// Of is the things of a class.
func (g *Game) Of(class base.Class) Things {
	if class == base.Enemies {
		return &g.Enemies
	}
	return g.Store(class)
}

// Store is the bullets or the shots.
func (g *Game) Store(class base.Class) *bullets.Store {
	if class == base.Shots {
		return g.Shots
	}
	return g.Bullets
}

// EachStore makes a pass over the bullets and then the shots, unless they are idle.
func (g *Game) EachStore(pass func(*bullets.Store)) {
	if !g.Bullets.IsIdle() {
		pass(g.Bullets)
	}
	if !g.Shots.IsIdle() {
		pass(g.Shots)
	}
}

// Alive reports whether any member of a Ref is.
func (g *Game) Alive(ref base.Ref) bool { return g.Of(ref.Class).Alive(ref) }

// Targets implements bullets.Surroundings.
func (g *Game) Targets() []Vec { return g.Enemies.targets }

// Anchor implements bullets.Surroundings.
func (g *Game) Anchor(thing base.Ref) (base.Anchor, bool) {
	return g.Of(thing.Class).Anchor(thing.First)
}

// Attach ties things to an enemy: they move with it, and end with it.
func (g *Game) Attach(ref base.Ref, orbit base.Orbit) {
	if owner := g.Enemies.Find(orbit.Owner); owner != nil {
		g.Of(ref.Class).Attach(ref, orbit, owner.Position)
	} else {
		g.Of(ref.Class).Remove(ref)
	}
}

// IsClear reports whether no enemy is left, and nothing that could hurt the player. If spared is set, what it names does not count.
func (g *Game) IsClear(spared func(scene.Origin) bool) bool {
	for e := range g.Enemies.All {
		if spared == nil || !spared(e.Origin) {
			return false
		}
	}
	return g.Bullets.IsClear(spared)
}

// HashState ends a step. A part with nothing in it is left alone.
func (g *Game) HashState() {
	d, p := &g.ctx.Digest, &g.Player
	d.Mix(base.InputPart, uint64(p.Keys))
	player := detmath.Mix(d.Parts[base.PlayerPart], base.Pack(p.Position.X, p.Position.Y))
	player = detmath.Mix(player, base.Pair(p.Hits, p.Grazes))
	player = detmath.Mix(player, uint64(p.Score))
	player = detmath.Mix(player, base.Pair(p.Lives, p.Bombs))
	d.Set(base.PlayerPart, detmath.Mix(player, base.Pair(p.Invulnerable, p.Dying<<8|p.Power)))
	if p.Frozen > 0 || p.ScaledFor > 0 || g.ctx.TimeStopped > 0 {
		d.Mix(base.PlayerPart, base.DigestOf(0, float64(p.Frozen), float64(p.ScaledFor), float64(p.SpeedScale()), float64(g.ctx.TimeStopped)))
	}
	g.EachStore((*bullets.Store).Hash)
	for i := range g.Enemies.list {
		e := &g.Enemies.list[i]
		base.CheckFinite(e.Health, e.speed+e.angle)
		d.Mix(base.EnemiesPart, detmath.Mix(base.Pack(e.Position.X, e.Position.Y), math.Float64bits(e.Health))+uint64(e.ID))
	}
	for i := range g.items {
		item := &g.items[i]
		d.Mix(base.ItemsPart, detmath.Mix(uint64(item.Kind), base.Pack(item.Position.X, item.Position.Y)))
	}
	d.EndStep()
}
