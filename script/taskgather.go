package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/formula"
)

// sourceColumn is the value of a source for each task.
type sourceColumn struct {
	// mask is 0 if all have the first value, and else keeps an index as it is.
	mask    int
	objects [formula.Batch]lua.LValue
	numbers [formula.Batch]float64
	// variables is for an upvalue that is a number or a flag.
	variables [formula.Batch]*sandbox.Variable
}

func (c *sourceColumn) object(i int) lua.LValue { return c.objects[i&c.mask] }

// gather reads a source for each task, or only once if they all read it from the same thing.
func (g *taskGroup) gather(s *source, into *sourceColumn) {
	into.mask = formula.Batch - 1
	switch {
	case s.how == objectAccess:
		g.gatherObjects(s.index, into)
	case s.from == noSource || g.sources[s.from].mask == 0 && s.kind != ownBullet:
		if into.mask = 0; !g.gatherOne(s, into, 0) {
			for i := range g.count {
				g.misfit(i)
			}
		}
	case s.how == upvalueAccess && s.kind == numberValue:
		g.gatherNumbers(s, into)
	case s.how == upvalueAccess && s.kind == ownBullet:
		g.checkOwners(s, into)
	case (s.how == upvalueAccess || s.how == envAccess) && !s.kind.isNumeric() && g.closuresAgree(s) && g.gatherOne(s, into, 0):
		into.mask = 0
	default:
		if g.gatherOrMisfit(s, into, 0); into.objects[0] != nil && (s.how == fieldAccess || s.how == ownFieldAccess) {
			g.gatherFields(s, into)
		} else {
			for i := 1; i < g.count; i++ {
				g.gatherOrMisfit(s, into, i)
			}
		}
		if s.kind.isObject() && !slices.ContainsFunc(into.objects[1:g.count], func(v lua.LValue) bool { return !sandbox.Same(v, into.objects[0]) }) {
			into.mask = 0
		}
	}
}

func (g *taskGroup) gatherOrMisfit(s *source, into *sourceColumn, i int) {
	if !g.gatherOne(s, into, i) {
		g.misfit(i)
	}
}

// The next three are gatherOne for each task, for what closures mostly hold.

func (g *taskGroup) gatherNumbers(s *source, into *sourceColumn) {
	index := s.index
	for i, from := range g.sources[s.from].objects[:g.count] {
		if fn, ok := from.(*lua.LFunction); ok {
			variable := sandbox.VariableOf(fn, index)
			if number, ok := variable.Peek().(lua.LNumber); ok {
				into.numbers[i], into.variables[i] = float64(number), variable
				continue
			}
		}
		g.gatherOrMisfit(s, into, i)
	}
}

func (g *taskGroup) checkOwners(s *source, into *sourceColumn) {
	from, index, class := &g.sources[s.from], s.index, g.point.class
	for i, id := range g.poses.IDs[:g.count] {
		if fn, ok := from.objects[i&from.mask&(formula.Batch-1)].(*lua.LFunction); ok {
			if thing, ok := sandbox.VariableOf(fn, index).Peek().(handle); ok && thing.First == id && thing.Class == class && !thing.group {
				continue
			}
		}
		g.gatherOrMisfit(s, into, i)
	}
}

// gatherFields is gatherOne for the tasks after the first, whose tables are mostly of one class with its.
func (g *taskGroup) gatherFields(s *source, into *sourceColumn) {
	from := &g.sources[s.from]
	model := from.object(0).(*lua.LTable)
	modelOwn, isModel := sandbox.PeekFieldLike(model, model, s.name)
	for i := 1; i < g.count; i++ {
		if table, ok := from.object(i).(*lua.LTable); ok && isModel {
			own, isLike := sandbox.PeekFieldLike(table, model, s.name)
			if number, ok := own.(lua.LNumber); ok && s.kind == numberValue {
				into.numbers[i] = float64(number)
				continue
			}
			if thing, ok := own.(handle); ok && s.kind == ownBullet && thing == (handle{Ref: g.tasks[i].owner}) {
				continue
			}
			if isLike && sandbox.Same(own, modelOwn) && s.kind != ownBullet && s.kind != otherValue {
				into.objects[i], into.numbers[i] = into.objects[0], into.numbers[0]
				continue
			}
		}
		g.gatherOrMisfit(s, into, i)
	}
}

// closuresAgree reports whether they all hold one thing, which is no task's own bullet.
func (g *taskGroup) closuresAgree(s *source) bool {
	closures := g.sources[s.from].objects[:g.count]
	first, ok := closures[0].(*lua.LFunction)
	if !ok || s.kind == otherValue {
		return false
	}
	if s.how == envAccess {
		return !slices.ContainsFunc(closures, func(v lua.LValue) bool { fn, ok := v.(*lua.LFunction); return !ok || fn.Env != first.Env })
	}
	index := s.index
	value := sandbox.VariableOf(first, index).Peek()
	return !slices.ContainsFunc(closures, func(v lua.LValue) bool {
		fn, ok := v.(*lua.LFunction)
		return !ok || !sandbox.Same(sandbox.VariableOf(fn, index).Peek(), value)
	})
}

func (g *taskGroup) gatherObjects(index int, into *sourceColumn) {
	tasks := g.tasks[:g.count]
	first := tasks[0].objects[index]
	into.objects[0], into.mask = first, 0
	for _, t := range tasks[1:] {
		if !sandbox.Same(t.objects[index], first) {
			into.mask = formula.Batch - 1
			break
		}
	}
	for i := 1; i < len(tasks) && into.mask != 0; i++ {
		into.objects[i] = tasks[i].objects[index]
	}
}

// gatherOne is false if the ith task does not find what the program assumes.
func (g *taskGroup) gatherOne(s *source, into *sourceColumn, i int) bool {
	var from lua.LValue
	if into.objects[i] = nil; s.from != noSource {
		if from = g.sources[s.from].object(i); from == nil {
			return false
		}
	}
	value, bill := s.read(from)
	if bill != s.bill || g.h.typeOf(value, g.tasks[i].owner) != s.valueType {
		g.obstacle = &s.obstacle
		return false
	}
	if into.objects[i], into.numbers[i] = value, numberOf(value); s.how == upvalueAccess {
		into.variables[i] = sandbox.VariableOf(from.(*lua.LFunction), s.index)
	}
	return true
}
