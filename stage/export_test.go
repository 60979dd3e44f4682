package stage

import "stagerun/sim"

// WorldOf lets tests look inside a step.
func WorldOf(r *Run) *sim.World { return r.world }
