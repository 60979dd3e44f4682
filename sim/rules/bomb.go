package rules

import (
	"stagerun/collision"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

const (
	bombGrowth       = 10
	bombInvulnerable = 180
	bombDamage       = 2
	clearScore       = 10
)

func (g *Game) dropBomb() {
	p := &g.Player
	p.Bombs--
	g.ctx.Cue(scene.BombSound)
	if p.Dying, p.Bombing = 0, p.bombReplaced; !p.Bombing {
		p.Invulnerable = max(p.Invulnerable, bombInvulnerable)
		g.Bomb = scene.Bomb{Center: p.Position, Left: scene.BombTicks}
	}
	g.Boss.Spoiled = true
	g.Contacts = append(g.Contacts, Contact{Kind: Bombed, Position: p.Position})
}

// ReplaceBomb turns the built-in bomb off or on, for a script that brings its own.
func (g *Game) ReplaceBomb(replaced bool) { g.Player.bombReplaced = replaced }

func (g *Game) advanceBomb() {
	b := &g.Bomb
	b.Left--
	b.Radius += bombGrowth
	cleared, _ := g.Bullets.Clear(bullets.Circle(b.Center, b.Radius), nil)
	g.Player.Score += int64(clearScore * cleared)
	for e := range g.Enemies.All {
		at := b.Center.Sub(e.Position)
		if e.CanBeHurt() && e.Kind.Hull.Touches(collision.Capsule{A: at, B: at, Radius: b.Radius}) {
			g.hurt(e, bombDamage, true)
		}
	}
}
