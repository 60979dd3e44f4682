package studio

import (
	"os"
	"slices"

	"stagerun/app/recording"
	"stagerun/app/seek"
	"stagerun/stage"
)

// cause is why an attempt was made.
type cause uint8

const (
	// begun is the first attempt or a retry, and resumed a rewind, a take-over or a saved state.
	begun cause = iota
	resumed
	// branched is the keys changing hands in the run that is shown.
	branched
	looped
	reloaded
	// reverted is a return to the version before one that failed.
	reverted
)

// plan is where an attempt starts: at a tick, reached with some inputs.
type plan struct {
	version *version
	options stage.Options
	inputs  []stage.Keys
	tick    int
	cause   cause
	// live is true if a person holds the keys from the tick on. Otherwise the inputs play on, and after them nobody does.
	live bool
}

// takenOverAt is the plan for a person who takes the keys of a track at a tick.
func takenOverAt(t *track, tick int, why cause) plan {
	p := plan{version: t.version, options: t.options, tick: tick, cause: why, live: true}
	keys := t.history.Keys()
	p.inputs, p.options.Idle = slices.Clone(keys[:min(tick, len(keys))]), t.options.Idle.Before(tick)
	return p
}

// attempt is one run of a game.
type attempt struct {
	*track
	// start is the tick of its plan.
	start  int
	cause  cause
	live   bool
	timing *stage.Timing
	// played is true if it has keys that a person held, and that no kept recording has.
	played bool
	// finished is true once its end has been dealt with, and kept once its recording has been put away.
	finished, kept bool
	// recording is nil before it starts and once it has ended, and file is where it was kept.
	recording *recording.Recording
	file      string
}

// newAttempt starts from the last copy that serves in an earlier history, if there is one.
func newAttempt(p plan, earlier *seek.History) (a *attempt, err error) {
	var history *seek.History
	if earlier == nil {
		history, err = seek.New(p.version.Stage, p.options, p.inputs)
	} else {
		history, err = earlier.Branch(p.version.Stage, p.options, p.inputs, p.tick)
	}
	if err != nil {
		return nil, err
	}
	t := &track{version: p.version, options: p.options, cursor: history.Cursor(), overview: overview{history: history, open: true}}
	t.cursor.Shares = true
	return &attempt{track: t, start: p.tick, cause: p.cause, live: p.live, timing: history.Run().MeasureSteps()}, nil
}

func (a *attempt) err() error { return a.history.Err() }

func (a *attempt) play(keys stage.Keys) {
	a.played = a.played || keys != 0
	a.history.Play(keys)
	a.read()
}

// at is the plan that comes back to a tick, or through the step that failed there.
// If other files ended the run before it got back to its start, that tick is still the one meant.
func (a *attempt) at(tick int) plan {
	if a.done && tick >= a.reached() {
		if tick = max(tick, a.start); a.err() != nil {
			tick = max(tick, a.reached()+1)
		}
	}
	return plan{version: a.version, options: a.options, inputs: a.history.Keys(), tick: tick}
}

func (a *attempt) discard() {
	if a.recording != nil {
		// It is not wanted, so nothing is lost if it cannot be finished.
		path, _ := a.recording.Salvage()
		_, a.recording = os.Remove(path), nil
	}
}

// progress is the share of the way to the start that has been covered.
func (a *attempt) progress() float32 { return float32(a.reached()) / float32(max(a.start, 1)) }
