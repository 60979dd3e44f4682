package analyze

import (
	"stagerun/replay/input"
	"stagerun/sim"
	"stagerun/stage"
)

// effort is how closely one plan is searched for.
type effort struct {
	// stride is the ticks for which a move is held.
	stride int
	// count is the paths kept for each of the sides, which are in quarters of the player's speed.
	count int
	sides [3]float32
}

var (
	glance = effort{stride: 4, count: 10, sides: [3]float32{2, 7, 14}}
	look   = effort{stride: 4, count: 100, sides: [3]float32{2, 6, 14}}
	// A sweep keeps a path in every part of a usual field, however unpromising.
	sweep = effort{stride: 4, count: 900, sides: [3]float32{3, 7, 14}}
	comb  = effort{stride: 2, count: 400, sides: [3]float32{1.5, 4, 8}}
	sift  = effort{stride: 1, count: 1000, sides: [3]float32{0.7, 1.9, 4}}
)

// plan is a move for each coming tick, with no hit in the forecast that it was made from.
type plan struct {
	moves []stage.Keys
	cost  float32
	gap   float32
}

func (p *plan) beats(other *plan) bool {
	return len(p.moves) > len(other.moves) || len(p.moves) == len(other.moves) && p.cost < other.cost
}

// planner looks for plans on copies of the world.
type planner struct {
	beam   beam
	frames [longestStride]frame
}

// plan gives the cheapest path that lasts for some ticks, or else the one that lasts longest.
// In the forecast the player follows the guide, which is the plan so far, and draws whatever is aimed.
func (p *planner) plan(w *sim.World, t *tactic, guide []stage.Keys, ticks int, e effort) plan {
	b, f := &p.beam, t.forecast(w)
	b.start(w)
	b.work += 4 * stepWork(w)
	for i := range e.sides {
		e.sides[i] = float32(e.sides[i] * max(topSpeed(&w.Settings)/4, 1.0/16))
	}
	done := 0
	for done < ticks {
		frames := p.frames[:min(e.stride, ticks-done)]
		if !p.foresee(&f, t, frames, guide[min(done, len(guide)):]) {
			break
		}
		taste := t.taste(f.world, w.Player.Position)
		b.taste = &taste
		if !b.grow(frames, guide[min(done, len(guide)):min(done+len(frames), len(guide))], e.sides[0]) {
			break
		}
		b.thin(e.count, e.sides[:])
		done += len(frames)
	}
	best := b.ends[0]
	return plan{moves: b.trace(best, done, guide), cost: best.cost, gap: best.gap}
}

func (p *planner) foresee(f *forecast, t *tactic, frames []frame, guide []stage.Keys) bool {
	const workPerHazard = 12
	within := grown(p.beam.reach(len(frames)), comfort)
	for i := range frames {
		if !f.step(t.keys(f.world, input.At(guide, i)), &frames[i], within) {
			return false
		}
		frames[i].index(within, f.world.Settings.HitRadius)
		p.beam.work += stepWork(f.world) + int64(workPerHazard*len(frames[i].hazards))
	}
	return true
}

// stepWork is the work of one step of a world. A unit of work is about one test of a hazard's box.
func stepWork(w *sim.World) int64 {
	c := w.Census()
	return int64(200 + c.Pooled + 20*(c.Lasers+c.Enemies+c.Items))
}
