package studio

import (
	"math"
	"slices"
	"time"

	"stagerun/stage"
)

// The speeds are powers of two.
const slowest, fastest = -3, 4

const (
	// overviewTime is the most that a frame spends on ticks that nobody is waiting for.
	overviewTime = 8 * time.Millisecond
	// barGrowth is how much longer the bar gets when a run of no known length comes to its end.
	barGrowth = 60 * stage.TicksPerSecond
	// longestSearch is how far a run is played on in search of its next event or phase.
	longestSearch = 5 * 60 * stage.TicksPerSecond
)

// viewer moves about in a run, or in two that are in step.
type viewer struct {
	tracks []*track
	// track is the one that the bar, the sound, the inspector and a take-over are about.
	*track
	// target is the tick wanted. A track that ends before it stays at its last.
	target int
	// barLength is the tick at the right end of the bar.
	barLength int
	pace      pace

	speed                      int
	paused, reverse, scrubbing bool
	// sliding is true while a slider is held.
	sliding bool
	// searching is true while an open track is played on to its next event or phase.
	searching bool
	// playedOut is true if the end was reached by playing, and not by a seek.
	playedOut bool
	selection *selection
}

// length is the last tick of any track.
func (v *viewer) length() (last int) {
	for _, t := range v.tracks {
		last = max(last, t.lastTick())
	}
	return last
}

func (v *viewer) arrived() bool {
	return !v.searching && !slices.ContainsFunc(v.tracks, func(t *track) bool { return !t.cursor.Arrived() })
}

func (v *viewer) moving() bool { return !v.paused && !v.scrubbing && !v.sliding }

// rate is how many times as fast as the clock the run goes when it moves.
func (v *viewer) rate() float64 { return math.Ldexp(1, v.speed) }

// due is how many ticks a frame moves on by.
func (v *viewer) due(elapsed time.Duration) int {
	if v.seekBy(0); !v.moving() || !v.arrived() {
		return 0
	}
	return v.pace.due(elapsed, v.rate())
}

// update plays runs whose keys are all given, and stops at their end.
func (v *viewer) update(elapsed time.Duration) {
	if ticks := v.due(elapsed); v.moving() && v.arrived() {
		if v.reverse {
			ticks = -ticks
		}
		v.seekBy(ticks)
		v.paused = v.atEnd()
		v.playedOut = v.paused
	}
	v.playedOut = v.playedOut && v.target == v.length()
	deadline := stepDeadline(elapsed)
	v.catchUp(deadline)
	// The rest of the replay gets part of what time is left, and leaves the frame enough for drawing.
	for _, t := range v.tracks {
		t.extend(t.lastTick(), time.Now().Add(min(time.Until(deadline), overviewTime/time.Duration(len(v.tracks)))))
	}
}

// catchUp brings the tracks toward the target, until a deadline.
func (v *viewer) catchUp(deadline time.Time) {
	for v.searching && time.Now().Before(deadline) {
		v.search()
	}
	for _, t := range v.tracks {
		t.extend(t.cursor.Target, deadline)
		v.seekBy(0)
		t.cursor.Move(deadline)
	}
	if v.selection != nil && v.arrived() {
		v.selection.follow(v.track, deadline)
	}
}

// search makes one step in search of the next event or phase.
func (v *viewer) search() {
	v.extend(v.reached()+1, time.Time{})
	if i := firstAfter(v.sections, v.target); v.done || v.reached() >= v.target+longestSearch {
		v.goTo(v.reached())
	} else if next := slices.IndexFunc(v.sections[i:], mark.isStart); next >= 0 {
		v.goTo(v.sections[i+next].tick)
	}
}

func (m mark) isStart() bool { return m.kind == stage.EventStarted || m.kind == stage.PhaseStarted }

// goTo is a seek that the user asked for.
func (v *viewer) goTo(tick int) {
	v.searching = false
	v.seek(tick)
}

func (v *viewer) seek(tick int) {
	v.target = min(max(tick, 0), v.length())
	for _, t := range v.tracks {
		t.cursor.Target = min(v.target, t.lastTick())
	}
	switch {
	case v.scrubbing:
		// A bar that grew under the mouse would run away from it.
	case !v.open || v.done:
		v.barLength = v.length()
	case v.history.Run().Duration() > 0:
		v.barLength = max(v.history.Run().Duration(), v.furthest())
	default:
		v.barLength = (max(v.furthest(), v.target)/barGrowth + 1) * barGrowth
	}
}

func (v *viewer) seekBy(ticks int) { v.seek(v.target + ticks) }

func (v *viewer) stepBy(ticks int) {
	v.paused = true
	v.goTo(v.target + ticks)
}

// atEnd reports whether there is nothing more to play in this direction.
func (v *viewer) atEnd() bool {
	return v.reverse && v.target == 0 || !v.reverse && v.target == v.length()
}

// end is where the End key leads.
func (v *viewer) end() int {
	if v.open {
		return v.furthest()
	}
	return v.length()
}

func (v *viewer) togglePause() {
	if v.paused = !v.paused; !v.paused && v.atEnd() {
		v.reverse = false
		v.seek(0)
	}
}

func (v *viewer) turnAround() { v.reverse, v.paused = !v.reverse, false }

func (v *viewer) changeSpeed(by int) { v.speed = min(max(v.speed+by, slowest), fastest) }

// jump goes to the next mark, or the one before, or else to that end. It gives the mark's label.
func (v *viewer) jump(forward bool) string {
	i, end := firstAfter(v.marks, v.target), max(v.reached(), v.target)
	if !forward {
		// While playing, the mark that has just gone by is not the one meant.
		grace := 1
		if !v.paused && !v.reverse {
			grace = int(30 * v.rate())
		}
		i, end = firstAfter(v.marks, v.target-grace)-1, 0
	}
	switch {
	case i == len(v.marks) && v.open && !v.done:
		v.searching = true
	case i < 0 || i == len(v.marks):
		v.goTo(end)
	default:
		v.goTo(v.marks[i].tick)
		return v.marks[i].label
	}
	return ""
}
