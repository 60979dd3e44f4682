package studio

import (
	"slices"
	"strings"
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

// overview is what is known of a run so far, from playing it through once.
type overview struct {
	// replay is nil for a run that was never recorded.
	replay  *stage.Replay
	history *seek.History
	// open is true for a run that goes on after its keys.
	open bool
	// marksRead counts those of the history's marks that have been read.
	marks     []mark
	marksRead int
	// sections has, for each start and end of an event or phase, the newest that is on, or else the last that was.
	sections []mark
	on       []string
	// practiced is the tick at which the event or phase that the run began at ended, or 0.
	practiced int
	// desync is a tick, or 0.
	desync int
	// difference is to be marked once its tick is reached.
	difference mark
	done       bool
	// failure is what stopped the run before the inputs ended.
	failure error
}

func (o *overview) reached() int { return o.history.Tick() }

// extend plays on to a tick or the end. It is false if the deadline came first, after at least one step.
func (o *overview) extend(tick int, deadline time.Time) bool {
	o.read()
	for late := false; !o.done && o.reached() < tick; late = time.Now().After(deadline) {
		if late {
			return false
		}
		o.history.Step()
		o.read()
	}
	return true
}

// read takes in what the history has come to.
func (o *overview) read() {
	run := o.history.Run()
	for _, m := range o.history.Marks()[o.marksRead:] {
		o.addMark(m)
		o.marksRead++
	}
	if run.Tick() == o.difference.tick && o.difference.kind != "" {
		o.marks, o.difference = append(o.marks, o.difference), mark{}
	}
	if o.desync == 0 && o.replay != nil && run.Tick() > 0 && o.history.Err() == nil && !o.replay.Matches(run) {
		o.desync, o.marks = run.Tick(), append(o.marks, mark{run.Tick(), desyncMark, "desync"})
	}
	switch {
	case o.history.Err() != nil || !o.open && run.Tick() == len(o.history.Keys()) || run.Done() && o.replay == nil:
		o.done, o.failure = true, o.history.Err()
	case run.Done():
		o.done, o.failure = true, diag.Errorf(o.replay.Info().Entry, 0, "the recording goes on, but the run ends at tick %d", run.Tick())
	}
}

func (o *overview) addMark(m stage.Mark) {
	added := mark{m.Tick, m.Kind, m.Name}
	switch o.on = onAfter(o.on, m); m.Kind {
	case stage.EventEnded, stage.PhaseEnded:
		o.endSection(m)
		return
	case stage.EventStarted, stage.PhaseStarted:
		o.sections = append(o.sections, added)
	case stage.PlayerHit:
		if o.history.Run().Options().Idle.Has(m.Tick - 1) {
			return
		}
		added.label = "hit " + m.Source.Describe()
	case stage.BombDropped:
		added.label = "bomb"
	}
	if last := len(o.marks) - 1; last < 0 || o.marks[last].tick != m.Tick || o.marks[last].kind != m.Kind {
		o.marks = append(o.marks, added)
	}
}

// onAfter brings a list of the events and phases that are on, oldest first, past a mark.
func onAfter(on []string, m stage.Mark) []string {
	switch m.Kind {
	case stage.EventStarted, stage.PhaseStarted:
		return append(on, m.Name)
	case stage.EventEnded, stage.PhaseEnded:
		if i := slices.Index(on, m.Name); i >= 0 {
			return slices.Delete(on, i, i+1)
		}
	}
	return on
}

func (o *overview) endSection(m stage.Mark) {
	if len(o.on) > 0 {
		o.sections = append(o.sections, mark{m.Tick, m.Kind, o.on[len(o.on)-1]})
	}
	if o.practiced == 0 && strings.EqualFold(m.Name, strings.TrimSpace(o.history.Run().Options().From)) {
		o.practiced = m.Tick
	}
}

// section names the newest event or phase that is on at a tick, or else the last that was.
func (o *overview) section(tick int) string {
	if i := firstAfter(o.sections, tick); i > 0 {
		return o.sections[i-1].label
	}
	return ""
}

// firstAfter is the number of the first mark after a tick.
func firstAfter(marks []mark, tick int) int {
	i, _ := slices.BinarySearchFunc(marks, tick+1, func(m mark, tick int) int { return m.tick - tick })
	return i
}
