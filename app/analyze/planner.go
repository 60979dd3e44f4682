package analyze

import (
	"errors"
	"slices"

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

// scaledSides suits the squares to a player whose speed is scaled: in a square wider than a stride, standing still always wins.
// A slowed player keeps the largest too, for the paths that spread out before.
func (e *effort) scaledSides(scale float32) []float32 {
	if scale == 1 {
		return e.sides[:]
	}
	scale = max(scale, 1.0/64)
	return []float32{e.sides[0] * scale, e.sides[1] * scale, e.sides[2] * scale, e.sides[2]}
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
	// waypoints is where the moves lead if scripts move the player as they did in the forecast.
	waypoints []waypoint
}

// hasStrayed is true if a player with some of the moves still to make is not where the plan expects.
func (p *plan) hasStrayed(at stage.Vec, movesLeft int) bool {
	const tolerance = 0.25
	i := slices.IndexFunc(p.waypoints, func(w waypoint) bool { return w.ticksLeft == movesLeft })
	return i >= 0 && p.waypoints[i].at.Sub(at).Manhattan() > tolerance
}

func (p *plan) beats(other *plan) bool {
	return len(p.moves) > len(other.moves) || len(p.moves) == len(other.moves) && p.cost < other.cost
}

// planner looks for plans on copies of a run.
type planner struct {
	beam   beam
	frames [longestStride]geometry.Frame
	// boost is the most that scripts added to the player's speed in the last forecast, by pushes or by scaling it.
	boost float32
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
// It looks only at the hazards within the player's reach of late, unless something turns out to carry the player further.
func (p *planner) plan(r request, e effort) (plan, error) {
	settings := r.run.Settings()
	speed := topSpeed(settings)
	for i := range e.sides {
		e.sides[i] = float32(e.sides[i] * max(speed/4, 1.0/16))
	}
	reach := float32((speed+p.boost)*float32(e.stride)) + 1
	p.boost = 0
	found, err := p.planWithin(r, e, reach)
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
			if err := forecast.see(r.tactic.keys(forecast, input.At(guide, i)), &frames[i].Hazards, area.Grown(safeGap)); errors.Is(err, errTooMuch) {
				return plan{}, err
			}
			frames[i].Index()
			p.boost = max(p.boost, boostIn(&frames[i].Hazards))
		}
		b.cost = new(r.tactic.cost(forecast, player.Position()))
		sides := e.scaledSides(speedScale(frames))
		hit = !b.grow(frames, guide[:min(len(frames), len(guide))], sides[0])
		if !geometry.Holds(area, b.bounds) {
			return plan{}, errOutOfReach
		}
		if !hit {
			b.thin(e.count, sides)
			done += len(frames)
		}
	}
	best := b.ends[0]
	return plan{moves: b.trace(best, done, r.guide), blocked: hit, cost: best.cost, gap: best.gap, waypoints: b.waypoints(best)}, nil
}

// boostIn has a margin, as a push may be stronger on another path.
func boostIn(h *stage.Hazards) float32 {
	const margin = 1.5
	faster := float32(topSpeed(h.Settings) * max(geometry.Abs(1-h.Control.Slowed)-1, 0))
	return faster + float32(margin*(h.Control.Push.Length()+h.LateControl.Push.Length()))
}

func topSpeed(s stage.Settings) float32 { return max(s.Speed, s.FocusSpeed) }
