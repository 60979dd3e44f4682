package studio

import (
	"slices"
	"time"

	"stagerun/app/seek"
	"stagerun/internal/diag"
	"stagerun/stage"
)

const (
	// desyncMark is the first tick whose hash is not the recorded one.
	desyncMark stage.MarkKind = "desync"
	// differenceMark is the first tick at which two runs differ.
	differenceMark stage.MarkKind = "difference"
)

// mark is a place on the scrub bar.
type mark struct {
	tick  int
	kind  stage.MarkKind
	label string
}

// overview is what is known of a replay so far, from playing it through once.
type overview struct {
	// replay is nil for a run that was never recorded.
	replay  *stage.Replay
	history *seek.History
	// bullets is the count at each tick that has been reached.
	bullets []int32
	// sections is the starts of events and phases among the marks, and marksRead counts the history's.
	marks, sections []mark
	marksRead       int
	// desync is a tick, or 0.
	desync int
	// difference is to be marked once its tick is reached.
	difference mark
	done       bool
	// failure is what stopped the run before the inputs ended.
	failure error
}

func (o *overview) reached() int { return o.history.Tick() }

// extend plays more of the replay, until a deadline.
func (o *overview) extend(deadline time.Time) {
	run := o.history.Run()
	for late := false; !o.done && !late; late = time.Now().After(deadline) {
		switch {
		case o.history.Err() != nil || run.Tick() == len(o.history.Keys()) || run.Done() && o.replay == nil:
			o.done, o.failure = true, o.history.Err()
		case run.Done():
			o.done, o.failure = true, diag.Errorf(o.replay.Info().Entry, 0, "the recording goes on, but the run ends at tick %d", run.Tick())
		default:
			o.step(run)
		}
	}
}

func (o *overview) step(run *stage.Run) {
	o.history.Step()
	for _, m := range o.history.Marks()[o.marksRead:] {
		o.addMark(m)
		o.marksRead++
	}
	if run.Tick() == o.difference.tick && o.difference.kind != "" {
		o.marks = append(o.marks, o.difference)
	}
	if o.history.Err() != nil {
		return
	}
	census := run.Census()
	o.bullets = append(o.bullets, int32(census.Bullets+census.Lasers))
	if o.desync == 0 && o.replay != nil && !o.replay.Matches(run) {
		o.desync, o.marks = run.Tick(), append(o.marks, mark{run.Tick(), desyncMark, "desync"})
	}
}

func (o *overview) addMark(m stage.Mark) {
	if last := len(o.marks) - 1; last >= 0 && o.marks[last].tick == m.Tick && o.marks[last].kind == m.Kind {
		return
	}
	switch added := (mark{m.Tick, m.Kind, m.Name}); m.Kind {
	case stage.EventStarted, stage.PhaseStarted:
		o.marks, o.sections = append(o.marks, added), append(o.sections, added)
	case stage.PlayerHit:
		o.marks = append(o.marks, mark{m.Tick, m.Kind, "hit " + m.Source.Describe()})
	case stage.BombDropped:
		o.marks = append(o.marks, mark{m.Tick, m.Kind, "bomb"})
	}
}

// firstAfter is the number of the first mark after a tick.
func firstAfter(marks []mark, tick int) int {
	i, _ := slices.BinarySearchFunc(marks, tick+1, func(m mark, tick int) int { return m.tick - tick })
	return i
}
