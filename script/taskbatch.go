package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/sim/bullets"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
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

// takeEffect does all of each task's resume or none of it.
func (h *Host) takeEffect(due []*task) (done int, needsLua bool) {
	b, stored := &h.compiler.batch, false
	for _, g := range b.groups[:b.inUse] {
		g.program.findChangeable(h.compiler.assigned)
	}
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
		m, o := &g.machine, g.program.start
		for o.ifSo != nil {
			if m.At(o.condition, i) != 0 {
				o = o.ifSo
			} else {
				o = o.ifNot
			}
		}
		if o.next == nil || !o.allows(m, i) || !h.vm.Pay(o.bill) {
			if t.obstacle = &o.obstacle; o.next == nil {
				g.point.wait.lose(o.obstacle)
			}
			return n, true
		}
		if g.program.anyDraws {
			if g.program.draws = o.draws; o.draws > 0 {
				h.streamOf(t.event).Skip(o.draws)
			}
		}
		stored = stored || len(o.stores) > 0
		g.apply(o, t, i)
	}
	return len(due), false
}

func (o *outcome) allows(m *formula.Machine, i int) bool {
	for _, l := range o.limits {
		if value := m.At(l.term, i); !(value >= l.low && value <= l.high) {
			return false
		}
	}
	return true
}

// apply takes the ith task to its next wait.
func (g *taskGroup) apply(o *outcome, t *task, i int) {
	h, m := g.h, &g.machine
	for j := range o.effects {
		switch e := &o.effects[j]; e.kind {
		case pointEffect:
			d := &g.directions[e.direction]
			g.store.Point(t.owner.First, e.course.HasSpeed, m.At(e.a, i), m.At(e.b, i), bullets.Vec{X: d.x[i], Y: d.y[i]})
		case courseEffect:
			course := e.course
			course.Speed, course.Angle, course.Ease.Ticks = m.At(e.a, i), m.At(e.b, i), int(math.Ceil(m.At(e.ticks, i)))
			g.store.SetCourse(t.owner, course)
		case teleportEffect:
			g.store.Teleport(t.owner, scene.Vec{X: float32(m.At(e.a, i)), Y: float32(m.At(e.b, i))})
		}
	}
	for _, stored := range o.stores {
		s := &g.program.sources[stored.to]
		if number := m.At(stored.term, i); s.kind == flagValue {
			s.write(g.sources[s.from].object(i), lua.LBool(number != 0))
		} else {
			s.write(g.sources[s.from].object(i), h.vm.Number(number))
		}
	}
	if o.next != t.point {
		t.point, t.numbers = o.next, append(t.numbers, make([]float64, max(o.next.numbers-len(t.numbers), 0))...)
	}
	for _, stored := range o.numbers {
		t.numbers[stored.to] = m.At(stored.term, i)
	}
	if o.objects != nil {
		t.objects = t.objects[:0]
		for _, from := range o.objects {
			t.objects = append(t.objects, g.sources[from].object(i))
		}
	}
	if wait := g.point.wait; wait.credit < fullCredit {
		wait.credit++
	}
	h.compiler.resumes++
	h.sleeping.Add(h.world.Tick+int(math.Ceil(m.At(o.ticks, i))), t)
}
