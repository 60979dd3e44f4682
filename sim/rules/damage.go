package rules

import (
	"slices"

	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// longestChain is how many enemies one blow can be passed on through.
const longestChain = 16

// Hurt damages an enemy as a shot does, if it can be hurt.
func (g *Game) Hurt(e *Enemy, damage float64) { g.hurt(e, damage, false) }

// hurt passes on what each enemy has taken. A ring of enemies takes a blow only once.
func (g *Game) hurt(e *Enemy, damage float64, byBomb bool) {
	var chain [longestChain]scene.ID
	for n := 0; e != nil && e.CanBeHurt() && n < len(chain) && !slices.Contains(chain[:n], e.ID); n++ {
		rate := base.DamageRate
		if byBomb {
			rate = base.BombRate
		}
		if chain[n], damage = e.ID, float64(damage*e.number(rate)); damage == 0 {
			return
		}
		next := e.Kind.DamageTo
		if e.HurtAt = g.ctx.Tick + 1; e.Health > 0 {
			g.takeHealth(e, damage)
		}
		e = g.Enemies.Find(next)
	}
}

func (g *Game) takeHealth(e *Enemy, damage float64) {
	if e.Health = max(e.Health-damage, 0); e.Health > 0 || e.ID == g.Boss.ID {
		return
	}
	g.Player.Score += e.Kind.Score
	g.Drop(e.Position, e.Kind.Drops, e.Origin)
	g.ctx.Cue(scene.DeathSound)
	g.ctx.Spark(scene.BlastSpark, e.Position, g.Enemies.looksOf(e).Look)
	g.Contacts = append(g.Contacts, Contact{Kind: Destroyed, With: e.Ref(), Origin: e.Origin, Position: e.Position})
	g.Enemies.remove(e)
}
