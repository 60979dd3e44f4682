package stage

import "stagerun/sim/scene"

type (
	// Shown is one row of what scripts have given to show.
	Shown = scene.Shown
	// Printed is the text of one call of print, with its tick.
	Printed = scene.Printed
)

// Shown gives the values of show as they are now. Like a Scene they are a function of the run, and are not hashed.
func (r *Run) Shown() []Shown { return r.host.Shown() }

// Printed gives the last 100 calls of print, oldest first. A copy has those of its original, whatever Options.Print is.
func (r *Run) Printed() []Printed { return r.host.Printed() }
