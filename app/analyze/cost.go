package analyze

import (
	"stagerun/app/analyze/geometry"
	"stagerun/stage"
)

const (
	// safeGap is the clearance beyond which a hazard is no concern.
	safeGap = 12
	// leastGap is the least clearance that a plan may have, as room for rounding.
	leastGap = 1.0 / 128
)

// pathCost prices a path as a calm player would: clear of hazards, with few key changes, low on the field and under a target.
type pathCost struct {
	goal stage.Vec
	// pull is the price of each tick spent a unit from the goal, along each axis.
	pull  stage.Vec
	limit stage.Vec
}

func (c *pathCost) ofMove(before, move stage.Keys) (cost float32) {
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
func (c *pathCost) ofPlace(at stage.Vec) float32 {
	const slackX, slackY, border, push, far = 6, 12, 28, 0.02, 1e7
	aside, off := geometry.Clamp(geometry.Abs(at.X-c.goal.X)-slackX, 0, far), geometry.Clamp(geometry.Abs(at.Y-c.goal.Y)-slackY, 0, far)
	cornered := geometry.Clamp(geometry.Abs(at.X)+border-c.limit.X, 0, far) + geometry.Clamp(geometry.Abs(at.Y)+border-c.limit.Y, 0, far)
	return float32(aside*c.pull.X) + float32(off*c.pull.Y) + float32(cornered*push)
}

// ofGap is the price of a tick at a clearance under safeGap. It climbs steeply over the last few units.
func ofGap(gap float32) float32 {
	const gentle, steep = 1.5, 10
	near := 1 - gap/safeGap
	squared := float32(near * near)
	fourth := float32(squared * squared)
	return float32(squared*gentle) + float32(float32(fourth*fourth)*steep)
}

// usualCost puts the goal under what is worth shooting or catching, for a player who is at some place.
func usualCost(run *stage.Run, from stage.Vec) pathCost {
	const idlePull, itemPull, targetPull, downPull, height, standoff = 0.0015, 0.003, 0.006, 0.004, 56, 64
	limit := new(run.Settings()).Field().Max
	c := pathCost{goal: stage.Vec{Y: min(height-float32(limit.Y), -limit.Y/2)}, pull: stage.Vec{X: idlePull, Y: downPull}, limit: limit}
	if target := targetOf(run, from); target.ID != 0 {
		// Shots take time to climb a tall field, so stay within a usual field's height of the target.
		const farthest = 360
		c.goal.X, c.pull.X = target.X, targetPull
		c.goal.Y = max(geometry.Clamp(c.goal.Y, target.Y-farthest, target.Y-standoff), -limit.Y)
	} else if item, found := nextItem(run, from); found {
		c.goal.X, c.pull.X = item.X, itemPull
	}
	return c
}

// nextItem is the nearest that has not yet fallen past the player.
func nextItem(run *stage.Run, from stage.Vec) (next stage.Vec, found bool) {
	for item := range run.Items() {
		if at := item.Position; at.Y > from.Y && (!found || at.Sub(from).Manhattan() < next.Sub(from).Manhattan()) {
			next, found = at, true
		}
	}
	return next, found
}
