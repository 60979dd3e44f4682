package rules

import (
	"math"

	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// PushPlayer moves the player as a walk does: walls stop it, and within a step's move it can meet bullets on the way.
func (g *Game) PushPlayer(by Vec) {
	to := g.Player.Position.Add(by).Clamp(g.ctx.Settings.Field().Max)
	if g.hasWalls() {
		to = g.walls.Walk(g.Player.Position, to)
	}
	g.PlacePlayer(to)
	g.Player.Control.Push = g.Player.Control.Push.Add(by)
}

// TeleportPlayer moves the player without crossing the space between.
func (g *Game) TeleportPlayer(to Vec) {
	g.PlacePlayer(to.Clamp(g.ctx.Settings.Field().Max))
	g.ctx.PlayerPath.From = g.Player.Position
	c := &g.Player.Control
	c.Teleported, c.To, c.Push = true, g.Player.Position, Vec{}
}

// FreezePlayer has the keys ignored in some steps from the next on.
func (g *Game) FreezePlayer(ticks int) { g.Player.Frozen = ticks }

// ScaleSpeed multiplies the player's speed in some steps from the next on.
func (g *Game) ScaleSpeed(scale float32, ticks int) {
	g.Player.scale, g.Player.ScaledFor = scale, ticks
}

// Gift is what a script gives the player, or with a negative count takes.
type Gift struct {
	Lives, Bombs, Power, Invulnerable int
	Score                             int64
}

// Give keeps each count within its range. Without lives the game is over.
func (g *Game) Give(gift Gift) {
	p := &g.Player
	if p.Lives > 0 {
		p.Lives = min(max(p.Lives+gift.Lives, 0), base.MaxTicks)
	}
	p.Bombs, p.Power = min(max(p.Bombs+gift.Bombs, 0), base.MaxTicks), min(max(p.Power+gift.Power, 0), scene.MaxPower)
	p.Invulnerable, p.Score = max(p.Invulnerable, gift.Invulnerable), min(max(p.Score+gift.Score, 0), math.MaxInt64/2)
}
