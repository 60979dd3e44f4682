package seek

import (
	"slices"
	"time"

	"stagerun/stage"
)

// nearTicks is how many more steps a run may need than a copy would, and still be used in its place.
const nearTicks = 16

// Cursor is a run of its own that moves about in a history.
type Cursor struct {
	// Target is the tick wanted. One that the history has not reached is waited for, unless the cursor LooksAhead.
	Target int
	// LooksAhead lets it go past the history's tick with the planned keys. It lowers its Target if the run ends first.
	LooksAhead bool
	// Shares makes it show the history's own run when that is at the Target, so that a run being played is stepped only once.
	Shares bool

	history *History
	// shown stays as it is while pending, if there is one, is on its way to the target.
	shown, pending *stage.Run
	// trail is copies left on the way to the target, each at half the distance of the last, so that going back is cheap.
	trail []*stage.Run
	// uncopiedTicks and uncopiedCost are the steps that pending has made since it was a copy, or left one.
	uncopiedTicks int
	uncopiedCost  time.Duration
	timing        stage.Timing
}

// Cursor makes one at tick 0.
func (h *History) Cursor() *Cursor {
	return &Cursor{history: h, shown: h.keyframes[0].restore(h.setup)}
}

// Run is for reading. It is at the Target once the cursor has Arrived, and until then at some other tick.
func (c *Cursor) Run() *stage.Run {
	if c.Shares && c.Target == c.history.Tick() {
		return c.history.run
	}
	return c.shown
}

// Arrived reports whether the run is at the Target.
func (c *Cursor) Arrived() bool { return c.Run().Tick() == c.Target }

// Timing is that of the cursor's last step.
func (c *Cursor) Timing() stage.Timing { return c.timing }

// Progress is the share of the way from tick 0 to the Target that has been covered.
func (c *Cursor) Progress() float32 {
	tick := c.Run().Tick()
	if c.Target > c.history.Tick() {
		tick = c.history.Tick()
	} else if c.pending != nil {
		tick = c.pending.Tick()
	}
	return min(float32(tick)/float32(max(c.Target, 1)), 1)
}

// Move goes toward the Target by at least one step, and on until a deadline. It reports whether the cursor has Arrived.
func (c *Cursor) Move(deadline time.Time) bool {
	if c.Arrived() || c.Target > c.history.Tick() && !c.LooksAhead {
		c.pending = nil
		return c.Arrived()
	}
	run := c.nearest()
	if run != c.pending {
		c.uncopiedTicks, c.uncopiedCost = 0, 0
	}
	if c.pending = nil; run != c.shown {
		c.pending = run
	}
	timing := run.MeasureSteps()
	for run.Tick() < c.Target {
		if run.Done() {
			c.Target = run.Tick()
			break
		}
		// Only a step that the history has not made can fail, and that ends the run.
		_ = run.Step(c.history.keyAt(run.Tick()))
		c.timing = *timing
		c.uncopiedTicks, c.uncopiedCost = c.uncopiedTicks+1, c.uncopiedCost+timing.Total()
		left := c.Target - run.Tick()
		if run == c.pending && left > 0 && c.uncopiedTicks >= left && c.uncopiedCost >= worthCopying(run.Bytes()) {
			c.leaveCopy(run)
		}
		if left > 0 && time.Now().After(deadline) {
			return false
		}
	}
	c.shown, c.pending = run, nil
	return true
}

// nearest gives the run from which the target is soonest reached.
func (c *Cursor) nearest() *stage.Run {
	h := c.history
	i := h.keyframeAt(c.Target)
	from := h.keyframes[i].run.Tick()
	c.trail = slices.DeleteFunc(c.trail, func(run *stage.Run) bool { return run.Tick() <= from || run.Tick() > c.Target })
	if len(c.trail) > 0 {
		from = c.trail[len(c.trail)-1].Tick()
	}
	for _, run := range []*stage.Run{c.shown, c.pending} {
		if run != nil && run.Tick() <= c.Target && run.Tick()+nearTicks > from {
			return run
		}
	}
	if len(c.trail) > 0 {
		return c.trail[len(c.trail)-1].Clone()
	}
	for ; ; i-- {
		if run := h.keyframes[i].restore(h.setup); run != nil {
			return run
		}
	}
}

func (c *Cursor) leaveCopy(run *stage.Run) {
	clone := run.Clone()
	room := max(c.history.Budget/16/clone.Bytes(), 1)
	c.trail, c.uncopiedTicks, c.uncopiedCost = append(c.trail, clone), 0, 0
	c.trail = slices.Delete(c.trail, 0, max(len(c.trail)-room, 0))
}
