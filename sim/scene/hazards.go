package scene

import (
	"stagerun/collision"
	"stagerun/replay/input"
)

// Hazards is what could hit or block a player anywhere within a rectangle during one step.
// It answers what would have happened on other paths, as long as nothing aims at the player.
type Hazards struct {
	// Within and Limit are for the caller to set before the step. Unless it is 0, Limit bounds the length of All.
	Within collision.Rect
	Limit  int
	// Settings is those of the run in this step.
	Settings Settings
	// Control is what scripts did to the player in it.
	Control Control
	// All is in no set order.
	All []Hazard
	// WallsBefore is the walls as the player walks among them, and WallsAfter has the moves that they make afterward.
	WallsBefore, WallsAfter collision.Walls

	budget collision.Budget
}

// Control is what scripts do to the player in one step. Its zero value is nothing.
type Control struct {
	// Slowed is the share of the speed that is lost. It is 1 while the keys are ignored, and negative for a faster player.
	Slowed float32
	// Teleported puts the player at To, without crossing the space between. Push comes after either.
	Teleported bool
	To, Push   Vec
}

// Hazard is a bullet, a laser or an enemy, or a part of one, with the hit test that the engine itself uses.
type Hazard struct {
	collision.Body
	// Box holds it for the whole step.
	Box    collision.Rect
	Origin Origin
}

// Add keeps a body if it comes Within the rectangle.
func (h *Hazards) Add(body collision.Body, origin Origin) {
	if box := body.Bounds(); body.Begin <= body.End && box.Overlaps(h.Within) && (len(h.All) < h.Limit || h.Limit == 0) {
		h.All = append(h.All, Hazard{body, box, origin})
	}
}

// Walls is about how many walls Move has to test.
func (h *Hazards) Walls() int { return max(len(h.WallsBefore.All), len(h.WallsAfter.All)) }

// Move is where a player who starts the step at a point, and holds some keys, ends it.
// It knows only the walls that are Within the rectangle, and the pushes that the real player got.
func (h *Hazards) Move(from Vec, keys input.Keys) Vec {
	c, limit := &h.Control, h.Settings.Field().Max
	h.budget, h.WallsBefore.Budget, h.WallsAfter.Budget = collision.Unlimited, &h.budget, &h.budget
	walk := func(from, by Vec) Vec {
		if to := from.Add(by).Clamp(limit); len(h.WallsBefore.All) > 0 {
			return h.WallsBefore.Walk(from, to)
		}
		return from.Add(by).Clamp(limit)
	}
	to := c.To
	if !c.Teleported {
		to = walk(from, h.Settings.Pace(keys).Scale(1-c.Slowed))
	}
	if c.Push != (Vec{}) {
		to = walk(to, c.Push)
	}
	if len(h.WallsAfter.All) == 0 {
		return to
	}
	return h.WallsAfter.Push(to)
}
