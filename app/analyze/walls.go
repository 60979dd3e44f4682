package analyze

import (
	"slices"

	"stagerun/collision"
	"stagerun/sim"
)

// stepWalls is the walls of one step: as the player walks among them, and as they move afterward.
type stepWalls struct {
	before, after collision.Walls
	budget        collision.Budget
}

func (s *stepWalls) copy(into *collision.Walls, w *sim.World, within collision.Rect) {
	into.Budget = &s.budget
	into.All = slices.DeleteFunc(w.Walls(into).All, func(wall collision.Wall) bool { return !boxOf(wall).Overlaps(within) })
}

func boxOf(wall collision.Wall) collision.Rect {
	return collision.BoxOf(wall.From, wall.To).Grown(wall.Hull.Reach())
}

func (s *stepWalls) count() int { return max(len(s.before.All), len(s.after.All)) }

// block is where a player ends the step who walks from one point toward another.
func (s *stepWalls) block(from, to sim.Vec) sim.Vec {
	s.budget = collision.Unlimited
	return s.after.Push(s.before.Walk(from, to))
}
