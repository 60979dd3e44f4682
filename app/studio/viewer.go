package studio

import (
	"cmp"
	"errors"
	"math"
	"time"

	"stagerun/stage"
)

// The speeds are powers of two.
const slowest, fastest = -3, 4

// viewer is a replay being watched.
type viewer struct {
	*version
	replay  *stage.Replay
	indexer *indexer
	// survey is the indexer's, as of this frame.
	*survey
	head playhead
	pace pace

	speed                      int
	paused, reverse, scrubbing bool
	probe                      *probe
	graph                      graph
}

func newViewer(replay *stage.Replay, b budget) (*viewer, error) {
	loaded, err := newVersion(replay.Stage())
	if err != nil {
		return nil, err
	}
	run, err := loaded.Start(replay.Options())
	if err != nil {
		// This says which replay has options that do not fit its stage.
		_, err = replay.Start()
		return nil, err
	}
	v := &viewer{version: loaded, replay: replay}
	v.head.world = run.World().Clone()
	v.indexer = startIndexer(replay, loaded.Stage, run, b)
	v.head.reel, v.survey = reel{v.indexer.index, replay.Inputs()}, v.indexer.survey.Load()
	return v, nil
}

// length is the last tick.
func (v *viewer) length() int {
	if v.done {
		return v.reached()
	}
	return len(v.replay.Inputs())
}

func (v *viewer) update(elapsed time.Duration) {
	v.survey = v.indexer.survey.Load()
	if v.seekBy(0); !v.paused && !v.scrubbing && v.head.arrived() {
		ticks := v.pace.due(elapsed, math.Ldexp(1, v.speed))
		if v.reverse {
			ticks = -ticks
		}
		v.seekBy(ticks)
		v.paused = v.atEnd()
	}
	deadline := slice(elapsed)
	v.head.pursue(deadline)
	if v.probe != nil && v.head.arrived() {
		v.probe.follow(v.head.reel, v.head.world, deadline)
	}
}

func (v *viewer) seek(tick int)    { v.head.target = min(max(tick, 0), v.length()) }
func (v *viewer) seekBy(ticks int) { v.seek(v.head.target + ticks) }

func (v *viewer) stepBy(ticks int) {
	v.paused = true
	v.seekBy(ticks)
}

// atEnd reports whether there is nothing more to play in this direction.
func (v *viewer) atEnd() bool {
	return v.reverse && v.head.target == 0 || !v.reverse && v.head.target == v.length()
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
	i, end := firstAfter(v.marks, v.head.target), v.reached()
	if !forward {
		// While playing, the mark that has just gone by is not the one meant.
		grace := 1
		if !v.paused && !v.reverse {
			grace = int(math.Ldexp(30, v.speed))
		}
		i, end = firstAfter(v.marks, v.head.target-grace)-1, 0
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

// progress is how much of the way to the target has been covered.
func (v *viewer) progress() float32 {
	tick := int(v.indexer.restored.Load())
	switch {
	case v.head.target > v.reached():
		tick = v.reached()
	case v.head.scout != nil:
		tick = v.head.scout.Tick
	case v.head.leads(v.head.world.Tick, v.head.target):
		tick = v.head.world.Tick
	}
	return min(float32(tick)/float32(max(v.head.target, 1)), 1)
}

// fault is why the replay does not hold to the end of its recording.
func (v *viewer) fault() error { return cmp.Or(v.failure, v.replay.Damage()) }

// ending is the fault, or the script's error that ended the recording, or nil.
func (v *viewer) ending() error {
	if end := v.replay.File().End; v.fault() == nil && end != nil && end.Error != "" {
		return errors.New(end.Error)
	}
	return v.fault()
}
