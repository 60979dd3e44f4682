package script

import (
	"slices"

	"stagerun/internal/detmath"
	"stagerun/sim/formula"
)

const (
	maxGroups     = 16
	smallestBatch = 8
	ownerSlots    = 4096
)

// taskBatch is some parked tasks that are due one after another. All are computed from the world as it is before the
// first, and then take effect in order, for as long as nothing that one of them read has changed.
type taskBatch struct {
	groups []*taskGroup
	// inUse counts the groups of this batch.
	inUse   int
	runs    []run
	streams []expectedStream
	// size follows how many tasks get through, since the work for those after a stop is lost.
	size int
	// stored is true once a task of this batch has assigned to something.
	stored bool
	// owners has the number of the last batch with a task of a bullet that has several, by the low bits of its ID.
	owners [ownerSlots]uint16
	number uint16
}

// run is some tasks of a group that are due one after another.
type run struct {
	group      *taskGroup
	first, end int
}

type expectedStream struct {
	event  *Event
	stream detmath.Stream
}

// resumeParked resumes the first few of some tasks, of which the first is parked. If it gives true, the next needs Lua.
func (h *Host) resumeParked(due []*task) (done int, needsLua bool) {
	b := &h.compiler.batch
	started := h.enter(due[0].event, nil)
	due = due[:h.collect(due[:min(len(due), max(b.size, smallestBatch))])]
	for _, g := range b.groups[:b.inUse] {
		g.compute()
	}
	if done, needsLua = h.takeEffect(len(due)); done < len(due) {
		b.size = (b.size + 2*done) / 3
	} else {
		b.size = min(b.size+done, formula.Batch)
	}
	for _, g := range b.groups[:b.inUse] {
		g.point.wait.spend(g.cost())
	}
	_ = h.leave(started, nil)
	return done, needsLua
}

// collect puts tasks in groups. It stops before one that is not parked, or whose bullet an earlier one may steer.
func (h *Host) collect(due []*task) int {
	b := &h.compiler.batch
	b.inUse, b.runs, b.streams, b.stored = 0, b.runs[:0], b.streams[:0], false
	b.number++
	if h.Costs != nil {
		if other := slices.IndexFunc(due, func(t *task) bool { return t.event != h.event }); other >= 0 {
			due = due[:other]
		}
	}
	for n := 0; n < len(due); {
		t := due[n]
		if t.ended() {
			n++
			continue
		}
		if t.point == nil || t.hasSiblings && !b.claim(t) && n > 0 {
			return n
		}
		g := h.groupFor(t)
		if g == nil {
			return n
		}
		first := g.count
		n = g.take(due, n)
		for i := first; i < g.count && g.program.anyDraws; i++ {
			g.streams[i] = b.expectDraws(g.tasks[i].event, g.program.draws)
		}
		if last := len(b.runs) - 1; last >= 0 && b.runs[last].group == g {
			b.runs[last].end = g.count
		} else {
			b.runs = append(b.runs, run{g, first, g.count})
		}
	}
	return len(due)
}

// claim is false if the batch may already have a task of the same bullet.
func (b *taskBatch) claim(t *task) bool {
	owner := &b.owners[t.owner.First%ownerSlots]
	last := *owner
	*owner = b.number
	return last != b.number
}

// take adds the nth task, and those after it that need no check but of their point. It gives the index of the next.
func (g *taskGroup) take(due []*task, n int) int {
	at, i := g.point, uint(g.count)
	for t := due[n]; ; {
		j := i % formula.Batch
		g.tasks[j], g.poses.IDs[j], g.places[j] = t, t.owner.First, uint8(n)
		if i, n = i+1, n+1; n >= len(due) {
			break
		}
		if t = due[n]; t.point != at || t.hasSiblings {
			break
		}
	}
	g.count = int(i)
	return n
}

// groupFor is nil if there are too many.
func (h *Host) groupFor(t *task) *taskGroup {
	b, p := &h.compiler.batch, t.point
	for _, g := range b.groups[:b.inUse] {
		if g.point == p {
			return g
		}
	}
	if b.inUse == maxGroups {
		return nil
	}
	if p.program == nil || p.misfits > p.patience {
		p.program, p.misfits, p.patience = h.traceTask(t), 0, 2*p.patience+1
	}
	if b.inUse == len(b.groups) {
		b.groups = append(b.groups, &taskGroup{h: h})
	}
	g := b.groups[b.inUse]
	g.point, g.program, g.store, g.count = p, p.program, h.world.Store(p.class), 0
	b.inUse++
	return g
}

func (b *taskBatch) expectDraws(e *Event, draws int) detmath.Stream {
	i := slices.IndexFunc(b.streams, func(s expectedStream) bool { return s.event == e })
	if i < 0 {
		i, b.streams = len(b.streams), append(b.streams, expectedStream{e, e.random})
	}
	before := b.streams[i].stream
	b.streams[i].stream.Skip(draws)
	return before
}

// takeEffect does all of each task's resume or none of it.
func (h *Host) takeEffect(count int) (done int, needsLua bool) {
	for _, r := range h.compiler.batch.runs {
		for g, i := r.group, r.first; i < r.end; {
			o, end := g.nextStretch(i, r.end)
			if end == i {
				return int(g.places[i]), true
			}
			fresh := g.drawAndAssign(o, i, end)
			if fresh > i {
				g.finish(o, i, fresh)
			}
			if fresh < end {
				return int(g.places[fresh]), false
			}
			// An event's last task takes a stand-in boss with it, of which later tasks may have asked.
			if i = end; o.ends && !g.tasks[end-1].event.Busy() {
				return int(g.places[end-1]) + 1, false
			}
		}
	}
	return count, false
}
