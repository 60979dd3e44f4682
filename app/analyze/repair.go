package analyze

import (
	"cmp"
	"fmt"
	"slices"

	"stagerun/internal/diag"
	"stagerun/replay"
	"stagerun/stage"
)

// Kept is how much of some given inputs a way has kept.
type Kept struct {
	// RepairedFrom is the first tick at which other keys are held, or nil if they all work as they are.
	RepairedFrom *int `json:"repaired_from,omitempty"`
	// Ticks counts the given steps whose keys are held, if perhaps earlier or later, out of Of.
	Ticks int `json:"kept_ticks"`
	Of    int `json:"given_ticks"`
}

func (k *Kept) String() string {
	if k.RepairedFrom == nil {
		return "The inputs were kept as they are."
	}
	return fmt.Sprintf("The inputs were repaired from %s, and the keys of %d of their %s kept.", diag.Moment(*k.RepairedFrom), k.Ticks, diag.Count(k.Of, "tick"))
}

func keptBy(f *follower) *Kept {
	kept := &Kept{Ticks: f.kept, Of: len(f.route.keys)}
	if f.parted {
		kept.RepairedFrom = new(f.partedAt)
	}
	return kept
}

// prefer makes some inputs the route, if there are any. The way must still have no hit, and last the search's length.
func (s *search) prefer(start *stage.Run, inputs []stage.Keys) {
	if len(inputs) == 0 {
		return
	}
	if s.length.endless {
		s.length.ticks = min(max(s.length.ticks, len(inputs)), hour)
	}
	inputs = inputs[:min(len(inputs), s.length.ticks)]
	s.route = traceRoute(start.Clone(), inputs, func(*stage.Run) bool { return false })
	s.route.clears, s.length.least = true, len(inputs)
	for i := range s.route.landmarks {
		s.route.landmarks[i].captured = false
	}
}

func (w *Way) noteRepair(ending *follower) {
	if ending.route == nil {
		return
	}
	if w.Kept = keptBy(ending); ending.parted {
		w.Options.Repaired = &stage.Repair{Tick: ending.partedAt}
	}
}

// Repaired is what the search for a repair came to.
type Repaired struct {
	// Inputs is no worse than the recording, unless there is an Obstacle.
	Inputs []stage.Keys
	Kept
	// Obstacle, unless it is empty, says what ended the furthest attempt. HitBy is set if that was a hit.
	Obstacle string
	HitBy    stage.Source
}

// Repair looks for inputs with which a whole replay does as well on a stage as it did when it was recorded.
// They are the recorded ones wherever those work. It tells progress of the ticks played.
func Repair(recorded *stage.Replay, s *stage.Stage, progress func(tick int)) (*Repaired, error) {
	return repair(recorded, s, progress, usualBudget)
}

func repair(recorded *stage.Replay, s *stage.Stage, progress func(tick int), budget int64) (*Repaired, error) {
	route, err := routeOf(recorded)
	if err != nil {
		return nil, err
	}
	start, err := recorded.StartOn(s)
	if err != nil {
		return nil, err
	}
	for {
		ticks := len(route.keys)
		search := search{route: route, length: length{ticks: ticks + hour, open: true, least: ticks}, budget: budget, progress: progress}
		inputs, err := search.find(start)
		if err != nil {
			return nil, err
		}
		found := &Repaired{Inputs: inputs, Kept: *keptBy(&search.ending)}
		found.Obstacle, found.HitBy = search.explain(len(inputs))
		if found.Obstacle == "" || route.hitsBy(0) == len(route.hits) {
			return found, nil
		}
		// A hit that the recording had elsewhere may pay for one that cannot be dodged.
		route.hits = slices.Repeat([]int{0}, len(route.hits))
	}
}

// explain says why the inputs that find gave, which end at a tick, are worse than the route. It is empty if they are not.
func (s *search) explain(tick int) (obstacle string, hitBy stage.Source) {
	f, moment := &s.ending, diag.Moment(tick)
	switch {
	case f.loss.Kind == stage.PhaseEnded:
		return fmt.Sprintf(`the phase "%s" ends at %s with no capture`, diag.Plain(f.loss.Name), moment), hitBy
	case f.loss.Kind == stage.BombDropped:
		return "a bomb spoils a capture at " + moment, hitBy
	case s.hasFailed(s.run):
		hit := cmp.Or(f.lastHit.Tick, tick)
		return fmt.Sprintf("the furthest attempt was hit at %s, %s", diag.Moment(hit), f.lastHit.Source.Describe()), f.lastHit.Source
	case s.route.clears && s.run.Result().Outcome != replay.Cleared:
		reason, _ := s.run.WaitingFor()
		return "the stage had not ended by " + moment + ": " + reason, hitBy
	}
	return "", hitBy
}
