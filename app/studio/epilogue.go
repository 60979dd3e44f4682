package studio

import (
	"time"

	"stagerun/stage"
)

// epilogue plays out the end of a run by the clock, as the run has no more ticks.
type epilogue struct {
	*stage.Epilogue
	of    *stage.Run
	pace  pace
	ticks int
}

// scene is that of a run, or once the run has ended and is left to play out, what follows it.
func (e *epilogue) scene(run *stage.Run, playsOut bool, elapsed time.Duration, reuse *stage.Scene) *stage.Scene {
	switch {
	case !playsOut || !run.Done():
		*e = epilogue{}
	case e.of != run:
		*e = epilogue{Epilogue: run.Epilogue(), of: run}
	default:
		e.ticks += e.pace.due(elapsed, 1)
	}
	if e.Epilogue == nil {
		return run.Scene(reuse)
	}
	return e.Scene(e.ticks, reuse)
}
