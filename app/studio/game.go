package studio

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"stagerun/internal/diag"
	"stagerun/stage"
)

const (
	rewindTicks = 3 * stage.TicksPerSecond
	// loopRest is how long a loop goes on after its event or phase, whose bullets are still flying.
	loopRest = 1500 * time.Millisecond
)

// motion is whether a game's clock runs.
type motion uint8

const (
	running motion = iota
	paused
	// awaitingKey waits for the player's first key.
	awaitingKey
)

// game is a stage being played, one attempt after another.
type game struct {
	// opening is the plan of a retry, but for its version.
	opening plan
	// current is nil until the first attempt has caught up. While there is a next, it stands still.
	current *attempt
	next    *attempt
	// previous is the version to go back to if this one fails.
	previous *version
	// reloadErr is why the game is not what was asked for, such as an error in a file that was saved.
	reloadErr error
	// onDisk is true if the stage's files are the user's own, and excerpt is the lines of the latest error in them.
	onDisk  bool
	excerpt []sourceLine

	motion    motion
	pace      pace
	keyBuffer keyBuffer
	// loop names the event or phase that repeats, and rested is the time since it ended.
	loop   string
	rested time.Duration
	// loopPower, if set, is the power that the player had when the loop was turned on.
	loopPower *int

	savedReplays *savedReplays
	// say shows some news, and log is the terminal.
	say func(news string)
	log io.Writer
}

// destination is the plan of where the game is, or is about to be.
func (g *game) destination() plan {
	switch {
	case g.next != nil && g.next.cause != reverted:
		return g.next.plan
	case g.current != nil:
		return g.current.here()
	}
	return g.opening
}

// rerun sets out for a plan, in place of any other that has not been reached.
func (g *game) rerun(p plan) {
	var err error
	if g.next, err = newAttempt(p); err != nil {
		g.loop = ""
		g.fail(err)
	}
}

// retry starts again from the beginning, or from that of the loop.
func (g *game) retry(why cause) {
	p, now := g.opening, g.destination()
	// A take-over branches from its replay again, which leads to the starting tick whatever has been rewound since.
	if p.cause != resumed {
		p.history = now.history
	}
	if p.version, p.cause = now.version, why; g.loop != "" {
		// The keys that led up to a starting tick mean nothing in a loop.
		if p.tick > 0 {
			p.inputs = nil
		}
		p.options.From, p.tick = g.loop, 0
		p.options.Power = cmp.Or(g.loopPower, p.options.Power)
	}
	if g.motion = running; p.tick > 0 {
		g.motion = awaitingKey
	}
	g.rerun(p)
}

func (g *game) rewind() {
	p := g.destination()
	if g.next == nil && g.current != nil {
		p.tick = g.current.run.Tick()
	}
	g.resume(p, max(p.tick-rewindTicks, 0))
}

// resume hands the player a plan's run at a tick.
func (g *game) resume(p plan, tick int) {
	p.tick, p.inputs, p.cause = tick, p.inputs[:min(tick, len(p.inputs))], resumed
	g.motion = awaitingKey
	g.rerun(p)
}

func (g *game) toggleLoop() {
	switch {
	case g.loop != "":
		g.loop = ""
		g.say("Loop off")
	case g.current != nil && g.current.section() != "":
		g.loop, g.loopPower = g.current.section(), new(g.current.run.Player().Power)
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
	if g.motion == awaitingKey && g.next == nil {
		g.motion = running
	}
	g.keyBuffer.press(key)
}

func (g *game) reload(saved *version, err error) {
	if err != nil {
		g.fail(err)
		return
	}
	p := g.destination()
	p.version, p.cause = saved, reloaded
	g.rerun(p)
}

func (g *game) fail(err error) {
	g.reloadErr = err
	g.report(err)
}

func (g *game) report(err error) {
	if fmt.Fprintln(g.log, diag.PlainLines(err.Error())); g.onDisk {
		g.excerpt = excerptOf(err)
	}
}

// problem is the error to show, or nil.
func (g *game) problem() error {
	if g.reloadErr == nil && g.current != nil {
		return g.current.err()
	}
	return g.reloadErr
}

func (g *game) over() bool { return g.current != nil && g.current.run.Done() }

func (g *game) update(elapsed time.Duration) {
	if next := g.next; next != nil && next.history.Extend(next.tick, stepDeadline(elapsed)) {
		g.next, elapsed = nil, 0
		g.arrive(next)
	}
	a := g.current
	if a == nil || g.next != nil || g.motion != running {
		g.keyBuffer.reset()
		return
	}
	// Scripts that are slower than the clock slow the game down, as their ticks can be neither skipped nor made up.
	deadline := stepDeadline(elapsed)
	for ticks := g.pace.due(elapsed, 1); ticks > 0 && !a.run.Done(); ticks-- {
		if a.play(g.keyBuffer.next()); a.run.Done() {
			g.finish(a)
		} else if time.Now().After(deadline) {
			break
		}
	}
	if g.loop != "" && a.err() == nil && (a.practiced || a.run.Done()) {
		if g.rested += elapsed; g.rested >= loopRest {
			g.retry(looped)
		}
	}
}

// arrive makes an attempt that has caught up the current one, unless it failed and there is a better one.
func (g *game) arrive(next *attempt) {
	old, err := g.current, next.err()
	if err != nil && next.cause != reverted {
		g.fail(err)
	}
	if err != nil && old != nil {
		return
	}
	if next.recording, err = record(next.run, next.Title()); err != nil {
		g.loop = ""
		g.fail(err)
		return
	}
	if old != nil {
		g.savedReplays.put(old, old.touched)
	}
	if old != nil && old.version != next.version && next.cause != reverted {
		if g.reloadErr = nil; old.err() == nil {
			g.previous = old.version
		}
		if g.motion == paused {
			g.motion = awaitingKey
		}
		g.say("Reloaded")
		fmt.Fprintf(g.log, "reloaded at tick %d\n", next.run.Tick())
	}
	next.readMarks()
	g.current, g.rested = next, 0
}

// finish follows the step that ended an attempt.
func (g *game) finish(a *attempt) {
	if a.touched || a.cause == begun && g.loop == "" {
		g.savedReplays.put(a, true)
	}
	if a.err() == nil {
		return
	}
	g.reloadErr = nil
	g.report(a.err())
	if g.previous != nil {
		p := a.here()
		p.version, p.cause = g.previous, reverted
		if g.previous, g.reloadErr = nil, a.err(); a.touched {
			g.motion = awaitingKey
		}
		g.rerun(p)
	}
}

// close leaves a whole recording of the current attempt, if it has anything that the others lack.
func (g *game) close() {
	if a := g.current; a != nil {
		playedOn := a.run.Tick() > a.tick && a.cause <= resumed
		onlyOne := a.cause != resumed && len(g.savedReplays.paths) == 0
		g.savedReplays.put(a, a.touched || playedOn || onlyOne)
	}
}
