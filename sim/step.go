package sim

import (
	"time"

	"stagerun/internal/input"
)

// Moment is a point in a step at which the director gives commands.
type Moment uint8

// The moments, in order.
const (
	// Act comes after the player has moved: events start and tasks resume.
	Act Moment = iota
	// React comes after collisions, which World.Contacts lists.
	React
	// Settle comes after removals, which World.Gone lists.
	Settle
)

// A Director changes the world through its commands: live scripts, or a journal of what they did.
type Director interface {
	Direct(w *World, moment Moment) error
}

// Timing is where the last step's time went.
type Timing struct {
	Scripts, Motion, Collision time.Duration
	lap                        time.Time
}

// Step advances the world one tick. With a nil director, what is in flight flies on.
// After an error the world is in mid-step, and must not step again.
func (w *World) Step(keys input.Keys, director Director) error {
	w.Timing.start()
	w.beginStep()
	w.movePlayer(keys)
	w.ease()
	w.Timing.motion()
	if err := w.direct(director, Act); err != nil {
		return err
	}

	w.moveEnemies()
	w.pushPlayer()
	w.steer(&w.bullets)
	if w.shots.wasUsed() {
		w.steer(&w.shots)
	}
	if w.fault != nil {
		return w.fault
	}
	w.move(&w.bullets)
	if w.shots.wasUsed() {
		w.move(&w.shots)
	}
	w.moves++
	w.moveLasers()
	w.moveItems()
	w.Timing.motion()

	w.burnBomb()
	w.findStops()
	w.collideShots()
	w.collidePlayer()
	w.removeStopped()
	w.Timing.collision()
	if err := w.direct(director, React); err != nil {
		return err
	}

	w.cull(&w.bullets)
	if w.shots.wasUsed() {
		w.cull(&w.shots)
	}
	w.cullLasers()
	w.cullEnemies()
	w.dropDead()
	w.Timing.motion()
	if err := w.direct(director, Settle); err != nil {
		return err
	}

	w.dropDead()
	w.checkState()
	w.hashState()
	w.Tick++
	w.Timing.motion()
	return nil
}

func (w *World) beginStep() {
	w.Contacts = w.Contacts[:0]
	w.work.stepsRun, w.work.budget = 0, maxWork
	w.lastSeen.clear()
	w.bullets.area.queries, w.bullets.area.candidates, w.shots.area.queries, w.shots.area.candidates = 0, 0, 0, 0
	w.fadeSparks()
}

func (w *World) direct(director Director, moment Moment) error {
	if !w.spend(0, 0, nil) {
		return w.fault
	}
	if director == nil {
		return nil
	}
	// What a query costs a script must not depend on a copy that drawing, or the broad phase in use, left behind.
	w.bullets.area.outdate()
	w.Journal.enter(w.Tick, moment)
	err := director.Direct(w, moment)
	w.Timing.scripts()
	return err
}

// Total is the time of the whole step.
func (t *Timing) Total() time.Duration { return t.Scripts + t.Motion + t.Collision }

func (t *Timing) start() {
	if t != nil {
		*t = Timing{lap: time.Now()}
	}
}

func (t *Timing) scripts() {
	if t != nil {
		t.Scripts += t.sinceLap()
	}
}

func (t *Timing) motion() {
	if t != nil {
		t.Motion += t.sinceLap()
	}
}

func (t *Timing) collision() {
	if t != nil {
		t.Collision += t.sinceLap()
	}
}

func (t *Timing) sinceLap() time.Duration {
	elapsed := time.Since(t.lap)
	t.lap = t.lap.Add(elapsed)
	return elapsed
}
