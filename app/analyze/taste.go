package analyze

import (
	"stagerun/sim"
	"stagerun/stage"
)

const (
	// comfort is the clearance beyond which a hazard is no concern.
	comfort = 12
	// hair is the least clearance that a plan may have, as room for rounding.
	hair = 1.0 / 128
)

// taste prices a path as a calm player would: clear of hazards, with few key changes, low on the field and under a target.
type taste struct {
	home sim.Vec
	// pull is the price of each tick spent a unit from home, along each axis.
	pull  sim.Vec
	limit sim.Vec
}

func (t *taste) ofMove(before, move stage.Keys) (cost float32) {
	const change, walking, running = 2.5, 0.02, 0.06
	if move != before {
		cost = change
	}
	switch {
	case move&stage.Focus != 0:
		cost += walking
	case move != 0:
		cost += running
	}
	return cost
}

// ofPlace is the price of a tick. A player at the edge has half as many ways out.
func (t *taste) ofPlace(at sim.Vec) float32 {
	const slackX, slackY, border, push, far = 6, 12, 28, 0.02, 1e7
	aside, off := clamp(abs(at.X-t.home.X)-slackX, 0, far), clamp(abs(at.Y-t.home.Y)-slackY, 0, far)
	cornered := clamp(abs(at.X)+border-t.limit.X, 0, far) + clamp(abs(at.Y)+border-t.limit.Y, 0, far)
	return float32(aside*t.pull.X) + float32(off*t.pull.Y) + float32(cornered*push)
}

// ofGap is the price of a tick at a clearance under comfort. It climbs steeply over the last few units.
func ofGap(gap float32) float32 {
	const unease, fright = 1.5, 10
	near := 1 - gap/comfort
	squared := float32(near * near)
	fourth := float32(squared * squared)
	return float32(squared*unease) + float32(float32(fourth*fourth)*fright)
}

// tasteFor puts home under what is worth shooting or catching, for a player who is at some place.
func tasteFor(w *sim.World, from sim.Vec) taste {
	const idlePull, itemPull, targetPull, downPull, height, standoff = 0.0015, 0.003, 0.006, 0.004, 56, 64
	limit := w.Settings.Field().Max
	t := taste{home: sim.Vec{Y: min(height-float32(limit.Y), -limit.Y/2)}, pull: sim.Vec{X: idlePull, Y: downPull}, limit: limit}
	if target := targetOf(w, from); target != nil {
		// Shots take time to climb a tall field, so stay within a usual field's height of the target.
		const farthest = 360
		t.home.X, t.pull.X = target.Position.X, targetPull
		t.home.Y = max(clamp(t.home.Y, target.Position.Y-farthest, target.Position.Y-standoff), -limit.Y)
	} else if item := nextItem(w, from); item != nil {
		t.home.X, t.pull.X = item.Position.X, itemPull
	}
	return t
}

// targetOf is the boss, or else the enemy in the field that can be hurt and takes the least walking to get under.
func targetOf(w *sim.World, from sim.Vec) (target *sim.Enemy) {
	if boss := w.Enemy(w.Boss.ID); boss != nil && (boss.CanBeHurt() || w.Boss.Phase.Name == "") {
		return boss
	}
	const detour = 4
	limit, least := w.Settings.Field().Max, float32(0)
	for i := range w.Enemies {
		e := &w.Enemies[i]
		if !e.CanBeHurt() || abs(e.Position.X) > limit.X || abs(e.Position.Y) > limit.Y {
			continue
		}
		walk := abs(e.Position.X - from.X)
		if e.Position.Y < from.Y {
			walk += float32(detour * limit.X)
		}
		if target == nil || walk < least {
			target, least = e, walk
		}
	}
	return target
}

// nextItem is the nearest that has not yet fallen past the player.
func nextItem(w *sim.World, from sim.Vec) (next *sim.Item) {
	var least float32
	for i := range w.Items {
		item := &w.Items[i]
		if way := abs(item.Position.X-from.X) + item.Position.Y - from.Y; item.Position.Y > from.Y && (next == nil || way < least) {
			next, least = item, way
		}
	}
	return next
}

// trigger is the keys, besides a move, to hold: shoot while anything can be hurt, and at rest focus, as before or on a boss.
func trigger(w *sim.World, move stage.Keys) (keys stage.Keys) {
	if move == 0 {
		if keys = w.Player.Keys & stage.Focus; w.Boss.ID != 0 {
			keys = stage.Focus
		}
	}
	for i := range w.Enemies {
		if w.Enemies[i].CanBeHurt() {
			return keys | stage.Shoot
		}
	}
	return keys
}
