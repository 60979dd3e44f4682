package script

import (
	"math"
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

// stepTask is step, with the instructions that differ in a task.
func (t *taskTracer) stepTask(a *activation) (condition term, other *activation) {
	in := compile.Instruction(a.fn.Proto.Code[a.pc])
	t.bill.Instruction(in)
	t.needRegisters(a, a.used)
	switch op := in.Op(); op {
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		left, right := a.operand(in.B()), a.operand(in.C())
		if t.bill.Compare(left); hasIdentity(left) && hasIdentity(right) {
			t.fetch(a)
			t.reject("it compares tables, functions or handles")
		}
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
		t.fetch(a)
		a.set(in.A(), t.arithmetic(arithmetic[op], a.operand(in.B()), a.operand(in.C())))
		return 0, nil
	case lua.OP_FORPREP:
		t.fetch(a)
		t.needNumbers(a.registers[in.A() : in.A()+3])
		a.set(in.A(), t.arithmetic(formula.Subtract, a.registers[in.A()], a.registers[in.A()+2]))
		a.pc += in.Jump()
		return 0, nil
	case lua.OP_TFORLOOP:
		return t.iterate(a, t.fetch(a))
	case lua.OP_FORLOOP:
		return t.loop(a, t.fetch(a))
	case lua.OP_CALL, lua.OP_TAILCALL:
		t.callFrom(a, t.fetch(a))
		return 0, nil
	case lua.OP_RETURN:
		t.fetch(a)
		t.bill.Return(&a.frame, a.used)
		t.returnFrom(a, a.span(in.A(), in.B()))
		return 0, nil
	case lua.OP_GETUPVAL, lua.OP_SETUPVAL, lua.OP_GETGLOBAL, lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SETTABLE, lua.OP_SETTABLEKS,
		lua.OP_SELF, lua.OP_NEWTABLE, lua.OP_LEN:
		t.access(a, t.fetch(a))
		return 0, nil
	}
	return t.step(a)
}

func hasIdentity(value lua.LValue) bool {
	return value.Type() == lua.LTTable || value.Type() == lua.LTFunction || value.Type() == lua.LTUserData
}

// needRegisters leaves it to Lua to grow the stack, which counts as memory.
func (t *taskTracer) needRegisters(a *activation, count int) {
	if a.frame.LocalBase+count > t.point.room {
		t.reject("it needs more room for its locals")
	}
}

func (t *taskTracer) needNumbers(values []lua.LValue) {
	for _, value := range values {
		if value.Type() != lua.LTNumber {
			t.reject("it has %s in the place of a number", describe(value))
		}
	}
}

// arithmetic is compute as the interpreter does it, which never gives -0.
func (t *taskTracer) arithmetic(op formula.Op, a, b lua.LValue) lua.LValue {
	isPlain := func(value lua.LValue) bool {
		if number, known := value.(lua.LNumber); known {
			return number != 0 || !math.Signbit(float64(number))
		}
		return t.plainZero[value]
	}
	result := t.compute(op, a, b)
	if plain := op == formula.Add && (isPlain(a) || isPlain(b)) || op == formula.Subtract && isPlain(a); !plain {
		result = t.compute(formula.Add, result, lua.LNumber(0))
	}
	t.plainZero[result] = true
	return result
}

// loop is the end of the body of a numeric for.
func (t *taskTracer) loop(a *activation, in compile.Instruction) (condition term, other *activation) {
	last, step := a.registers[in.A()+1], a.registers[in.A()+2]
	counter := t.arithmetic(formula.Add, a.registers[in.A()], step)
	a.set(in.A(), counter)
	var goesOn lua.LValue
	switch rises := t.compute(formula.Less, lua.LNumber(0), step); rises {
	case lua.LNumber(1):
		goesOn = t.compute(formula.LessOrEqual, counter, last)
	case lua.LNumber(0):
		goesOn = t.compute(formula.LessOrEqual, last, counter)
	default:
		goesOn = t.apply(formula.Select, rises, t.compute(formula.LessOrEqual, counter, last), t.compute(formula.LessOrEqual, last, counter))
	}
	if goesOn == lua.LNumber(0) {
		a.used = in.A() + 1
		return 0, nil
	}
	if unknown, ok := goesOn.(term); ok {
		condition, other = unknown, a.clone()
		other.used = in.A() + 1
	}
	a.set(in.A()+3, counter)
	a.pc += in.Jump()
	return condition, other
}

func (t *taskTracer) callFrom(a *activation, in compile.Instruction) {
	args, isTail := a.span(in.A()+1, in.B()), in.Op() == lua.OP_TAILCALL
	fn, ok := a.registers[in.A()].(*object)
	if !ok || fn.kind != functionValue {
		results := t.callBuiltIn(a, in, args)
		if t.needRegisters(a, in.A()+1+len(args)+len(results)); isTail {
			t.returnFrom(a, results)
		} else {
			a.receive(in.A(), in.C()-1, results)
		}
		return
	}
	at := a.frame.LocalBase + in.A()
	frame, caller := sandbox.Frame{Index: a.frame.Index + 1, Base: at, LocalBase: at + 1, ReturnBase: at, NRet: in.C() - 1}, a
	if isTail {
		frame, caller = a.frame, a.caller
		frame.TailCalls++
	}
	switch frame.NArgs = len(args); {
	case fn.proto.IsVarArg != 0:
		t.reject("it calls a function that uses ...")
	case frame.Index >= sandbox.MaxPlainCalls:
		t.reject("its calls nest too deeply")
	}
	t.bill.Call(fn.proto)
	t.needRegisters(a, in.A()+1+max(int(fn.proto.NumUsedRegisters), len(args)))
	t.running = activate(fn, frame, caller)
	copy(t.running.registers[:fn.proto.NumParameters], args)
	if t.running.used = int(fn.proto.NumUsedRegisters); isTail {
		t.running.used--
	}
}

func (t *taskTracer) returnFrom(a *activation, results []lua.LValue) {
	if a.caller == nil {
		t.outcome.deeds, t.outcome.ends = t.deeds, true
		return
	}
	// Other ways share the caller.
	t.running = a.caller.clone()
	t.running.receive(a.frame.Base-a.caller.frame.LocalBase, a.frame.NRet, results)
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
