package studio

import (
	"cmp"
	"errors"
	"math"
	"time"

	"stagerun/app/seek"
	"stagerun/stage"
)

// The speeds are powers of two.
const slowest, fastest = -3, 4

// overviewTime is the most that a frame spends on ticks that nobody is waiting for.
const overviewTime = 8 * time.Millisecond

// viewer is a replay being watched.
type viewer struct {
	*version
	overview
	cursor *seek.Cursor
	pace   pace

	speed                      int
	paused, reverse, scrubbing bool
	// playedOut is true if the end was reached by playing, and not by a seek.
	playedOut bool
	selection *selection
	graph     graph
}

func newViewer(replay *stage.Replay) (*viewer, error) {
	loaded, err := newVersion(replay.Stage())
	if err != nil {
		return nil, err
	}
	history, err := seek.New(loaded.Stage, replay.Options(), replay.Inputs())
	if err != nil {
		// This says which replay has options that do not fit its stage.
		_, err = replay.Start()
		return nil, err
	}
	return &viewer{version: loaded, overview: overview{replay: replay, history: history, bullets: []int32{0}}, cursor: history.Cursor()}, nil
}

// length is the last tick.
func (v *viewer) length() int {
	if v.done {
		return v.reached()
	}
	return len(v.replay.Inputs())
}

func (v *viewer) update(elapsed time.Duration) {
	if v.seekBy(0); !v.paused && !v.scrubbing && v.cursor.Arrived() {
		ticks := v.pace.due(elapsed, math.Ldexp(1, v.speed))
		if v.reverse {
			ticks = -ticks
		}
		v.seekBy(ticks)
		v.paused = v.atEnd()
		v.playedOut = v.paused
	}
	v.playedOut = v.playedOut && v.cursor.Target == v.length()
	deadline := stepDeadline(elapsed)
	if v.cursor.Target > v.reached() {
		v.extend(deadline)
		v.seekBy(0)
	}
	v.cursor.Move(deadline)
	if v.selection != nil && v.cursor.Arrived() {
		v.selection.follow(v.history, v.cursor.Run(), v.length(), deadline)
	}
	// The rest of the replay gets part of what time is left, and leaves the frame enough for drawing.
	v.extend(time.Now().Add(min(time.Until(deadline), overviewTime)))
}

func (v *viewer) seek(tick int)    { v.cursor.Target = min(max(tick, 0), v.length()) }
func (v *viewer) seekBy(ticks int) { v.seek(v.cursor.Target + ticks) }

func (v *viewer) stepBy(ticks int) {
	v.paused = true
	v.seekBy(ticks)
}

// atEnd reports whether there is nothing more to play in this direction.
func (v *viewer) atEnd() bool {
	return v.reverse && v.cursor.Target == 0 || !v.reverse && v.cursor.Target == v.length()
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
	i, end := firstAfter(v.marks, v.cursor.Target), v.reached()
	if !forward {
		// While playing, the mark that has just gone by is not the one meant.
		grace := 1
		if !v.paused && !v.reverse {
			grace = int(math.Ldexp(30, v.speed))
		}
		i, end = firstAfter(v.marks, v.cursor.Target-grace)-1, 0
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

// fault is why the replay does not hold to the end of its recording.
func (v *viewer) fault() error { return cmp.Or(v.failure, v.replay.Damage()) }

// ending is the fault, or the script's error that ended the recording, or nil.
func (v *viewer) ending() error {
	if end := v.replay.Info().End; v.fault() == nil && end != nil && end.Error != "" {
		return errors.New(end.Error)
	}
	return v.fault()
}
