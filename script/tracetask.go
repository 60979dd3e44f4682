package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/script/sandbox/compile"
	"stagerun/sim/formula"
)

// Every task computes the terms of all the ways, so past these sizes Lua is as fast.
const (
	maxTaskForks   = 64
	maxTaskTerms   = 500
	maxTaskSources = 128
)

// taskTracer has the tracer follow a task from one wait to the next ones. It adds what a formula cannot do: calls that
// are suspended, loops, variables outside, and commands. A way that it cannot follow is left to Lua.
type taskTracer struct {
	tracer
	*way
	program *taskProgram
	point   *point
	// sample is a task at the point, and values what each source is in the trace.
	sample *task
	values []lua.LValue
	// captured counts the locals that closures share with the task.
	captured int
	// plainZero is the terms that cannot be -0.
	plainZero map[lua.LValue]bool
}

// way is one way through a resume, as far as it has been traced.
type way struct {
	deeds
	running *activation
	outcome *outcome
	// taken is the conditions that led here.
	taken *guard
	// speed and angle are what the way has set at once, if anything. With steered, they are not known.
	speed, angle           lua.LValue
	steered, moved, killed bool
}

func (h *Host) traceTask(sample *task) *taskProgram {
	t := &taskTracer{
		tracer: tracer{call: call{h: h}}, program: &taskProgram{start: &outcome{}}, point: sample.point, sample: sample,
		plainZero: map[lua.LValue]bool{},
	}
	// The zero Term, which stands where an effect has none, is one that costs little.
	t.builder.Number(1)
	at := t.point.wait.because("")
	t.path, t.line = at.path, at.line
	first := &way{running: t.resumed(), outcome: t.program.start}
	first.bill.Enter()
	// Breadth first, so that a loop with no known end does not use up the forks.
	for ways, next := []*way{first}, 0; next < len(ways); next++ {
		t.way = ways[next]
		ways = append(ways, t.follow(len(ways) < 2*maxTaskForks)...)
	}
	needed := t.program.start.appendTerms(slices.Clone(t.program.angles))
	for _, input := range t.program.inputs {
		needed = append(needed, input.a, input.b)
	}
	for _, l := range t.program.limits {
		needed = append(needed, l.term)
	}
	t.program.formula = t.builder.Pruned(at.path, at.line, needed)
	t.program.readsPlace = t.program.formula.Reads(formula.X) || t.program.formula.Reads(formula.Y)
	return t.program
}

// resumed makes the calls of the point, and gives the innermost.
func (t *taskTracer) resumed() (a *activation) {
	values, numbers, objects := make([]lua.LValue, len(t.point.registers)), 0, 0
	for i, register := range t.point.registers {
		switch {
		case register.kind.isNumeric():
			values[i] = t.numeric(register.kind, t.input(taskInput{kind: registerInput, index: numbers}))
			numbers++
		case register.kind.isObject():
			values[i] = t.addSource(source{sourceKey: sourceKey{from: noSource, index: objects}}, t.sample.objects[objects])
			if register.kind == capturedValue {
				t.captured++
			}
			objects++
		case register.kind == ownBullet:
			values[i] = theBullet{}
		default:
			values[i] = register.constant
		}
	}
	if len(t.point.frames) == 0 {
		a = activate(values[0].(*object), sandbox.Frame{LocalBase: 1, NArgs: len(values) - 1, NRet: lua.MultRet}, nil)
		copy(a.registers[:a.fn.Proto.NumParameters], values[1:])
		a.used = int(a.fn.Proto.NumUsedRegisters)
	}
	for i, frame := range t.point.frames {
		end := len(values)
		if i+1 < len(t.point.frames) {
			end = t.point.frames[i+1].Base
		}
		a = activate(values[frame.Base].(*object), frame, a)
		a.pc, a.used = frame.Pc, copy(a.registers, values[frame.LocalBase:end])
	}
	return a
}

func activate(fn *object, frame sandbox.Frame, caller *activation) *activation {
	a := &activation{fn: fn.sample.(*lua.LFunction), self: fn, frame: frame, caller: caller}
	a.set(int(a.fn.Proto.NumUsedRegisters), lua.LNil)
	return a
}

