package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/script/sandbox/compile"
	"stagerun/sim/formula"
)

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
