package studio

import (
	"math"
	"time"

	"stagerun/sim"
)

// pathTicks is how far a bullet's path is followed, back and ahead.
const pathTicks = 10 * sim.TicksPerSecond

// probe is a bullet or laser that was clicked.
type probe struct {
	// Detail is as it was last seen alive.
	sim.Detail
	alive bool
	// path is its place at each tick from first on.
	path  []sim.Vec
	first int
	// scout is on its way from one tick until another, to find the path.
	scout       *sim.World
	from, until int
}

// pick finds the bullet nearest to a place, within some reach, or else a laser there.
func pick(w *sim.World, at sim.Vec, reach float32) (best *probe) {
	nearest := math.Inf(1)
	for _, ref := range w.Find(sim.Circle(at, reach), nil) {
		b, _ := w.Inspect(sim.Bullets, ref.First)
		if gap := distance(b.Position, at); gap <= nearest {
			best, nearest = &probe{Detail: b, alive: true, until: -1}, gap
		}
	}
	return best
}

func distance(a, b sim.Vec) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

// follow reads the bullet in a world, and works on its path until a deadline.
func (p *probe) follow(r reel, w *sim.World, deadline time.Time) {
	var now sim.Detail
	if now, p.alive = w.Inspect(sim.Bullets, p.ID); p.alive {
		p.Detail = now
	}
	if p.alive && (w.Tick < p.from || w.Tick > p.until) {
		p.path, p.from, p.until = nil, max(w.Tick-pathTicks, 0), w.Tick+pathTicks
		key := r.keyFor(max(w.Tick-min(max(int(p.Age), 0), pathTicks), 0))
		if key == nil {
			key = w
		}
		p.scout = key.Clone()
	}
	for p.scout != nil && time.Now().Before(deadline) {
		b, alive := p.scout.Inspect(sim.Bullets, p.ID)
		if alive && p.scout.Tick >= p.from {
			p.path = append(p.path, b.Position)
			p.first = p.scout.Tick + 1 - len(p.path)
		}
		if !alive && len(p.path) > 0 || p.scout.Tick == p.until || !r.step(p.scout) {
			p.scout = nil
		}
	}
}
