package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/formula"
)

// A stretch is some tasks of a group, due one after another, that take the same way. They take effect together.

// nextStretch finds how far the tasks from first on take its way, and sets the group's bill for each of them.
// If the first needs Lua, the stretch is empty.
func (g *taskGroup) nextStretch(first, last int) (o *outcome, end int) {
	t, wait := g.tasks[first], g.point.wait
	if g.unfit[first] {
		if t.obstacle = g.obstacle; g.obstacle != nil {
			g.point.misfits++
			wait.lose(*g.obstacle)
		}
		return nil, first
	}
	if o = g.outcomeOf(first); o.next == nil && !o.ends {
		t.obstacle = &o.obstacle
		wait.lose(o.obstacle)
		return nil, first
	}
	g.bill, end = o.bill, g.sameWay(o, first, last)
	reason := "before its next wait it changes a laser, or fires from a line for the first time or when the field is nearly full"
	for i := 0; i < len(o.limits) && !g.withinLimits && end > first; i++ {
		l := &o.limits[i]
		end = first + formula.Within(g.machine.Column(l.term)[first:end], l.low, l.high)
		if end == first {
			reason = l.reason
		}
	}
	if end > first && o.commands > 0 {
		end = g.canCommand(o, first)
	}
	switch {
	case end == first:
		t.obstacle = new(wait.because(reason))
		wait.lose(*t.obstacle)
	case g.h.vm.CanPay(g.bill.Times(end - first)):
	case g.h.vm.CanPay(g.bill):
		end = first + 1
	default:
		end = first
	}
	return o, end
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

// sameWay gives the end of the tasks that can go with the first.
func (g *taskGroup) sameWay(o *outcome, first, last int) (end int) {
	if o.commands > 0 {
		return first + 1
	}
	if o == g.program.start && !g.anyUnfit && !o.ends {
		return last
	}
	for end = first + 1; end < last && !g.unfit[end] && g.outcomeOf(end) == o; end++ {
		if o.ends && len(g.tasks[end-1].event.tasks) <= end-first {
			break
		}
	}
	return end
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

// drawAndAssign does the part of a stretch that later tasks can see. It stops at the first that has read something stale.
func (g *taskGroup) drawAndAssign(o *outcome, first, end int) int {
	p, b := g.program, &g.h.compiler.batch
	p.findChangeable(g.h.compiler.assigned)
	if !p.anyDraws && len(o.stores) == 0 && (!b.stored || len(p.changeable) == 0) {
		return end
	}
	if !p.anyDraws && len(o.stores) == 1 && len(p.changeable) == 1 && p.changeable[0] == o.stores[0].to {
		if s := &p.sources[p.changeable[0]]; s.how == upvalueAccess && s.kind == numberValue {
			b.stored = true
			return g.sources[p.changeable[0]].replace(g.machine.Column(o.stores[0].term)[:end], first)
		}
	}
	for i := first; i < end; i++ {
		if b.stored && g.isStale(i) || p.anyDraws && g.tasks[i].event.random != g.streams[i] {
			return i
		}
		if p.draws = o.draws; o.draws > 0 {
			g.h.streamOf(g.tasks[i].event).Skip(o.draws)
		}
		for _, stored := range o.stores {
			g.assign(stored, i)
			b.stored = true
		}
	}
	return end
}

// replace is drawAndAssign for the usual closure, whose one variable is a number.
func (c *sourceColumn) replace(numbers []float64, first int) int {
	for i := first; i < len(numbers); i++ {
		j := i & c.mask & (formula.Batch - 1)
		variable := c.variables[j]
		if math.Float64bits(float64(variable.Peek().(lua.LNumber))) != math.Float64bits(c.numbers[j]) {
			return i
		}
		variable.SetNumber(numbers[i])
	}
	return len(numbers)
}

// isStale reports whether an earlier task has assigned to something that the ith has read.
func (g *taskGroup) isStale(i int) bool {
	for _, index := range g.program.changeable {
		var now lua.LValue
		s, column := &g.program.sources[index], &g.sources[index]
		if s.how == upvalueAccess {
			now = column.variables[i&column.mask].Peek()
		} else {
			table := g.sources[s.from].object(i).(*lua.LTable)
			if now, _ = sandbox.PeekOwnField(table, s.name); now == nil {
				now, _ = sandbox.PeekField(table, s.name)
			}
		}
		if math.Float64bits(numberOf(now)) != math.Float64bits(column.numbers[i&column.mask]) {
			return true
		}
	}
	return false
}

func (g *taskGroup) assign(stored store, i int) {
	s, column, number := &g.program.sources[stored.to], &g.sources[stored.to], g.machine.At(stored.term, i)
	switch isNumber := s.kind == numberValue; {
	case s.how == upvalueAccess && isNumber:
		column.variables[i&column.mask].SetNumber(number)
	case s.how == upvalueAccess:
		column.variables[i&column.mask].Set(lua.LBool(number != 0))
	case isNumber:
		sandbox.ReplaceField(g.sources[s.from].object(i).(*lua.LTable), s.name, g.h.vm.Number(number))
	default:
		sandbox.ReplaceField(g.sources[s.from].object(i).(*lua.LTable), s.name, lua.LBool(number != 0))
	}
}

// finish pays for a stretch, has its effects happen, and takes its tasks to their next wait or their end.
func (g *taskGroup) finish(o *outcome, first, end int) {
	h, tasks := g.h, g.tasks[first:end]
	h.vm.Pay(g.bill.Times(len(tasks)))
	g.affect(o, first, end)
	h.compiler.resumes += len(tasks)
	g.point.wait.credit = min(g.point.wait.credit+len(tasks)*o.bill.Work, fullCredit)
	if o.ends {
		for _, t := range tasks {
			h.endTask(t)
			h.reuse(t)
		}
		return
	}
	if o.next != g.point || o.objects != nil {
		for i, t := range tasks {
			t.point, t.numbers = o.next, slices.Grow(t.numbers, max(o.next.numbers-len(t.numbers), 0))[:o.next.numbers]
			if o.objects != nil {
				t.objects = t.objects[:0]
			}
			for _, from := range o.objects {
				t.objects = append(t.objects, g.sources[from].object(first+i))
			}
		}
	}
	for _, stored := range o.numbers {
		for i, number := range g.machine.Column(stored.term)[first:][:len(tasks)] {
			tasks[i].numbers[stored.to] = number
		}
	}
	for ticks := g.machine.Column(o.ticks)[first:end]; len(ticks) > 0; {
		same := formula.Within(ticks, ticks[0], ticks[0])
		h.sleeping.AddAll(h.world.Tick+int(math.Ceil(ticks[0])), tasks[:same])
		ticks, tasks = ticks[same:], tasks[same:]
	}
}
