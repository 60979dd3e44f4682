package stage

import "stagerun/sim"

// WorldOf lets tests look inside a step.
func WorldOf(r *Run) *sim.World { return r.world }

// SetRecordedValue changes one of the field's or the player's values in a replay.
func (r *Replay) SetRecordedValue(name string, value float64) { r.file.Settings.Stage[name] = value }

// LimitWork makes a search give up sooner.
func (e *Explainer) LimitWork(work int64) { e.leastWork = work }

type restlessDirector struct{ *director }

func (d restlessDirector) Rests() bool {
	d.host.Begin()
	return false
}

// StepWithoutResting steps the world with a director that acts and settles in every step. It does not update Result.
func (r *Run) StepWithoutResting(keys Keys) error {
	return r.world.Step(keys, restlessDirector{&r.director})
}
