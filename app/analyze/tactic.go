package analyze

import (
	"stagerun/internal/detmath"
	"stagerun/sim"
	"stagerun/stage"
)

// tactic is how the search plays for a while.
type tactic struct {
	// back is how long before an obstacle it takes over.
	back int
	// horizon is the ticks that a plan looks ahead, and interval the ticks between plans.
	horizon, interval int
	// last, if set, is the effort to make when a glance and a look have found nothing.
	last *effort
	// foresight plans with what Lua did in the last attempt. Without it, the search sees only what is in flight.
	foresight bool
	// roams keeps to a post in place of the usual home, and peaceful holds fire: both change what the scripts do.
	roams, peaceful bool

	post  sim.Vec
	past  *memory
	siege siege
	// until is the tick at which the usual tactic takes over again.
	until int
}

var usual = tactic{horizon: 108, interval: 12}

// retries is what to try against an obstacle, in order, and then again from other posts.
var retries = []tactic{
	{back: 60, horizon: 120, interval: 4, foresight: true},
	{back: 24, horizon: 60, interval: 2, foresight: true, last: &comb},
	{back: 180, horizon: 240, interval: 12, foresight: true},
	{back: 120, horizon: 80, interval: 4, roams: true},
	{back: 480, horizon: 540, interval: 24, foresight: true, last: &sweep},
	{back: 90, horizon: 120, interval: 6, foresight: true, last: &comb},
	{back: 240, horizon: 120, interval: 6, foresight: true, roams: true},
	{back: 40, horizon: 48, interval: 1, roams: true},
	{back: 48, horizon: 64, interval: 4, foresight: true, last: &sift},
	{back: 360, horizon: 100, interval: 6, roams: true},
	{back: 1200, horizon: 180, interval: 12, foresight: true, roams: true},
}

// vary chooses a post, more often low than high, and whether to shoot.
func (t *tactic) vary(settings *sim.Settings, random *detmath.Stream) {
	across, up := float32(random.Float64()), float32(random.Float64())
	t.post = sim.Vec{X: float32((across - 0.5) * settings.Width), Y: float32((float32(up*up) - 0.5) * settings.Height)}
	t.roams, t.peaceful = true, random.Float64() < 0.25
}

func (t *tactic) forecast(w *sim.World) forecast {
	if t.foresight {
		return forecast{world: w.Clone(), script: t.past}
	}
	return forecast{world: w.Clone()}
}

func (t *tactic) taste(w *sim.World, from sim.Vec) taste {
	const postPull = 0.008
	taste := tasteFor(w, from)
	if t.roams {
		taste.home, taste.pull = t.post, sim.Vec{X: postPull, Y: postPull}
	} else {
		t.siege.draw(&taste, w)
	}
	return taste
}

func (t *tactic) keys(w *sim.World, move stage.Keys) stage.Keys {
	if t.peaceful {
		return move | trigger(w, move)&^stage.Shoot
	}
	return move | trigger(w, move)
}
