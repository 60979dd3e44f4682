package studio

import (
	"cmp"
	"fmt"
	"io"
	"sync"
	"time"

	"stagerun/internal/diag"
	"stagerun/sim"
	"stagerun/stage"
)

const (
	rewindTicks = 3 * sim.TicksPerSecond
	// loopRest is how long a loop goes on after its event or phase, whose bullets are still flying.
	loopRest = 1500 * time.Millisecond
)

// motion is whether a game's clock runs.
type motion uint8

const (
	running motion = iota
	paused
	// poised waits for the player's first key.
	poised
)

// game is a stage being played, one attempt after another.
type game struct {
	// opening is the plan of a retry, but for its version.
	opening plan
	// current is nil until the first attempt has caught up. While there is a next, it stands still.
	current *attempt
	next    *rerun
	// leaving is the reruns that were overtaken by others.
	leaving sync.WaitGroup
	// previous is the version to go back to if this one fails.
	previous *version
	// setback is why the game is not what was asked for, such as an error in a file that was saved.
	setback error
	// onDisk is true if the stage's files are the user's own, and excerpt is the lines of the latest error in them.
	onDisk  bool
	excerpt []sourceLine

	motion motion
	pace   pace
	stick  stick
	// loop names the event or phase that repeats, and rested is the time since it ended.
	loop   string
	rested time.Duration
	// loopPower, if set, is the power that the player had when the loop was turned on.
	loopPower *int

	shelf *shelf
	// say shows some news, and log is the terminal.
	say func(news string)
	log io.Writer
}

// aim is the plan of where the game is, or is about to be.
func (g *game) aim() plan {
	switch {
	case g.next != nil && g.next.cause != reverted:
		return g.next.plan
	case g.current != nil:
		return g.current.here()
	}
	return g.opening
}

func (g *game) rerun(p plan) {
	g.dropNext()
	g.next = startRerun(p)
}

func (g *game) dropNext() {
	if g.next != nil {
		g.leaving.Go(g.next.abandon)
		g.next = nil
	}
}

// retry starts again from the beginning, or from that of the loop.
func (g *game) retry(why cause) {
	p := g.opening
	if p.version, p.cause = g.aim().version, why; g.loop != "" {
		// The keys that led up to a starting tick mean nothing in a loop.
		if p.tick > 0 {
			p.inputs = nil
		}
		p.options.From, p.tick = g.loop, 0
		p.options.Power = cmp.Or(g.loopPower, p.options.Power)
	}
	if g.motion = running; p.tick > 0 {
		g.motion = poised
	}
	g.rerun(p)
}

func (g *game) rewind() {
	p := g.aim()
	if g.next == nil && g.current != nil {
		p.tick = g.current.run.Tick()
	}
	g.resume(p, max(p.tick-rewindTicks, 0))
}

// resume hands the player a plan's run at a tick.
func (g *game) resume(p plan, tick int) {
	p.tick, p.inputs, p.cause = tick, p.inputs[:min(tick, len(p.inputs))], resumed
	g.motion = poised
	g.rerun(p)
}

func (g *game) toggleLoop() {
	switch {
	case g.loop != "":
		g.loop = ""
		g.say("Loop off")
	case g.current != nil && g.current.section() != "":
		g.loop, g.loopPower = g.current.section(), new(g.current.run.World().Player.Power)
		g.retry(looped)
	}
}

func (g *game) togglePause() {
	if g.motion == running {
		g.motion = paused
	} else {
		g.motion = running
	}
}

// blur pauses for a player who has left the window, but not for an author who is only watching.
func (g *game) blur() {
	if g.motion == running && g.loop == "" && g.current != nil && g.current.touched {
		g.motion = paused
	}
}

func (g *game) press(key stage.Keys) {
	if g.motion == poised && g.next == nil {
		g.motion = running
	}
	g.stick.press(key)
}

func (g *game) reload(saved *version, err error) {
	if err != nil {
		g.setBack(err)
		return
	}
	p := g.aim()
	p.version, p.cause = saved, reloaded
	g.rerun(p)
}

func (g *game) setBack(err error) {
	g.setback = err
	g.report(err)
}

func (g *game) report(err error) {
	if fmt.Fprintln(g.log, diag.PlainLines(err.Error())); g.onDisk {
		g.excerpt = excerptOf(err)
	}
}

// problem is the error to show, or nil.
func (g *game) problem() error {
	if g.setback == nil && g.current != nil {
		return g.current.err
	}
	return g.setback
}

func (g *game) over() bool { return g.current != nil && g.current.run.Done() }

func (g *game) update(elapsed time.Duration) {
	if r := g.next; r != nil && r.finished() {
		g.next, elapsed = nil, 0
		g.arrive(r)
	}
	a := g.current
	if a == nil || g.next != nil || g.motion != running {
		g.stick.rest()
		return
	}
	// Scripts that are slower than the clock slow the game down, as their ticks can be neither skipped nor made up.
	deadline := slice(elapsed)
	for ticks := g.pace.due(elapsed, 1); ticks > 0 && !a.run.Done(); ticks-- {
		if a.play(g.stick.next()); a.run.Done() {
			g.conclude(a)
		} else if time.Now().After(deadline) {
			break
		}
	}
	if g.loop != "" && a.err == nil && (a.practiced || a.run.Done()) {
		if g.rested += elapsed; g.rested >= loopRest {
			g.retry(looped)
		}
	}
}

// arrive makes a finished rerun the current attempt, unless it failed and there is a better one.
func (g *game) arrive(r *rerun) {
	old := g.current
	if r.err != nil && r.cause != reverted {
		g.setBack(r.err)
	}
	if r.attempt == nil {
		g.loop = ""
		return
	}
	if r.err != nil && old != nil {
		r.attempt.discard()
		return
	}
	if old != nil {
		g.shelf.put(old, old.touched)
	}
	if old != nil && old.version != r.version && r.cause != reverted {
		if g.setback = nil; old.err == nil {
			g.previous = old.version
		}
		if g.motion == paused {
			g.motion = poised
		}
		g.say("Reloaded")
		fmt.Fprintf(g.log, "reloaded at tick %d\n", r.attempt.run.Tick())
	}
	g.current, g.rested = r.attempt, 0
	g.current.run.World().Timing = &g.current.timing
}

// conclude follows the step that ended an attempt.
func (g *game) conclude(a *attempt) {
	if a.touched || a.cause == begun && g.loop == "" {
		g.shelf.put(a, true)
	}
	if a.err == nil {
		return
	}
	g.setback = nil
	g.report(a.err)
	if g.previous != nil {
		p := a.here()
		p.version, p.cause = g.previous, reverted
		if g.previous, g.setback = nil, a.err; a.touched {
			g.motion = poised
		}
		g.rerun(p)
	}
}

// close leaves a whole recording of the current attempt, if it has anything that the others lack.
func (g *game) close() {
	g.dropNext()
	if a := g.current; a != nil {
		g.shelf.put(a, a.touched || a.live > 0 && a.cause <= resumed || a.cause != resumed && len(g.shelf.paths) == 0)
	}
	g.leaving.Wait()
}
