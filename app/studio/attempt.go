package studio

import (
	"os"
	"slices"
	"strings"

	"stagerun/app/recording"
	"stagerun/app/seek"
	"stagerun/stage"
)

// cause is why an attempt was made.
type cause uint8

const (
	// begun is the first attempt or a retry, and resumed a rewind or a take-over.
	begun cause = iota
	resumed
	looped
	reloaded
	// reverted is a return to the version before one that failed.
	reverted
)

// plan is where an attempt starts: at a tick, reached with some inputs. Those after it play on until a key is pressed.
type plan struct {
	*version
	options stage.Options
	inputs  []stage.Keys
	tick    int
	cause   cause
	// history is an earlier run, which the attempt branches from. In an attempt's plan it is its own.
	history *seek.History
}

// attempt is one run. It catches up with its plan's tick, and is then played and recorded.
type attempt struct {
	plan
	run    *stage.Run
	timing *stage.Timing
	// recording is nil before it starts and once it has ended, and file is where it was kept.
	recording *recording.Recording
	file      string
	// touched is true if a key has been held since the plan's tick.
	touched bool
	// sections is the events and phases that are on, and latest the last to have started.
	sections  []string
	latest    string
	marksRead int
	// practiced is true once the event or phase that the run began at has ended.
	practiced bool
}

func newAttempt(p plan) (a *attempt, err error) {
	if p.history, err = p.history.Branch(p.Stage, p.options, p.inputs, p.tick); err != nil {
		return nil, err
	}
	run := p.history.Run()
	return &attempt{plan: p, run: run, timing: run.MeasureSteps()}, nil
}

func (a *attempt) err() error { return a.history.Err() }

func (a *attempt) readMarks() {
	for _, m := range a.history.Marks()[a.marksRead:] {
		switch m.Kind {
		case stage.EventStarted, stage.PhaseStarted:
			a.sections, a.latest = append(a.sections, m.Name), m.Name
		case stage.EventEnded, stage.PhaseEnded:
			if i := slices.Index(a.sections, m.Name); i >= 0 {
				a.sections = slices.Delete(a.sections, i, i+1)
			}
			a.practiced = a.practiced || strings.EqualFold(m.Name, strings.TrimSpace(a.options.From))
		}
		a.marksRead++
	}
}

// section is the newest event or phase that is on, or else the last that was.
func (a *attempt) section() string {
	if len(a.sections) == 0 {
		return a.latest
	}
	return a.sections[len(a.sections)-1]
}

func (a *attempt) play(keys stage.Keys) {
	if a.touched = a.touched || keys != 0; a.touched {
		a.history.Play(keys)
	} else {
		a.history.Step()
	}
	a.readMarks()
}

// here is the plan that comes back to this tick, or through the step that failed.
// If other files ended the run before it got back to its tick, that tick is still the one meant.
func (a *attempt) here() plan {
	p := a.plan
	if p.inputs, p.tick = a.history.Keys(), max(p.tick, a.run.Tick()); a.err() != nil {
		p.tick = max(p.tick, a.run.Tick()+1)
	}
	return p
}

func (a *attempt) discard() {
	// Nobody played it, so nothing is lost if it cannot be finished.
	path, _ := a.recording.Salvage()
	_, a.recording = os.Remove(path), nil
}

// progress is the share of the way to the plan's tick that has been covered.
func (a *attempt) progress() float32 { return float32(a.run.Tick()) / float32(max(a.tick, 1)) }