// follow traces the way to its end, or to a fork, whose two ways it gives.
func (t *taskTracer) follow(mayFork bool) (ways []*way) {
	defer func() {
		if t.problem != nil {
			_ = recover()
			t.outcome.obstacle, t.problem = obstacle{t.path, t.line, t.problem.Message}, nil
		}
	}()
	for t.outcome.next == nil && !t.outcome.ends {
		condition, other := t.stepCapturing(t.running)
		if t.builder.Len() > maxTaskTerms || len(t.program.sources) > maxTaskSources {
			t.reject("it does too much between two waits")
		}
		if other == nil {
			continue
		}
		if holds, known := t.taken.decides(condition); known {
			if !holds {
				t.running = other
			}
			continue
		}
		if !mayFork {
			t.reject("it has too many branches, or a loop without a wait whose length varies")
		}
		so, not := t.fork(condition, true, t.running), t.fork(condition, false, other)
		t.outcome.condition, t.outcome.ifSo, t.outcome.ifNot = formula.Term(condition), so.outcome, not.outcome
		return []*way{so, not}
	}
	return nil
}

func (g *guard) decides(condition term) (holds, known bool) {
	for ; g != nil; g = g.outer {
		if g.condition == condition {
			return g.want, true
		}
	}
	return false, false
}

func (w way) fork(condition term, holds bool, running *activation) *way {
	w.limits, w.effects, w.stores = slices.Clip(w.limits), slices.Clip(w.effects), slices.Clip(w.stores)
	w.running, w.outcome, w.taken = running, &outcome{}, w.taken.and(condition, holds)
	return &w
}

// suspend ends the way at a wait whose function is in a register.
func (t *taskTracer) suspend(a *activation, register int, ticks formula.Term) {
	key, shape := waitKey{a.fn.Proto, a.pc}, stackShape{class: t.point.class, room: t.point.room}
	var values []lua.LValue
	var live []bool
	for end := a.frame.LocalBase + register; a != nil; a, end = a.caller, a.frame.Base {
		frame := a.frame
		frame.Pc = a.pc
		shape.frames = slices.Insert(shape.frames, 0, frame)
		values = slices.Concat([]lua.LValue{a.self}, a.registers[:end-frame.LocalBase], values)
		own := make([]bool, 1+end-frame.LocalBase)
		for i := range own[1:] {
			own[1+i] = compile.IsLive(a.fn.Proto, a.pc, i)
		}
		live = append(own, live...)
	}
	end, numbers, objectsMove := outcome{deeds: t.deeds, ticks: ticks}, 0, false
	for i, value := range values {
		register := t.typeInTrace(value)
		if shape.registers = append(shape.registers, register); register.kind.isNumeric() {
			// A number that will never be read may stay as it was.
			number := t.asNumber(value)
			if live[i] && (numbers >= t.point.numbers || number != formula.Term(t.input(taskInput{kind: registerInput, index: numbers}))) {
				end.numbers = append(end.numbers, store{numbers, number})
			}
			numbers++
		} else if register.kind.isObject() {
			// The first sources are the task's objects.
			from := value.(*object).source
			objectsMove = objectsMove || from != len(end.objects) || from >= t.point.objects
			end.objects = append(end.objects, from)
		}
	}
	if !objectsMove {
		end.objects = nil
	}
	if end.next = t.h.compiler.waitAt(key).pointFor(&shape); end.next == nil {
		t.reject(tooManyShapes)
	}
	*t.outcome = end
}

func (t *taskTracer) typeInTrace(value lua.LValue) valueType {
	switch v := value.(type) {
	case *object:
		return v.valueType
	case theBullet:
		return valueType{kind: ownBullet}
	case method:
		t.reject("it waits among the arguments of a method")
	case *literal:
		t.reject("it makes a table and keeps it")
	case term:
		return valueType{kind: numberValue}
	case *choice:
		return valueType{kind: flagValue}
	}
	return t.h.typeOf(value, t.sample.owner)
}

// numeric is the value that a column stands for, and asNumber the reverse.
func (t *taskTracer) numeric(kind valueKind, column term) lua.LValue {
	if kind == flagValue {
		return &choice{condition: column, ifSo: lua.LTrue, ifNot: lua.LFalse, only: lua.LTBool}
	}
	return column
}

func (t *taskTracer) asNumber(value lua.LValue) formula.Term {
	if value.Type() == lua.LTBool {
		value = t.truth(value)
	}
	return t.term(value, "a value")
}

func (t *taskTracer) input(input taskInput) term {
	index := slices.Index(t.program.inputs, input)
	if index < 0 {
		index, t.program.inputs = len(t.program.inputs), append(t.program.inputs, input)
	}
	return t.load(formula.FirstField + formula.Input(index))
}
