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
	// Control is what scripts did to the player before things met in it, and LateControl what they did afterward.
	Control, LateControl Control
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
	// Stopped is true if time stood still as the step began. Unlike a frozen player, this one stays even inside a wall.
	Stopped bool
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

// MovesPlayer is true if a script pushed or teleported the player.
func (h *Hazards) MovesPlayer() bool { return h.Control.moves() || h.LateControl.moves() }

func (c *Control) moves() bool { return c.Teleported || c.Push != Vec{} }

// Move is where a player who starts the step at a point, and holds some keys, ends it.
// It knows only the walls that are Within the rectangle, and the pushes and teleports that the real player got.
func (h *Hazards) Move(from Vec, keys input.Keys) Vec {
	_, end := h.Path(from, keys)
	return end
}

// Path is Move, and also gives the part of the move on which the player can be hit.
func (h *Hazards) Path(from Vec, keys input.Keys) (exposed collision.Leg, end Vec) {
	h.budget, h.WallsBefore.Budget, h.WallsAfter.Budget = collision.Unlimited, &h.budget, &h.budget
	to := from
	if !h.Control.Stopped {
		to = h.walk(&h.WallsBefore, from, h.Settings.Pace(keys).Scale(1-h.Control.Slowed))
	}
	if h.Control.Teleported {
		from = h.Control.To
	}
	if h.Control.moves() {
		to = h.obey(&h.Control, &h.WallsBefore, to)
	}
	if len(h.WallsAfter.All) > 0 {
		to = h.WallsAfter.Push(to)
	}
	if end = to; h.LateControl.moves() {
		end = h.obey(&h.LateControl, &h.WallsAfter, to)
	}
	return collision.Move(from, to), end
}

func (h *Hazards) obey(c *Control, walls *collision.Walls, at Vec) Vec {
	if c.Teleported {
		at = c.To
	}
	if c.Push == (Vec{}) {
		return at
	}
	return h.walk(walls, at, c.Push)
}

func (h *Hazards) walk(walls *collision.Walls, from, by Vec) Vec {
	to := from.Add(by).Clamp(h.Settings.Field().Max)
	if len(walls.All) == 0 {
		return to
	}
	return walls.Walk(from, to)
}
