package studio

import (
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"stagerun/app/recording"
	"stagerun/sim"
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
}

// attempt is one run that is being played and recorded.
type attempt struct {
	plan
	run *stage.Run
	err error
	// recording is nil once it has ended, and file is where it was kept.
	recording *recording.Recording
	file      string
	// live counts the ticks since the plan's, and touched is true if a key was held in one.
	live    int
	touched bool
	// sections is the events and phases that are on, and latest the last to have started.
	sections []string
	latest   string
	// practiced is true once the event or phase that the run began at has ended.
	practiced bool
	timing    sim.Timing
}

// begin makes a plan's run at tick 0. There is no attempt if it cannot be started or recorded.
func begin(p plan) (*attempt, error) {
	run, err := p.Start(p.options)
	if err != nil {
		return nil, err
	}
	a := &attempt{plan: p, run: run}
	a.inputs, run.OnMark = slices.Clip(a.inputs), a.note
	if a.recording, err = record(run, p.Title()); err != nil {
		return nil, err
	}
	return a, nil
}

func (a *attempt) note(m stage.Mark) {
	switch m.Kind {
	case stage.EventStarted, stage.PhaseStarted:
		a.sections, a.latest = append(a.sections, m.Name), m.Name
	case stage.EventEnded, stage.PhaseEnded:
		if i := slices.Index(a.sections, m.Name); i >= 0 {
			a.sections = slices.Delete(a.sections, i, i+1)
		}
		a.practiced = a.practiced || strings.EqualFold(m.Name, strings.TrimSpace(a.options.From))
	}
}

// section is the newest event or phase that is on, or else the last that was.
func (a *attempt) section() string {
	if len(a.sections) == 0 {
		return a.latest
	}
	return a.sections[len(a.sections)-1]
}

// advance steps with the inputs, and with no key after their end.
func (a *attempt) advance() {
	if a.run.Tick() == len(a.inputs) {
		a.inputs = append(a.inputs, 0)
	}
	a.err = a.run.Step(a.inputs[a.run.Tick()])
}

func (a *attempt) play(keys stage.Keys) {
	if keys != 0 && !a.touched {
		a.touched, a.inputs = true, slices.Clone(a.inputs[:a.run.Tick()])
	}
	if a.touched {
		a.inputs = append(a.inputs, keys)
	}
	if a.advance(); a.err == nil {
		a.live++
	}
}

// here is the plan that comes back to this tick, or through the step that failed.
// If other files ended the run before it got back to its tick, that tick is still the one meant.
func (a *attempt) here() plan {
	p := a.plan
	if p.tick = max(p.tick, a.run.Tick()); a.err != nil {
		p.tick = max(p.tick, a.run.Tick()+1)
	}
	return p
}

func (a *attempt) discard() {
	// Nobody played it, so nothing is lost if it cannot be finished.
	path, _ := a.recording.Salvage()
	_, a.recording = os.Remove(path), nil
}

// rerun is an attempt on its way to its plan's tick, on a goroutine of its own.
type rerun struct {
	plan
	reached   atomic.Int64
	abandoned atomic.Bool
	// Once done is closed there is an attempt, or an error, or both if a script failed.
	done    chan struct{}
	attempt *attempt
	err     error
}

func startRerun(p plan) *rerun {
	r := &rerun{plan: p, done: make(chan struct{})}
	go func() {
		defer close(r.done)
		r.err = guarded(r.catchUp)
	}()
	return r
}

func (r *rerun) catchUp() (err error) {
	if r.attempt, err = begin(r.plan); err != nil {
		return err
	}
	a := r.attempt
	for a.run.Tick() < r.tick && !a.run.Done() && !r.abandoned.Load() {
		a.advance()
		r.reached.Store(int64(a.run.Tick()))
	}
	return a.err
}

func (r *rerun) finished() bool {
	select {
	case <-r.done:
		return true
	default:
		return false
	}
}

// abandon waits for the step under way, and leaves no file.
func (r *rerun) abandon() {
	r.abandoned.Store(true)
	if <-r.done; r.attempt != nil {
		r.attempt.discard()
	}
}

func (r *rerun) progress() float32 { return float32(r.reached.Load()) / float32(max(r.tick, 1)) }
