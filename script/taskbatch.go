package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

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
	members [formula.Batch]batchMember
	streams []expectedStream
	// size follows how many tasks get through, since the work for those after a stop is lost.
	size int
	// owners has the number of the last batch with a task of a bullet, by the low bits of its ID.
	owners [ownerSlots]uint16
	number uint16
}

// batchMember is a task's group, or -1 if it has ended, and its place there.
type batchMember struct{ group, index int16 }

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
	if done, needsLua = h.takeEffect(due); done < len(due) {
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
	b.inUse, b.streams = 0, b.streams[:0]
	b.number++
	var g *taskGroup
	group := 0
	for i, t := range due {
		if t.thread == nil {
			b.members[i].group = -1
			continue
		}
		owner := &b.owners[t.owner.First%ownerSlots]
		if t.point == nil || *owner == b.number && i > 0 || h.Costs != nil && t.event != h.event {
			return i
		}
		if *owner = b.number; g == nil || g.point != t.point {
			if group = h.groupFor(t); group < 0 {
				return i
			}
			g = b.groups[group]
		}
		if g.program.anyDraws {
			g.streams[g.count] = b.expectDraws(t.event, g.program.draws)
		}
		b.members[i] = batchMember{int16(group), int16(g.count)}
		g.tasks[g.count], g.ids[g.count] = t, t.owner.First
		g.count++
	}
	return len(due)
}

// groupFor is -1 if there are too many.
func (h *Host) groupFor(t *task) int {
	b, p := &h.compiler.batch, t.point
	if i := slices.IndexFunc(b.groups[:b.inUse], func(g *taskGroup) bool { return g.point == p }); i >= 0 || b.inUse == maxGroups {
		return i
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
	return b.inUse - 1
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

func (p *taskProgram) findChangeable(assigned map[string]bool) {
	if p.assignedNames == len(assigned) {
		return
	}
	p.assignedNames, p.changeable = len(assigned), nil
	for i := range p.sources {
		if s := &p.sources[i]; s.kind.isNumeric() && (s.how == upvalueAccess || s.how == fieldAccess) && assigned[s.name] {
			p.changeable = append(p.changeable, i)
		}
	}
}

// stretch is some tasks of a group, one after another, that have taken the same way and have yet to have their effects.
type stretch struct {
	group      *taskGroup
	outcome    *outcome
	first, end int
}

// takeEffect does all of each task's resume or none of it.
func (h *Host) takeEffect(due []*task) (done int, needsLua bool) {
	b, stored := &h.compiler.batch, false
	for _, g := range b.groups[:b.inUse] {
		g.program.findChangeable(h.compiler.assigned)
	}
	var pending stretch
	defer pending.finish()
	for n, t := range due {
		member := b.members[n]
		if member.group < 0 {
			continue
		}
		g, i := b.groups[member.group], int(member.index)
		if g.unfit[i] {
			if t.obstacle = g.obstacle; g.obstacle != nil {
				g.point.misfits++
				g.point.wait.lose(*g.obstacle)
			}
			return n, true
		}
		if stored && g.isStale(i) || g.program.anyDraws && t.event.random != g.streams[i] {
			return n, false
		}
		o := g.outcomeOf(i)
		if o != pending.outcome || o.commands > 0 {
			pending.finish()
			pending = stretch{g, o, i, i}
		}
		if paid := o.next != nil && g.withinLimits && o.commands == 0 && h.vm.Pay(o.bill); !paid && !g.pay(o, i) {
			return n, true
		}
		if pending.end++; g.program.anyDraws {
			if g.program.draws = o.draws; o.draws > 0 {
				h.streamOf(t.event).Skip(o.draws)
			}
		}
		if len(o.stores) > 0 {
			g.assign(o, i)
			stored = true
		}
		if o.ends {
			// An event's last task takes a stand-in boss with it, of which later tasks may have asked.
			if pending.finish(); !t.event.Busy() {
				return n + 1, false
			}
		}
	}
	return len(due), false
}

func (g *taskGroup) outcomeOf(i int) *outcome {
	o := g.program.start
	for o.ifSo != nil {
		if g.machine.At(o.condition, i) != 0 {
			o = o.ifSo
		} else {
			o = o.ifNot
		}
	}
	return o
}

// pay takes the bill of the ith task's resume, unless it needs Lua.
func (g *taskGroup) pay(o *outcome, i int) bool {
	if g.tasks[i].obstacle = nil; o.next == nil && !o.ends {
		g.tasks[i].obstacle = &o.obstacle
		g.point.wait.lose(o.obstacle)
		return false
	}
	bill, fits := o.bill, !slices.ContainsFunc(o.limits, func(l limit) bool { return !l.allows(g.machine.At(l.term, i)) })
	if fits && o.commands > 0 {
		var fired int
		fired, fits = g.canCommand(o, i)
		bill.Work += fired
	}
	if !fits {
		why := g.point.wait.because("before its next wait it changes a laser, waits for 0 ticks, or uses a number or a count that is very large")
		g.tasks[i].obstacle = &why
		g.point.wait.lose(why)
	}
	return fits && g.h.vm.Pay(bill)
}

func (g *taskGroup) assign(o *outcome, i int) {
	for _, stored := range o.stores {
		s := &g.program.sources[stored.to]
		if number := g.machine.At(stored.term, i); s.kind == flagValue {
			s.write(g.sources[s.from].object(i), lua.LBool(number != 0))
		} else {
			s.write(g.sources[s.from].object(i), g.h.vm.Number(number))
		}
	}
}

// finish has the effects happen, and takes the tasks to their next wait or their end.
func (s *stretch) finish() {
	g, o, first, end := s.group, s.outcome, s.first, s.end
	if s.first = end; first == end {
		return
	}
	g.affect(o, first, end)
	h, tasks := g.h, g.tasks[first:end]
	h.compiler.resumes += len(tasks)
	g.point.wait.credit = min(g.point.wait.credit+len(tasks)*o.bill.Work, fullCredit)
	if o.ends {
		for _, t := range tasks {
			h.endTask(t)
		}
		return
	}
	if o.next != g.point || o.objects != nil {
		for i, t := range tasks {
			t.point, t.numbers = o.next, append(t.numbers, make([]float64, max(o.next.numbers-len(t.numbers), 0))...)
			if o.objects != nil {
				t.objects = t.objects[:0]
			}
			for _, from := range o.objects {
				t.objects = append(t.objects, g.sources[from].object(first+i))
			}
		}
	}
	for _, stored := range o.numbers {
		for i, number := range g.machine.Column(stored.term)[first:end] {
			tasks[i].numbers[stored.to] = number
		}
	}
	for i, ticks := range g.machine.Column(o.ticks)[first:end] {
		h.sleeping.Add(h.world.Tick+int(math.Ceil(ticks)), tasks[i])
	}
}
