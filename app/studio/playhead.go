package studio

import (
	"slices"
	"time"

	"stagerun/sim"
	"stagerun/stage"
)

// cloneTicks is about how many steps take as long as one copy of a world.
const cloneTicks = 16

// reel steps worlds through a replay with no Lua.
type reel struct {
	*index
	inputs []stage.Keys
}

// step is false if the journal is not at hand.
func (r reel) step(w *sim.World) bool {
	journal := r.journalAt(w.Tick)
	return journal != nil && w.Step(r.inputs[w.Tick], journal) == nil
}

// playhead brings a world to the tick wanted, a slice of time in each frame.
type playhead struct {
	reel
	// world is shown. It stays as it is while scout is on its way to the target.
	world, scout *sim.World
	target       int
	// trail is copies left on the way to the target, each at half the distance of the last, so that going back is cheap.
	trail  []*sim.World
	timing sim.Timing
}

func (h *playhead) arrived() bool { return h.world.Tick == h.target }

func (h *playhead) pursue(deadline time.Time) {
	h.follow(h.target)
	w := h.start()
	if w != h.world {
		h.scout = w
	}
	if w == nil {
		return
	}
	w.Timing = &h.timing
	for copied := w.Tick; w.Tick < h.target; {
		if left := h.target - w.Tick; w == h.scout && left >= cloneTicks/2 && w.Tick-copied >= left {
			h.leaveCopy(w)
			copied = w.Tick
		}
		if !h.step(w) || w.Tick < h.target && time.Now().After(deadline) {
			if w == h.scout && w.Tick > copied {
				h.leaveCopy(w)
			}
			return
		}
	}
	h.world, h.scout = w, nil
}

// start is the world from which the target is nearest, or nil if the index cannot reach it yet.
func (h *playhead) start() *sim.World {
	h.trail = slices.DeleteFunc(h.trail, func(w *sim.World) bool { return w.Tick > h.target })
	nearest := h.keyFor(h.target)
	beats := func(w *sim.World, allowance int) bool {
		return w != nil && (nearest == nil || w.Tick+allowance > nearest.Tick) && h.leads(w.Tick, h.target)
	}
	if last := len(h.trail) - 1; last >= 0 && beats(h.trail[last], 0) {
		nearest = h.trail[last]
	}
	switch {
	case beats(h.world, cloneTicks):
		return h.world
	case beats(h.scout, cloneTicks):
		return h.scout
	case nearest == nil:
		return nil
	}
	return nearest.Clone()
}

func (h *playhead) leaveCopy(w *sim.World) {
	h.trail = append(slices.DeleteFunc(h.trail, func(old *sim.World) bool { return old.Tick >= w.Tick }), w.Clone())
	room := h.budget.trail
	for i, kept := range slices.Backward(h.trail[:len(h.trail)-1]) {
		if room -= kept.Footprint(); room < 0 {
			h.trail = slices.Delete(h.trail, 0, i+1)
			return
		}
	}
}
