package analyze

import (
	"stagerun/internal/detmath"
	"stagerun/sim"
)

// siege looks for somewhere to shoot from, once the usual place has long done a target no harm:
// there may be a wall in between, or the target may be low on the field.
type siege struct {
	target sim.ID
	health float64
	// since is the tick of the last harm, or change of plan.
	since int
	// offset is from the target to the place to shoot from. While it is zero, the usual place holds.
	offset sim.Vec
}

func (s *siege) review(w *sim.World, random *detmath.Stream) {
	const patience, nearest, farthest, widest = 4 * sim.TicksPerSecond, 20, 200, 160
	switch target := targetOf(w, w.Player.Position); {
	case target == nil || !target.CanBeHurt():
		*s = siege{}
	case target.ID != s.target || target.Health > s.health:
		*s = siege{target: target.ID, health: target.Health, since: w.Tick}
	case target.Health < s.health:
		s.health, s.since = target.Health, w.Tick
	case w.Tick-s.since >= patience:
		// Mostly straight below and close. A place to one side is often the way round a wall.
		aside, below := float32(random.Float64()), float32(random.Float64())
		s.since, s.offset = w.Tick, sim.Vec{Y: -target.Kind.Hull.Reach() - mix(nearest, farthest, float32(below*below))}
		if random.Below(3) == 0 {
			s.offset.X = mix(-widest, widest, aside)
		}
	}
}

// draw moves a taste's home to the place to shoot from, and pulls hard enough to bring the player to an edge.
func (s *siege) draw(t *taste, w *sim.World) {
	const pull = 0.04
	if target := w.Enemy(s.target); target != nil && s.offset != (sim.Vec{}) {
		t.home, t.pull = sim.Vec{X: target.Position.X + s.offset.X, Y: target.Position.Y + s.offset.Y}, sim.Vec{X: pull, Y: pull}
	}
}
