package stage

// MarkKind is what a Mark stands for.
type MarkKind string

// The kinds of mark.
const (
	EventStarted MarkKind = "event"
	EventEnded   MarkKind = "event_end"
	PhaseStarted MarkKind = "phase"
	PhaseEnded   MarkKind = "phase_end"
	PlayerHit    MarkKind = "hit"
	BombDropped  MarkKind = "bomb"
)

// Mark is something of note on a run's timeline.
type Mark struct {
	Kind MarkKind `json:"kind"`
	// Tick is, for a start, the tick that the first step leaves; for the rest, the first tick at which it shows.
	Tick int `json:"tick"`
	// Name is that of the event or phase.
	Name string `json:"name,omitempty"`
	// Repeat counts the runs of an event from 0.
	Repeat int `json:"repeat,omitempty"`
	// Captured is true at the end of a phase that earned its bonus.
	Captured bool `json:"captured,omitempty"`
	// Source is, for a hit, what made the bullet, laser or enemy.
	Source Source `json:"source,omitzero"`
	// Origin is the run's number for that Source.
	Origin Origin `json:"-"`
}

func (r *Run) mark(mark Mark) {
	if r.OnMark != nil {
		r.OnMark(mark)
	}
}
