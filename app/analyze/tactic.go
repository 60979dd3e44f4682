package analyze

import (
	"stagerun/internal/detmath"
	"stagerun/stage"
)

// tactic is how the search plays for a while.
type tactic struct {
	// back is how long before an obstacle it takes over.
	back int
	// horizon is the ticks that a plan looks ahead, and interval the ticks between plans.
	horizon, interval int
	// last, if set, is the effort to make when a quick and a wide one have found nothing.
	last *effort
	// relocates keeps to a random goal in place of the usual one, and holdsFire does not shoot: both change what the scripts do.
	relocates, holdsFire bool

	goal   stage.Vec
	firing firingPosition
	// until is the tick at which the usual tactic takes over again.
	until int
}

var usual = tactic{horizon: 108, interval: 12}

// retries is what to try against an obstacle, in order, and then again from other goals.
var retries = []tactic{
	{back: 60, horizon: 120, interval: 4},
	{back: 24, horizon: 60, interval: 2, last: &fine},
	{back: 180, horizon: 240, interval: 12},
	{back: 120, horizon: 80, interval: 4, relocates: true},
	{back: 480, horizon: 540, interval: 24, last: &wholeField},
	{back: 90, horizon: 120, interval: 6, last: &fine},
	{back: 240, horizon: 120, interval: 6, relocates: true},
	{back: 40, horizon: 48, interval: 1, relocates: true},
	{back: 48, horizon: 64, interval: 4, last: &finest},
	{back: 360, horizon: 100, interval: 6, relocates: true},
	{back: 1200, horizon: 180, interval: 12, relocates: true},
}

// vary chooses a goal, more often low than high, and whether to shoot.
func (t *tactic) vary(settings stage.Settings, random *detmath.Stream) {
	across, up := float32(random.Float64()), float32(random.Float64())
	t.goal = stage.Vec{X: float32((across - 0.5) * settings.Width), Y: float32((float32(up*up) - 0.5) * settings.Height)}
	t.relocates, t.holdsFire = true, random.Float64() < 0.25
}

func (t *tactic) cost(run *meteredRun, from stage.Vec) pathCost {
	// The strong pull is enough to bring the player to an edge.
	const pull, strongPull = 0.008, 0.04
	c := usualCost(run.Run, from)
	if t.relocates {
		c.goal, c.pull = t.goal, stage.Vec{X: pull, Y: pull}
	} else if place, ok := run.follower.place(run.Run); ok {
		c.goal, c.pull = place, stage.Vec{X: strongPull, Y: strongPull}
	} else if place, ok := t.firing.place(run.Run); ok {
		c.goal, c.pull = place, stage.Vec{X: strongPull, Y: strongPull}
	}
	return c
}

func (t *tactic) keys(run *meteredRun, move stage.Keys) stage.Keys {
	keys := move | otherKeys(run.Run, move)
	if at, ok := run.follower.match(run.Tick()); ok {
		keys = run.follower.withMove(at, move)
	}
	if t.holdsFire {
		keys &^= stage.Shoot
	}
	return keys
}
