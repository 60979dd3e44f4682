package analyze

import (
	"math"
	"slices"

	"stagerun/replay"
	"stagerun/stage"
)

// route is a recorded run to keep close to.
type route struct {
	// keys is what was held in each step, and places is where the player was before it.
	keys   []stage.Keys
	places []stage.Vec
	// hits is the ticks of its hits, which a run that follows it may have too.
	hits []int
	// landmarks is in order of tick, and byName finds one.
	landmarks []landmark
	byName    map[landmarkName]int
	captures  int
	// clears is true if a run must go on to the end of the stage, and not only for as long as the keys.
	clears bool
	// gameOver is true if a run may end in one.
	gameOver bool
}

// landmark is the start or end of an event or phase. An edit moves these, and the recorded keys must move with them.
type landmark struct {
	tick int
	// captured is true at both ends of a phase that was captured.
	captured bool
	// patience, at the start of a phase, is for how many of its ticks the route is followed.
	patience int
}

type landmarkName struct {
	kind   stage.MarkKind
	name   string
	repeat int
}

func nameOf(mark stage.Mark) landmarkName { return landmarkName{mark.Kind, mark.Name, mark.Repeat} }

// traceRoute plays keys on a run for as long as it is as recorded, and from there on with a player who cannot be hurt.
// A script's error only ends the tracing: the keys after it are still worth trying.
func traceRoute(run *stage.Run, keys []stage.Keys, isAsRecorded func(*stage.Run) bool) *route {
	r, exact, phase := &route{keys: keys, byName: map[landmarkName]int{}}, true, 0
	note := func(mark stage.Mark) {
		switch {
		case mark.Kind == stage.PlayerHit && exact:
			r.hits = append(r.hits, mark.Tick)
		case mark.Kind == stage.PhaseStarted:
			phase = len(r.landmarks)
		case mark.Captured:
			r.landmarks[phase].captured = true
			r.captures++
		}
		if mark.Kind != stage.PlayerHit && mark.Kind != stage.BombDropped {
			r.byName[nameOf(mark)] = len(r.landmarks)
			r.landmarks = append(r.landmarks, landmark{tick: mark.Tick, captured: mark.Captured, patience: math.MaxInt32})
		}
	}
	run.OnMark = note
	for _, held := range keys {
		if exact && !isAsRecorded(run) {
			run, exact = run.CloneAt(run.Player().Position()), false
			run.OnMark = note
		}
		r.places = append(r.places, run.Player().Position())
		_ = run.Step(held)
	}
	return r
}

// routeOf is the run that a whole replay recorded.
func routeOf(recorded *stage.Replay) (*route, error) {
	run, err := recorded.Start()
	if err != nil {
		return nil, err
	}
	r, end := traceRoute(run, recorded.Inputs(), recorded.Matches), recorded.Info().End
	// If today's rules cannot reproduce the recording, it is not known when its hits came.
	r.hits = r.hits[:min(len(r.hits), end.Hits)]
	r.hits = slices.Insert(r.hits, 0, make([]int, end.Hits-len(r.hits))...)
	r.clears, r.gameOver = end.Outcome == replay.Cleared, end.Outcome == replay.GameOver
	return r, nil
}

// hitsBy counts the hits up to a tick.
func (r *route) hitsBy(tick int) int {
	count, _ := slices.BinarySearch(r.hits, tick+1)
	return count
}
