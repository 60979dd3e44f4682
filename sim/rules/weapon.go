package rules

import (
	"sync"

	"stagerun/replay/input"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

const (
	ticksBetweenShots = 4
	shotSpeed         = 14
	powerPerBarrel    = 25
)

var builtInShot = sync.OnceValue(func() *bullets.Kind {
	kind := bullets.DefaultKind()
	kind.Radius, kind.Damage = 5, 1
	kind.Look = scene.Look{Color: scene.Color{R: 120, G: 220, B: 255}, Shape: scene.Needle, Size: scene.SizeOf(4), Glow: true}
	kind.Sound = scene.ShootSound
	return kind.Seal()
})

// Disarm turns the built-in weapon off or on, for a script that brings its own.
func (g *Game) Disarm(off bool) {
	g.Player.unarmed = off
	if off && g.Player.Shooting && g.ctx.EnemyMoves == g.ctx.Tick {
		g.Shots.Remove(g.lastShots)
	}
}

// shoot fires two shots at no power and six at full: a fan, or side by side when focused.
func (g *Game) shoot() {
	p := &g.Player
	p.Shooting, p.reloading = true, ticksBetweenShots
	if p.unarmed {
		return
	}
	barrels, formation := 2+p.Power/powerPerBarrel, &g.barrels
	*formation = bullets.Single
	if p.Obeyed&input.Focus != 0 {
		formation.Line, formation.Length = barrels, float64(5*barrels)
	} else {
		formation.Fan, formation.Spread = barrels, float64(5*(barrels-1))
	}
	formation.Offset = 8
	g.lastShots = g.Shots.Fire(&bullets.Volley{Kind: builtInShot(), Position: p.Position, Speed: shotSpeed, Angle: 90, Formation: formation})
}
