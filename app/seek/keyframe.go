package seek

import (
	"runtime"
	"slices"
	"sort"
	"time"

	"stagerun/stage"
)

// GCPercent suits a program that keeps a History. At Go's default, garbage would take as much room again as the copies.
const GCPercent = 50

const (
	// The steps between two keyframes take at least shortestGap, and pass longestGap only when the budget is running out.
	shortestGap, longestGap = 2 * time.Millisecond, 200 * time.Millisecond
	// copyCost is about what Clone takes for each byte. A measured time would count every pause of the process.
	copyCost = 2 * time.Nanosecond
)

// defaultBudget is smaller in a web page, which may be on a phone, and never gives memory back.
func defaultBudget() int {
	if runtime.GOOS == "js" {
		return 48 << 20
	}
	return 200 << 20
}

// keyframe is a copy of a run. It is never stepped, so histories can share it.
type keyframe struct {
	run *stage.Run
	// setup is that of the history that made it.
	setup *setup
	bytes int
	// cost and marks are the history's cost, and its count of marks, at this tick.
	cost  time.Duration
	marks int
}

// restore gives a run to go on with, or nil if one with that setup would not have come here.
func (k keyframe) restore(s *setup) *stage.Run {
	if s == k.setup {
		return k.run.Clone()
	}
	run, ok := k.run.CloneOnto(s.stage, s.options)
	if !ok {
		return nil
	}
	run.SetPrint(nil)
	return run
}

// keyframeAt is the number of the last one at a tick or before it.
func (h *History) keyframeAt(tick int) int {
	return sort.Search(len(h.keyframes), func(i int) bool { return h.keyframes[i].run.Tick() > tick }) - 1
}

// worthCopying is the least time of steps that repays a copy of some size.
func worthCopying(bytes int) time.Duration { return max(shortestGap, time.Duration(bytes)*copyCost) }

// gap is how long the steps from the last keyframe to the next should take.
// It spreads what is left of the budget over the planned ticks, as thinning later would leave some gaps twice as long.
func (h *History) gap() time.Duration {
	last := h.keyframes[len(h.keyframes)-1]
	costAhead := float64(h.cost) * float64(len(h.keys)-last.run.Tick()) / float64(h.Tick())
	copiesLeft := max((h.Budget-h.bytes)/last.bytes, 1)
	// Slow ticks so far need not mean slow ticks ahead, so the forecast counts for little while there is room.
	longest := longestGap
	if h.bytes > h.Budget/4 {
		longest = max(longest, 2*h.cost/time.Duration(len(h.keyframes)))
	}
	return max(min(time.Duration(costAhead)/time.Duration(copiesLeft), longest), worthCopying(4*last.bytes))
}

// keep adds a keyframe. Past the budget, it drops those whose loss leaves the shortest gaps.
func (h *History) keep() {
	clone := h.run.Clone()
	h.keyframes = append(h.keyframes, keyframe{clone, h.setup, clone.Bytes(), h.cost, len(h.marks)})
	h.bytes += clone.Bytes()
	for h.bytes > h.Budget && len(h.keyframes) > 2 {
		gapWithout := func(i int) time.Duration { return h.keyframes[i+1].cost - h.keyframes[i-1].cost }
		drop := 1
		for i := 2; i < len(h.keyframes)-1; i++ {
			if gapWithout(i) < gapWithout(drop) {
				drop = i
			}
		}
		h.bytes -= h.keyframes[drop].bytes
		h.keyframes = slices.Delete(h.keyframes, drop, drop+1)
	}
}
