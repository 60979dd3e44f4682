package sim

import (
	"slices"

	"stagerun/collision"
	"stagerun/replay/input"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

// Moment is a point in a step at which the director gives commands.
type Moment uint8

// The moments, in order.
const (
	// Act comes after the player has moved: events start and tasks resume.
	Act Moment = iota
	// React comes after collisions, if Contacts lists any.
	React
	// Settle comes after removals, which TakeGone lists.
	Settle
)

// A Director changes the world at each moment of a step, as the timeline and its scripts do.
type Director interface {
	Direct(w *World, moment Moment) error
	// Rests is asked once in each step, just before Act. If it is true, Act is left out, and so is Settle unless
	// there has been a contact, something is gone, or the player has no life left.
	Rests() bool
}

// Step advances the world one tick. With a nil director, what is in flight flies on.
// After an error the world is in mid-step, and must not step again.
func (w *World) Step(keys input.Keys, director Director) error {
	w.Timing.start()
	w.BeginStep()
	w.Contacts = w.Contacts[:0]
	if w.Hazards != nil {
		w.Hazards.Settings = w.Settings
		w.seeWalls(&w.Hazards.WallsBefore)
	}
	w.MovePlayer(keys)
	// Eases come before scripts, so that a change over n ticks has arrived when a wait of n ends.
	w.EachStore((*bullets.Store).BeginStep)
	w.Enemies.Ease()
	rests := director == nil || director.Rests()
	if !rests || w.MayHaveFailed() {
		if err := w.direct(director, Act); err != nil {
			return err
		}
	}

	w.MoveEnemies()
	stopped := w.TimeStopped > 0
	if h := w.Hazards; h != nil {
		// While time is stopped, walls do not push.
		if h.WallsAfter.All = h.WallsAfter.All[:0]; !stopped {
			w.seeWalls(&h.WallsAfter)
		}
		h.Control = w.Player.Control
	}
	w.Player.Control = scene.Control{}
	w.EnemyMoves++
	if stopped {
		w.hold()
	} else if err := w.advance(); err != nil {
		return err
	}
	if len(w.Contacts) > 0 || w.MayHaveFailed() {
		if err := w.direct(director, React); err != nil {
			return err
		}
	}

	if !stopped {
		w.EachStore((*bullets.Store).Cull)
	}
	if w.Enemies.Any() {
		w.Enemies.Cull(w.Boss.ID)
	}
	w.Enemies.DropDead()
	w.Bullets.DropDead()
	if !rests || len(w.Contacts)+len(w.Gone) > 0 || w.Player.Lives == 0 || w.MayHaveFailed() {
		if err := w.direct(director, Settle); err != nil {
			return err
		}
		w.Enemies.DropDead()
		w.Bullets.DropDead()
	}
	if w.Hazards != nil {
		w.Hazards.LateControl = w.Player.Control
	}
	w.HashState()
	w.Tick++
	w.Timing.motion()
	return nil
}

// advance moves the bullets, the shots and the items, and has things meet.
func (w *World) advance() error {
	w.EachStore(func(s *bullets.Store) { s.Steer(&w.Game) })
	if w.Fault != nil {
		return w.Fault
	}
	w.EachStore((*bullets.Store).Move)
	w.Moves++
	w.Bullets.MoveLasers()
	w.MoveItems()
	w.Timing.motion()
	w.Collide(w.Hazards)
	w.Timing.collision()
	return nil
}

// hold takes the place of advance while time is stopped.
func (w *World) hold() {
	w.TimeStopped--
	w.Bullets.Hold()
	w.Shots.Hold()
}

func (w *World) seeWalls(into *collision.Walls) {
	w.CopyWalls(into)
	into.All = slices.DeleteFunc(into.All, func(wall collision.Wall) bool { return !wall.Bounds().Overlaps(w.Hazards.Within) })
}

func (w *World) direct(director Director, moment Moment) error {
	w.Timing.motion()
	if w.MayHaveFailed() && !w.Spend(0, 0, nil) {
		return w.Fault
	}
	if director == nil {
		return nil
	}
	w.Bullets.RenewQueries()
	err := director.Direct(w, moment)
	w.Timing.scripts()
	return err
}
