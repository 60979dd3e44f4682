package studio

import (
	"math"
	"slices"
	"time"
)

// The speeds are powers of two.
const slowest, fastest = -3, 4

// overviewTime is the most that a frame spends on ticks that nobody is waiting for.
const overviewTime = 8 * time.Millisecond

// viewer is a replay being watched, or two runs in step.
type viewer struct {
	tracks []*track
	// track is the one that the bar, the sound, the inspector and a take-over are about.
	*track
	// target is the tick wanted. A track that ends before it stays at its last.
	target int
	pace   pace

	speed                      int
	paused, reverse, scrubbing bool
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
	return !slices.ContainsFunc(v.tracks, func(t *track) bool { return !t.cursor.Arrived() })
}

func (v *viewer) update(elapsed time.Duration) {
	if v.seekBy(0); !v.paused && !v.scrubbing && v.arrived() {
		ticks := v.pace.due(elapsed, math.Ldexp(1, v.speed))
		if v.reverse {
			ticks = -ticks
		}
		v.seekBy(ticks)
		v.paused = v.atEnd()
		v.playedOut = v.paused
	}
	v.playedOut = v.playedOut && v.target == v.length()
	deadline := stepDeadline(elapsed)
	for _, t := range v.tracks {
		if t.cursor.Target > t.reached() {
			t.extend(deadline)
			v.seekBy(0)
		}
		t.cursor.Move(deadline)
	}
	if v.selection != nil && v.arrived() {
		v.selection.follow(v.track, deadline)
	}
	// The rest of the replay gets part of what time is left, and leaves the frame enough for drawing.
	for _, t := range v.tracks {
		t.extend(time.Now().Add(min(time.Until(deadline), overviewTime/time.Duration(len(v.tracks)))))
	}
}

func (v *viewer) seek(tick int) {
	v.target = min(max(tick, 0), v.length())
	for _, t := range v.tracks {
		t.cursor.Target = min(v.target, t.lastTick())
	}
}

func (v *viewer) seekBy(ticks int) { v.seek(v.target + ticks) }

func (v *viewer) stepBy(ticks int) {
	v.paused = true
	v.seekBy(ticks)
}

// atEnd reports whether there is nothing more to play in this direction.
func (v *viewer) atEnd() bool {
	return v.reverse && v.target == 0 || !v.reverse && v.target == v.length()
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
			grace = int(math.Ldexp(30, v.speed))
		}
		i, end = firstAfter(v.marks, v.target-grace)-1, 0
	}
	if i < 0 || i == len(v.marks) {
		v.seek(end)
		return ""
	}
	v.seek(v.marks[i].tick)
	return v.marks[i].label
}

// section names the event or phase that started last.
func (v *viewer) section(tick int) string {
	if i := firstAfter(v.sections, tick); i > 0 {
		return v.sections[i-1].label
	}
	return ""
}
