package rules

import (
	"stagerun/collision"
	"stagerun/replay/input"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Player is the player's state.
type Player struct {
	scene.Player
	// Obeyed is the Keys, unless they were ignored in the last step.
	Obeyed input.Keys
	// Bombing is true in a step in which the player has spent a bomb that a script has replaced.
	Bombing bool
	// Control is what scripts have done to it, until the step hands that to its hazards.
	Control   scene.Control
	reloading int
	// scale multiplies its speed for ScaledFor more steps.
	scale     float32
	ScaledFor int
	// unarmed and bombReplaced are true while a script stands in for the built-in weapon, or the bomb.
	unarmed, bombReplaced bool
}

// SpeedScale multiplies the speed of the next move.
func (p *Player) SpeedScale() float32 {
	if p.ScaledFor > 0 {
		return p.scale
	}
	return 1
}

// vulnerable is false while contact is no hit.
func (p *Player) vulnerable() bool { return p.Invulnerable == 0 && p.Dying == 0 && p.Lives > 0 }

// MovePlayer opens a step: the player moves, bombs and shoots.
func (g *Game) MovePlayer(keys input.Keys) {
	p := &g.Player
	pressed, to := keys&^p.Keys, p.Position
	p.Keys, p.Obeyed, p.Shooting, p.Bombing, g.ctx.PlayerPath.From = keys, 0, false, false, p.Position
	p.Control = scene.Control{Slowed: 1 - p.SpeedScale(), Stopped: g.ctx.TimeStopped > 0}
	if g.ctx.TimeStopped > 0 || p.Frozen > 0 {
		p.Control.Slowed = 1
	}
	if g.ctx.TimeStopped > 0 {
		return
	}
	if p.Frozen > 0 {
		p.Frozen, keys, pressed = p.Frozen-1, 0, 0
	}
	p.Obeyed = keys
	if keys&(input.Left|input.Right|input.Up|input.Down) != 0 {
		to = to.Add(g.ctx.Settings.Pace(keys).Scale(p.SpeedScale())).Clamp(g.ctx.Settings.Field().Max)
	}
	p.ScaledFor = max(p.ScaledFor-1, 0)
	if g.Enemies.Any() && g.hasWalls() {
		to = g.walls.Walk(p.Position, to)
	}
	g.PlacePlayer(to)

	if pressed&input.Bomb != 0 && p.Bombs > 0 && g.Bomb.Left == 0 {
		g.dropBomb()
	} else if p.Dying > 0 {
		if p.Dying--; p.Dying == 0 {
			g.loseLife()
		}
	}
	g.lastShots = base.Ref{}
	if p.reloading = max(p.reloading-1, 0); p.Obeyed&input.Shoot != 0 && p.reloading == 0 {
		g.shoot()
	}
}

// PlacePlayer ends the player's move at a point of the field.
func (g *Game) PlacePlayer(at Vec) { g.Player.Position, g.ctx.PlayerPath.To = at, at }

// CopyWalls copies what blocks the player, as of the last move, into a set whose memory it reuses.
func (g *Game) CopyWalls(into *collision.Walls) {
	settings := &g.ctx.Settings
	into.All, into.Limit, into.Radius = into.All[:0], settings.Field().Max, max(settings.HitRadius, 1)
	for e := range g.Enemies.All {
		if e.isWall() {
			into.All = append(into.All, collision.Wall{Hull: &e.Kind.Hull, From: e.previous, To: e.Position})
		}
	}
}

// hasWalls also readies them.
func (g *Game) hasWalls() bool {
	g.CopyWalls(&g.walls)
	g.walls.Budget = &g.ctx.Budget
	return len(g.walls.All) > 0
}

// MoveEnemies also keeps the player ahead of the walls among them.
func (g *Game) MoveEnemies() {
	if g.Enemies.targets = g.Enemies.targets[:0]; len(g.Enemies.list) > 0 {
		g.moveEnemies()
	}
}

func (g *Game) moveEnemies() {
	g.Enemies.move()
	if g.ctx.TimeStopped == 0 && g.hasWalls() {
		g.PlacePlayer(g.walls.Push(g.Player.Position))
	}
}

func (g *Game) loseLife() {
	p := &g.Player
	p.Lives = max(p.Lives-1, 0)
	p.Dying, p.Invulnerable = 0, g.ctx.Settings.Invulnerable
}

// Finish is for the last step of a stage: a hit that no bomb has answered takes its life.
func (g *Game) Finish() {
	if g.Player.Dying > 0 {
		g.loseLife()
	}
}
