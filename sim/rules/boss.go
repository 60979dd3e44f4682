package rules

import (
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// BeginFight makes an enemy the boss: it survives at no health, and never leaves by itself.
func (g *Game) BeginFight(id scene.ID, title string) {
	g.Boss = scene.Boss{ID: id, Title: title}
}

// BeginPhase gives the boss a share of its health for a phase, and the phase's rates of damage.
func (g *Game) BeginPhase(phase scene.Phase, share float64) {
	g.ctx.Cue(scene.PhaseSound)
	g.Boss.Phase, g.Boss.Started, g.Boss.Spoiled = phase, g.ctx.Tick, g.Bomb.Left > 0
	if e := g.Enemies.Find(g.Boss.ID); e != nil {
		e.Health, g.phaseFinished = float64(phase.Health*share), false
		// The phase alone says how the boss is hurt, whatever an entrance was doing to that.
		e.eases = e.eases.Without(func(r base.FieldRamp) bool { return r.Field != base.Radius })
		if e.Kind.DamageRate != phase.DamageRate || e.Kind.BombRate != phase.BombRate || e.Kind.DamageTo != 0 {
			g.Enemies.Redefine(e, func(k *EnemyKind) { k.DamageRate, k.BombRate, k.DamageTo = phase.DamageRate, phase.BombRate, 0 })
		}
	}
}

// FinishPhase has the phase under way end with this step, as if the boss had been beaten. It may still count as a failure.
func (g *Game) FinishPhase(failed bool) {
	g.phaseFinished, g.Boss.Spoiled = true, g.Boss.Spoiled || failed
}

// IsBeaten reports whether the boss has lost the health of its phase, or has been removed, or a script has finished the phase.
func (g *Game) IsBeaten() bool {
	e := g.Enemies.Find(g.Boss.ID)
	return e == nil || g.phaseFinished || g.Boss.Phase.Health > 0 && e.Health == 0
}

// IsTimedOut reports whether the step under way is the last that the phase's timeout allows.
func (g *Game) IsTimedOut() bool {
	return g.Boss.Phase.Ticks > 0 && g.ctx.Tick+1-g.Boss.Started >= g.Boss.Phase.Ticks
}

// EndPhase removes every bullet and laser, and pays the bonus if the phase was captured:
// beaten, or for one without health outlasted, with no hit and no bomb.
func (g *Game) EndPhase() (captured bool) {
	boss := &g.Boss
	captured = !boss.Spoiled && g.Enemies.Find(boss.ID) != nil && (g.IsBeaten() || boss.Phase.Health == 0 && g.IsTimedOut())
	g.Player.Score += int64(clearScore * g.Bullets.Census().Bullets)
	var toItem func(Vec)
	if boss.Phase.ClearsToItems {
		toItem = g.ItemMaker(boss.Phase.ClearItem, 0)
	}
	g.Bullets.KillAll(toItem)
	g.ctx.TimeStopped, g.Player.Frozen, g.Player.ScaledFor = 0, 0, 0
	g.ctx.Cue(scene.PhaseEndSound)
	if captured {
		g.ctx.Cue(scene.CaptureSound)
		g.Player.Score += boss.Phase.Bonus
	}
	if e := g.Enemies.Find(boss.ID); e != nil {
		e.Health, e.eases = 0, nil
		g.Drop(e.Position, boss.Phase.Drops, e.Origin)
		if captured {
			g.ctx.Spark(scene.CaptureSpark, e.Position, g.Enemies.looksOf(e).Look)
		}
	}
	boss.Phase = scene.Phase{Left: boss.Phase.Left}
	return captured
}

// EndFight removes the boss.
func (g *Game) EndFight() {
	if e := g.Enemies.Find(g.Boss.ID); e != nil {
		g.ctx.Cue(scene.DefeatSound)
		g.ctx.Spark(scene.BlastSpark, e.Position, g.Enemies.looksOf(e).Look)
		g.Enemies.remove(e)
	}
	g.Boss = scene.Boss{}
}
