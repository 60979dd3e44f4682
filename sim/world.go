// Package sim advances the world one tick. The world is plain data: it holds no Lua value,
// changes only in Step, and gives the same bits on every machine.
package sim

import (
	"stagerun/sim/base"
	"stagerun/sim/rules"
	"stagerun/sim/scene"
)

// World is the whole state of a run, apart from its scripts.
type World struct {
	base.Context
	rules.Game
	// Timing, if set, receives the time that each step took.
	Timing *Timing
	// Hazards, if set, receives what could hit or block the player in each step.
	Hazards *scene.Hazards
}

// New makes the world at tick 0.
func New(settings scene.Settings) *World {
	w := &World{Context: base.Context{Settings: settings}}
	w.Game = rules.NewGame(&w.Context)
	w.BeginStep()
	return w
}

// Clone copies the world between steps, without its observers. It only reads w.
func (w *World) Clone() *World {
	clone := &World{Context: w.Context.Clone()}
	clone.Game = w.Game.Clone(&clone.Context)
	return clone
}
