package stage

import (
	"time"

	"stagerun/collision"
	"stagerun/sim"
)

// MeasureEvents starts timing the scripts of each event. The map fills as the run goes on.
func (r *Run) MeasureEvents() map[string]time.Duration {
	r.host.Costs = map[string]time.Duration{}
	return r.host.Costs
}

// Timing is where the time of a step went.
type Timing = sim.Timing

// MeasureSteps starts timing the steps. The result always holds the last.
func (r *Run) MeasureSteps() *Timing {
	r.world.Timing = &Timing{}
	return r.world.Timing
}

// Counters is the work of the broad phase in the last step.
func (r *Run) Counters() collision.Counters { return r.world.Counters() }
