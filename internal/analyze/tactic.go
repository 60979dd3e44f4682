package analyze

import (
	"stagerun/internal/detmath"
	"stagerun/sim"
	"stagerun/stage"
)

// tactic is how the search plays for a while.
type tactic struct {
	// horizon is the ticks that a plan looks ahead, and interval the ticks between plans.
	horizon, interval int
	// efforts is how many of them a plan may go through.
	efforts int
	// script foretells what Lua will do. With none, the search sees only what is in flight, as a player does.
	script sim.Director
	// post, if set, is the place to keep to.
	post     *sim.Vec
	peaceful bool
	// until is the tick at which the usual tactic takes over again.
	until int
}

var usual = tactic{horizon: 108, interval: 12, efforts: 2}

func (t *tactic) taste(w *sim.World, from sim.Vec) taste {
	const postPull = 0.008
	taste := tasteFor(w, from)
	if t.post != nil {
		taste.home, taste.pull = *t.post, postPull
	}
	return taste
}

func (t *tactic) keys(w *sim.World, move stage.Keys) stage.Keys {
	if t.peaceful {
		return move | trigger(w, move)&^stage.Shoot
	}
	return move | trigger(w, move)
}

// retries is what to try against one obstacle, in order, and then again with other posts.
var retries = []struct {
	back, horizon, interval, efforts int
	foresight, posted                bool
}{
	{back: 60, horizon: 120, interval: 4, efforts: 2, foresight: true},
	{back: 24, horizon: 60, interval: 2, efforts: 3, foresight: true},
	{back: 180, horizon: 240, interval: 8, efforts: 2, foresight: true},
	{back: 120, horizon: 80, interval: 4, efforts: 2, posted: true},
	{back: 90, horizon: 120, interval: 6, efforts: 3, foresight: true},
	{back: 240, horizon: 120, interval: 4, efforts: 2, foresight: true, posted: true},
	{back: 40, horizon: 48, interval: 1, efforts: 2, posted: true},
	{back: 480, horizon: 540, interval: 16, efforts: 2, foresight: true},
	{back: 360, horizon: 100, interval: 4, efforts: 2, posted: true},
	{back: 48, horizon: 64, interval: 4, efforts: 4, foresight: true},
	{back: 150, horizon: 100, interval: 4, efforts: 2, foresight: true, posted: true},
	{back: 1200, horizon: 180, interval: 8, efforts: 2, foresight: true, posted: true},
}

// retry gives the tactic for a try at an obstacle that is at some tick, and how far to back up for it.
func retry(try, obstacle int, past *memory, settings *sim.Settings, random *detmath.Stream) (t tactic, back int) {
	const aftermath = 120
	r := retries[try%len(retries)]
	t = tactic{horizon: r.horizon, interval: r.interval, efforts: r.efforts, until: obstacle + aftermath}
	if r.foresight {
		t.script = past
	}
	if r.posted || try >= len(retries) {
		t.post, t.peaceful = anyPost(settings, random), random.Float64() < 0.25
	}
	return t, r.back
}

// anyPost is a random place in the field, more often low than high.
func anyPost(settings *sim.Settings, random *detmath.Stream) *sim.Vec {
	across, up := float32(random.Float64()), float32(random.Float64())
	return &sim.Vec{X: float32((across - 0.5) * settings.Width), Y: float32((float32(up*up) - 0.5) * settings.Height)}
}
