package stage

import (
	"time"

	"stagerun/collision"
	"stagerun/script"
	"stagerun/sim"
)

// MeasureEvents starts timing the scripts of each event. The map fills as the run goes on.
func (r *Run) MeasureEvents() map[string]time.Duration {
	r.host.Costs = map[string]time.Duration{}
	return r.host.Costs
}

// Uncompiled is the resumes of bullets' tasks that ran as Lua for one reason.
type Uncompiled = script.Uncompiled

// Uncompiled lists what was not compiled since MeasureEvents, the costliest first.
func (r *Run) Uncompiled() []Uncompiled { return r.host.Uncompiled() }

// Timing is where the time of a step went.
type Timing = sim.Timing

// MeasureSteps starts timing the steps. The result always holds the last.
func (r *Run) MeasureSteps() *Timing {
	r.world.Timing = &Timing{}
	return r.world.Timing
}

// Counters is the work of the broad phase in the last step.
func (r *Run) Counters() collision.Counters { return r.world.Counters() }
