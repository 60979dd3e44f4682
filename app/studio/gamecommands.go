package studio

import (
	"fmt"
	"time"

	"stagerun/internal/diag"
	"stagerun/stage"
)

const (
	rewindTicks = 3 * stage.TicksPerSecond
	// loopRest is how long a loop goes on after its event or phase, whose bullets are still flying.
	loopRest   = 1500 * time.Millisecond
	stateSlots = 9
)

// pauseKind is why a game stands still.
type pauseKind uint8

const (
	// menuShown is a player's pause, and stepped that of someone who is looking at a tick.
	menuShown pauseKind = iota
	stepped
	// awaitingKey ends at the player's first key.
	awaitingKey
)

// loop is the event or phase that repeats, if it has a name.
type loop struct {
	name string
	// tick is where each pass starts, and power, if set, is what the player had when the loop was turned on.
	tick  int
	power *int
	// rested is the time since it ended.
	rested time.Duration
}

// savedStates is moments to come back to. Each is the keys that led there, so it also holds on edited files.
type savedStates struct {
	slot  int
	plans [stateSlots]*plan
}

func (g *game) stop(why pauseKind) { g.paused, g.pause, g.owed = true, why, 0 }

func (g *game) pausedFor(why pauseKind) bool { return g.paused && g.pause == why }

// retryPlan starts again from the beginning, or from that of the loop.
func (g *game) retryPlan(v *version, why cause) plan {
	p := g.opening
	if p.version, p.cause = v, why; g.loop.name != "" {
		// The keys that led up to another starting tick mean nothing in a loop.
		if p.tick != g.loop.tick {
			p.inputs, p.options.Idle = nil, nil
		}
		p.options.From, p.tick, p.live = g.loop.name, g.loop.tick, false
		if g.loop.power != nil {
			p.options.Power = g.loop.power
		}
	}
	return p
}

// startAt sets the clock going, or waits for a key if the plan starts in the middle of things.
func (g *game) startAt(p plan) {
	g.searching, g.paused, g.owed = false, false, 0
	if g.keyBuffer.reset(); p.tick > 0 && p.cause != looped || p.live {
		g.stop(awaitingKey)
	}
}

func (g *game) restart(v *version, why cause) {
	p := g.retryPlan(v, why)
	g.startAt(p)
	g.rerun(p)
}

func (g *game) retry() {
	if !g.unloaded {
		g.restart(g.destination().version, g.opening.cause)
	}
}

// resume hands the keys to the player at a plan's tick. Someone who is going step by step stays paused.
func (g *game) resume(p plan) {
	if g.unloaded {
		return
	}
	stepping := g.pausedFor(stepped)
	p.version = g.destination().version
	if g.startAt(p); stepping {
		g.pause = stepped
	}
	g.rerun(p)
}

// ahead is the attempt that is shown or about to be, and its tick.
func (g *game) ahead() (*attempt, int) {
	if g.next != nil && g.next.cause != reverted {
		return g.next, g.next.start
	}
	return g.current, g.target
}

func (g *game) rewind() {
	a, tick := g.ahead()
	g.resume(takenOverAt(a.track, max(tick-rewindTicks, 0), resumed))
}

// takeKeys drops the keys after the tick shown.
func (g *game) takeKeys() {
	a, tick := g.ahead()
	why := branched
	// An attempt that is still on its way may have nothing of the current one, whose recording must then be kept.
	if a != g.current {
		why = resumed
	}
	g.resume(takenOverAt(a.track, tick, why))
}

func (g *game) saveState() {
	a, tick := g.ahead()
	g.states.plans[g.states.slot] = new(takenOverAt(a.track, tick, resumed))
	g.say(fmt.Sprintf("State %d saved at %s", g.states.slot+1, diag.Clock(tick)))
}

func (g *game) loadState() {
	if p := g.states.plans[g.states.slot]; p != nil {
		g.resume(*p)
	} else {
		g.chooseState(g.states.slot)
	}
}

func (g *game) chooseState(slot int) {
	where := "is empty"
	if g.states.slot = slot; g.states.plans[slot] != nil {
		where = "is at " + diag.Clock(g.states.plans[slot].tick)
	}
	g.say(fmt.Sprint("State ", slot+1, " ", where))
}

func (g *game) toggleLoop() {
	switch section := g.section(g.target); {
	case g.loop.name != "":
		g.loop = loop{}
		g.say("Loop off")
	case section != "" && !g.unloaded:
		g.loop = loop{name: section, power: new(g.cursor.Run().Player().Power)}
		g.restart(g.destination().version, looped)
	}
}

// repeat starts the next pass of a loop when it is due.
func (g *game) repeat(elapsed time.Duration) {
	if ended := g.over() || g.practiced > 0 && g.target >= g.practiced; g.loop.name == "" || !ended || g.current.err() != nil {
		g.loop.rested = 0
	} else if g.moving() && g.next == nil {
		if g.loop.rested += time.Duration(float64(elapsed) * g.rate()); g.loop.rested >= loopRest {
			g.restart(g.version, looped)
		}
	}
}

func (g *game) togglePause() {
	if g.paused {
		g.paused = false
	} else {
		g.stop(menuShown)
	}
}

// stepBy goes back a tick, or on by one with the keys that are held.
func (g *game) stepBy(ticks int) {
	g.stop(stepped)
	g.searching, g.step = false, ticks
}

// sought follows a jump to another tick. A player gets a moment to see where that is.
func (g *game) sought() {
	if g.pausedFor(menuShown) {
		g.pause = stepped
	} else if !g.paused && g.current.live {
		g.stop(awaitingKey)
	}
}

// blur pauses for a player who has left the window, but not for an author who is only watching.
func (g *game) blur() {
	if !g.paused && g.loop.name == "" && (g.current.live || g.mortal) {
		g.stop(menuShown)
	}
}

func (g *game) press(key stage.Keys) {
	if g.pausedFor(awaitingKey) && g.next == nil && g.arrived() && key != stage.Focus {
		g.paused = false
	}
	g.keyBuffer.press(key)
}
