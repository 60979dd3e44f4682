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
	// All is in no set order.
	All []Hazard
	// WallsBefore is the walls as the player walks among them, and WallsAfter has the moves that they make afterward.
	WallsBefore, WallsAfter collision.Walls

	budget collision.Budget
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
// It knows only the walls that are Within the rectangle.
func (h *Hazards) Move(from Vec, keys input.Keys) Vec {
	to := h.Settings.Walk(from, keys)
	if h.Walls() == 0 {
		return to
	}
	h.budget, h.WallsBefore.Budget, h.WallsAfter.Budget = collision.Unlimited, &h.budget, &h.budget
	return h.WallsAfter.Push(h.WallsBefore.Walk(from, to))
}
