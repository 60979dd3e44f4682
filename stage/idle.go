package stage

import (
	"slices"

	"stagerun/replay"
)

// Idle is a list of stretches of ticks.
type Idle = replay.Idle

// stepWorld has the player invincible if the step is idle, and notes whether that mattered.
func (r *Run) stepWorld(keys Keys) error {
	w := r.world
	tick, touches, invincible := w.Tick, w.Touches, w.Settings.Invincible
	stretch, idle := r.options.Idle.At(tick)
	w.Settings.Invincible = invincible || idle
	err := w.Step(keys, &r.director)
	if w.Settings.Invincible = invincible; w.Touches != touches {
		if r.lastTouch = tick + 1; idle && !slices.Contains(r.spared, stretch.From) {
			r.spared = append(slices.Clip(r.spared), stretch.From)
		}
	}
	return err
}

// recordedIdle leaves out the stretches that are over, and in which nothing touched the player.
func (r *Run) recordedIdle() (kept Idle) {
	for _, s := range r.options.Idle {
		if slices.Contains(r.spared, s.From) || s.Until > r.Tick() && !r.Done() {
			kept = append(kept, s)
		}
	}
	return kept
}

// Spared reports whether the player may owe the result to being invincible while nobody played.
func (info ReplayInfo) Spared() bool {
	return len(info.Settings.Idle.Before(info.Ticks)) > 0 && (info.End == nil || info.End.Hits > 0)
}
