package analyze

import (
	"errors"

	"stagerun/app/analyze/geometry"
	"stagerun/replay/input"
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
	quick = effort{stride: 4, count: 10, sides: [3]float32{2, 7, 14}}
	wide  = effort{stride: 4, count: 100, sides: [3]float32{2, 6, 14}}
	// wholeField keeps a path in every part of a usual field, however unpromising.
	wholeField = effort{stride: 4, count: 900, sides: [3]float32{3, 7, 14}}
	fine       = effort{stride: 2, count: 400, sides: [3]float32{1.5, 4, 8}}
	finest     = effort{stride: 1, count: 1000, sides: [3]float32{0.7, 1.9, 4}}
)

// plan is a move for each coming tick, with no hit in the forecast that it was made from.
type plan struct {
	moves []stage.Keys
	// blocked is true if every path is hit soon after the moves end.
	blocked bool
	cost    float32
	gap     float32
}

func (p *plan) beats(other *plan) bool {
	return len(p.moves) > len(other.moves) || len(p.moves) == len(other.moves) && p.cost < other.cost
}

// planner looks for plans on copies of a run.
type planner struct {
	beam   beam
	frames [longestStride]geometry.Frame
}

// request is what to plan for.
type request struct {
	run    *meteredRun
	tactic *tactic
	// guide is the plan so far. In the forecast the player follows it, and draws whatever is aimed.
	guide []stage.Keys
	ticks int
}

// plan gives the cheapest path that lasts for the ticks, or else the one that lasts longest.
// It looks only at the hazards within walking distance, unless something turns out to carry the player further.
func (p *planner) plan(r request, e effort) (plan, error) {
	settings := r.run.Settings()
	speed := topSpeed(settings)
	for i := range e.sides {
		e.sides[i] = float32(e.sides[i] * max(speed/4, 1.0/16))
	}
	found, err := p.planWithin(r, e, float32(speed*float32(e.stride))+1)
	if errors.Is(err, errOutOfReach) {
		return p.planWithin(r, e, settings.Width+settings.Height)
	}
	return found, err
}

var errOutOfReach = errors.New("a path has left the area of the forecast")

// planWithin expects no path to go further than reach in a stride.
func (p *planner) planWithin(r request, e effort, reach float32) (plan, error) {
	const bytesPerWork = 8
	b, player := &p.beam, r.run.Player()
	forecast := r.run.cloneAt(player.Position())
	defer func() { b.work += forecast.work }()
	b.start(player)
	b.work += int64(forecast.Bytes() / bytesPerWork)
	done, hit := 0, false
	for done < r.ticks && !hit && !forecast.Done() {
		b.resetBounds()
		area, guide, frames := b.bounds.Grown(reach), r.guide[min(done, len(r.guide)):], p.frames[:0]
		for i := 0; i < min(e.stride, r.ticks-done) && !forecast.Done(); i++ {
			frames = frames[:i+1]
			// A script's error only ends the forecast, as the real run may go another way.
			if err := forecast.see(r.tactic.keys(forecast.Run, input.At(guide, i)), &frames[i].Hazards, area.Grown(safeGap)); errors.Is(err, errTooMuch) {
				return plan{}, err
			}
			frames[i].Index()
		}
		b.cost = new(r.tactic.cost(forecast.Run, player.Position()))
		hit = !b.grow(frames, guide[:min(len(frames), len(guide))], e.sides[0])
		if !geometry.Holds(area, b.bounds) {
			return plan{}, errOutOfReach
		}
		if !hit {
			b.thin(e.count, e.sides[:])
			done += len(frames)
		}
	}
	best := b.ends[0]
	return plan{moves: b.trace(best, done, r.guide), blocked: hit, cost: best.cost, gap: best.gap}, nil
}

func topSpeed(s stage.Settings) float32 { return max(s.Speed, s.FocusSpeed) }
