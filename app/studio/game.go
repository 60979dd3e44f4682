package studio

import (
	"fmt"
	"io"
	"time"

	"stagerun/app/seek"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// shortestKept is the fewest played ticks that get a recording of their own when a branch leaves them behind.
// Without it, a run made step by step would leave a file for every step back.
const shortestKept = stage.TicksPerSecond

// game is a stage being played, one attempt after another. Its viewer shows the current one.
type game struct {
	viewer
	// opening is the plan of a retry, but for its version. A take-over's has the replay's history as its origin.
	opening plan
	origin  *seek.History
	// While there is a next, the current one stands still.
	current, next *attempt
	// previous is the version to go back to if this one fails.
	previous *version
	// reloadErr is why the game is not what was asked for, such as an error in a file that was saved.
	reloadErr error
	// onDisk is true if the stage's files are the user's own, and excerpt is the lines of the latest error in them.
	onDisk  bool
	excerpt []sourceLine
	// unloaded is true until the stage has loaded once. Meanwhile the current attempt is of an empty one.
	unloaded bool
	// mortal is true if hits do harm even while nobody is at the keys.
	mortal bool

	// pause says why the viewer is paused, if it is.
	pause     pauseKind
	keyBuffer keyBuffer
	finger    finger
	// owed is the ticks of the clock that have not been made, and step a single step that is yet to be: -1 or 1.
	owed    int
	step    int
	loop    loop
	states  savedStates
	sliders sliders

	savedReplays *savedReplays
	// say shows some news, and log is the terminal.
	say func(news string)
	log io.Writer
}

// begin makes the first attempt, which the viewer then brings to its tick.
func (g *game) begin() error {
	p := g.retryPlan(g.opening.version, g.opening.cause)
	if g.unloaded = p.version == nil; g.unloaded {
		p = plan{version: emptyVersion()}
	} else {
		g.sliders.take(p.version)
	}
	first, err := newAttempt(g.withIdle(p), g.origin)
	if err == nil {
		g.show(first)
		g.startAt(p)
	}
	return err
}

// show makes an attempt the current one.
func (g *game) show(a *attempt) {
	g.current, g.track, g.tracks, g.loop.rested = a, a.track, []*track{a.track}, 0
	// An attempt that takes the keys from the player goes on to wherever the player has sought.
	if a.cause != branched || a.live {
		g.target = a.start
	}
	if g.seekBy(0); g.selection != nil {
		g.selection.forget()
	}
}

// destination is the plan of where the game is, or is about to be.
func (g *game) destination() plan {
	a, tick := g.ahead()
	return a.at(tick)
}

// withIdle spares the player from the end of a plan's inputs on, unless a person is at the keys.
func (g *game) withIdle(p plan) plan {
	if !p.live && !g.mortal && !p.options.Invincible {
		p.options.Idle = p.options.Idle.From(len(p.inputs))
	}
	return p
}

// rerun sets out for a plan, in place of any other that has not been reached.
func (g *game) rerun(p plan) {
	earlier := g.history
	// A take-over's replay leads to the starting tick, whatever has been rewound since.
	if g.origin != nil && p.cause == resumed && p.tick == g.opening.tick {
		earlier = g.origin
	}
	var err error
	if g.next, err = newAttempt(g.withIdle(p), earlier); err != nil {
		g.loop.name = ""
		g.fail(err)
	}
}

// useVersion comes back to the same tick, with the same keys, on other files.
func (g *game) useVersion(v *version) {
	if g.unloaded {
		g.opening.version = v
		g.restart(v, begun)
		return
	}
	p := g.destination()
	p.version, p.cause = v, reloaded
	g.rerun(p)
}

func (g *game) fail(err error) {
	g.reloadErr = err
	g.report(err)
}

func (g *game) report(err error) {
	if g.sliders.drag == nil {
		fmt.Fprintln(g.log, diag.PlainLines(err.Error()))
	}
	if g.onDisk {
		g.excerpt = excerptOf(err)
	}
}

// problem is the error to show, or nil.
func (g *game) problem() error {
	if g.reloadErr == nil {
		return g.current.err()
	}
	return g.reloadErr
}

// over reports whether the end of the run is shown.
func (g *game) over() bool { return g.done && g.target == g.reached() }

func (g *game) update(elapsed time.Duration) {
	deadline := stepDeadline(elapsed)
	g.followSliders()
	if g.next == nil && !g.unloaded {
		g.owed += g.due(elapsed)
	}
	// Taking the keys makes a new attempt, which is as a rule ready at once.
	for g.awaitNext(deadline) {
		if g.letGo(); g.next == nil {
			g.advance(deadline)
		}
		if g.next == nil {
			g.catchUp(deadline)
			g.finish()
			g.repeat(elapsed)
			break
		}
	}
	if !g.moving() {
		g.keyBuffer.reset()
	}
}

// awaitNext works on the next attempt until a deadline, and reports whether none is left to wait for.
func (g *game) awaitNext(deadline time.Time) bool {
	if next := g.next; next != nil && next.extend(next.start, deadline) {
		g.next = nil
		g.arrive(next)
	}
	return g.next == nil
}

// advance makes the step and the ticks that are owed, as far as the current attempt can.
func (g *game) advance(deadline time.Time) {
	if g.step < 0 {
		g.seekBy(-1)
	} else if g.step > 0 && !g.tick(g.keyBuffer.held) {
		return
	}
	for g.step = 0; g.owed > 0 && !g.paused; g.owed-- {
		keys := g.keyBuffer.next() | g.finger.keys(g.cursor.Run())
		if !g.tick(keys) {
			return
		}
		// Scripts that are slower than the clock slow the game down, as their ticks can be neither skipped nor made up.
		if g.keyBuffer.use(keys); time.Now().After(deadline) {
			break
		}
	}
	g.owed = 0
}

// tick goes on by one: with the person's keys if any are held, and otherwise with those already given.
// It is false if that needs another attempt, which it then sets out for.
func (g *game) tick(keys stage.Keys) bool {
	switch a := g.current; {
	case g.over() || g.unloaded:
	case a.live && g.target == a.reached():
		if err := g.savedReplays.start(a); err != nil {
			g.fail(err)
			g.stop(stepped)
			break
		}
		a.play(keys)
		g.seek(a.reached())
	// Focus alone is as likely to be part of typing a sign.
	case keys&^stage.Focus != 0 || keys != 0 && g.paused:
		g.rerun(takenOverAt(a.track, g.target, branched))
		return false
	default:
		if g.seekBy(1); a.live && g.target == a.reached() && !g.paused && !a.done {
			g.stop(awaitingKey)
		}
	}
	return true
}

// letGo takes the keys from a player who has sought past the last tick played.
func (g *game) letGo() {
	if a := g.current; a.live && !a.done && (g.target > max(a.reached(), a.start) || g.searching) {
		p := a.at(max(a.reached(), a.start))
		p.cause = branched
		g.rerun(p)
	}
}

// arrive makes an attempt that has caught up the current one, unless other files made it fail.
func (g *game) arrive(next *attempt) {
	old := g.current
	if err := next.err(); err != nil && next.version != old.version {
		if next.cause != reverted {
			g.fail(err)
		}
		if !g.unloaded {
			return
		}
	}
	if next.cause == branched && old.played && old.reached()-next.start < shortestKept {
		old.played, next.played = false, true
	}
	if g.savedReplays.put(old, old.played); next.played {
		g.savedReplays.note(g.savedReplays.start(next))
	}
	if old.version != next.version && next.cause != reverted {
		if g.reloadErr = nil; old.err() == nil && !g.unloaded {
			g.previous = old.version
		}
		if g.pausedFor(menuShown) {
			g.pause = awaitingKey
		}
		g.noteReload(next)
	}
	g.unloaded = false
	g.show(next)
}

// finish deals with the end of the current attempt, once it has come.
func (g *game) finish() {
	a := g.current
	if !a.done || a.finished {
		return
	}
	if a.finished = true; a.played || a.cause == begun && g.loop.name == "" {
		g.savedReplays.put(a, true)
	}
	if a.err() == nil {
		return
	}
	g.reloadErr = nil
	g.report(a.err())
	if g.previous != nil {
		p := a.at(a.reached())
		p.version, p.cause = g.previous, reverted
		if g.previous, g.reloadErr = nil, a.err(); a.live {
			g.stop(awaitingKey)
		}
		g.rerun(p)
	}
}

// close leaves a whole recording of the current attempt, if it has anything that the others lack.
func (g *game) close() {
	g.logValues("not written", g.sliders.unwritten())
	a := g.current
	playedOn := a.reached() > a.start && a.cause <= branched
	onlyOne := a.cause != resumed && g.savedReplays.isEmpty() && a.reached() > 0
	g.savedReplays.put(a, a.played || playedOn || onlyOne)
}
