package stage

import (
	"slices"

	"stagerun/replay"
	"stagerun/sim/scene"
)

// Epilogue is what follows the last tick of a run: what was in flight flies on, with no scripts. It is only for drawing.
type Epilogue struct {
	run    *Run
	ending scene.Ending
	// player and settings are as the run left them.
	player   scene.Player
	settings Settings
}

// Epilogue is nil unless the stage has been cleared or the game is over. It leaves the run as it is.
func (r *Run) Epilogue() *Epilogue {
	if r.outcome == "" || r.err != nil {
		return nil
	}
	e := &Epilogue{run: r.Clone(), ending: scene.Ending{Tick: r.Tick(), Cleared: r.outcome == replay.Cleared}, player: r.world.Player.Player}
	e.run.world.Settings.Invincible, e.run.world.TimeStopped = true, 0
	e.player.Keys, e.player.Frozen, e.player.Invulnerable = 0, 0, 0
	for p := r.director.phases; p != nil; p = p.before {
		e.ending.Phases = append(e.ending.Phases, p.PhaseResult)
	}
	slices.Reverse(e.ending.Phases)
	e.settings = r.world.Settings
	return e
}

// Scene is Run.Scene for some ticks after the end, up to scene.EndingTicks. It cannot go back.
func (e *Epilogue) Scene(after int, reuse *Scene) *Scene {
	w, end := e.run.world, e.ending.Tick
	for e.run.err == nil && w.Tick < end+min(after, scene.EndingTicks) {
		e.run.err = w.Step(0, nil)
	}
	s := e.run.Scene(reuse)
	s.Tick, s.Player, s.Settings, s.Show.Ending = end+min(after, scene.EndingTicks), e.player, e.settings, &e.ending
	s.Sparks = slices.DeleteFunc(s.Sparks, func(spark scene.Spark) bool {
		return int(spark.Tick) >= end && (spark.Kind == scene.HitSpark || spark.Kind == scene.GrazeSpark)
	})
	return s
}
