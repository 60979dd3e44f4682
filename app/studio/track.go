package studio

import (
	"cmp"
	"errors"
	"io"
	"time"

	"stagerun/app/picture"
	"stagerun/app/seek"
	"stagerun/replay/input"
	"stagerun/stage"
)

// track is one run that is shown: a replay, or an attempt.
type track struct {
	*version
	overview
	options stage.Options
	cursor  *seek.Cursor
	graph   graph
	// withCalls is a run that keeps call stacks. That slows some scripts, so only the inspector starts and steps it.
	withCalls *stage.Run
}

func newTrack(subject *picture.Subject, log io.Writer) (*track, error) {
	loaded, err := withAnySound(subject.Stage, log)
	if err != nil {
		return nil, err
	}
	history, err := seek.New(loaded.Stage, subject.Options, subject.Inputs)
	if err != nil && subject.Replay != nil {
		// This says which replay has options that do not fit its stage.
		_, err = subject.Replay.Start()
	}
	if err != nil {
		return nil, err
	}
	return &track{version: loaded, options: subject.Options, cursor: history.Cursor(), overview: overview{replay: subject.Replay, history: history}}, nil
}

// lastTick is that of the inputs, until the run is known to end sooner.
func (t *track) lastTick() int {
	switch {
	case t.done:
		return t.reached()
	case t.open:
		return input.MaxTicks
	}
	return len(t.history.Keys())
}

// furthest is the last tick that has been reached, or that has keys.
func (t *track) furthest() int { return min(max(t.reached(), len(t.history.Keys())), t.lastTick()) }

// fault is why the run does not hold to the end of its inputs.
func (t *track) fault() error {
	if t.replay == nil {
		return t.failure
	}
	return cmp.Or(t.failure, t.replay.Damage())
}

// ending is the fault, or the script's error that ended the recording, or nil.
func (t *track) ending() error {
	if t.fault() == nil && t.replay != nil {
		if end := t.replay.Info().End; end != nil && end.Error != "" {
			return errors.New(end.Error)
		}
	}
	return t.fault()
}

// callsOf works until a deadline on the call stack of a bullet that is alive at a tick.
func (t *track) callsOf(id uint32, tick int, deadline time.Time) (calls stage.Calls, found bool) {
	if t.withCalls == nil || t.withCalls.Tick() > tick {
		// The history began in the same way and has made these steps, so neither can fail.
		t.withCalls, _ = t.Start(t.options)
		t.withCalls.SetPrint(nil)
		t.withCalls.KeepCalls()
	}
	run := t.withCalls
	for late := false; run.Tick() < tick; late = time.Now().After(deadline) {
		if late {
			return nil, false
		}
		_ = run.Step(input.At(t.history.Keys(), run.Tick()))
	}
	bullet, _ := run.Inspect(id)
	return run.Calls(bullet.Origin), true
}
