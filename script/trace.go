package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/script/sandbox/compile"
	"stagerun/sim/formula"
)

// activation is a Lua function being traced.
type activation struct {
	fn        *lua.LFunction
	registers []lua.LValue
	// top ends the results of a call that keeps them all.
	top int
	// pc is the next instruction. Once it is returned, the registers are the results.
	pc    int
	guard *guard

	// The rest is for a task, whose calls outlast a trace. The interpreter would have used registers in use.
	self   *object
	frame  sandbox.Frame
	caller *activation
	used   int
}

const returned = math.MaxInt

func (a *activation) set(register int, value lua.LValue) {
	for len(a.registers) <= register {
		a.registers = append(a.registers, lua.LNil)
	}
	a.registers[register], a.used = value, max(a.used, register+1)
}

func (a *activation) clone() *activation {
	clone := *a
	clone.registers = slices.Clone(a.registers)
	return &clone
}

// receive puts the results of a call in the registers from first on. With lua.MultRet, all of them are wanted.
func (a *activation) receive(first, wanted int, results []lua.LValue) {
	results = slices.Clone(results)
	for i := range max(wanted, len(results)) {
		a.set(first+i, argument(results, i))
	}
	if a.top = first + wanted; wanted == lua.MultRet {
		a.top = first + len(results)
	}
	a.used = a.top
}

func (a *activation) operand(operand int) lua.LValue {
	if operand&compile.ConstantBit != 0 {
		return a.fn.Proto.Constants[operand&^compile.ConstantBit]
	}
	return a.registers[operand]
}

// span is count-1 registers from first, or with a count of 0, all up to the top.
func (a *activation) span(first, count int) []lua.LValue {
	if count == 0 {
		return a.registers[first:a.top]
	}
	return a.registers[first : first+count-1]
}

func (t *tracer) invoke(callee lua.LValue, args []lua.LValue) []lua.LValue {
	if either, ok := callee.(*choice); ok {
		return t.invokeEither(either, args)
	}
	fn, ok := callee.(*lua.LFunction)
	switch {
	case !ok:
		t.reject("it calls %s", describe(callee))
	case fn.IsG || fn.Env == nil:
		return []lua.LValue{t.builtIn(t.h.vm.NameOf(fn), args)}
	}
	t.depth++
	defer func() { t.depth-- }()
	a := &activation{fn: fn, registers: make([]lua.LValue, 0, fn.Proto.NumUsedRegisters+1)}
	a.set(int(fn.Proto.NumUsedRegisters), lua.LNil)
	copy(a.registers[:fn.Proto.NumParameters], args)
	if t.merging {
		return t.runMerged(a)
	}
	return t.runPaths(a)
}

var arithmetic = map[int]formula.Op{
	lua.OP_ADD: formula.Add, lua.OP_SUB: formula.Subtract, lua.OP_MUL: formula.Multiply, lua.OP_DIV: formula.Divide,
	lua.OP_LT: formula.Less, lua.OP_LE: formula.LessOrEqual,
}

var refusedInstructions = map[int]string{
	lua.OP_SETGLOBAL: "it assigns to a global", lua.OP_SETUPVAL: "it assigns to a variable outside itself",
	lua.OP_SETTABLE: "it assigns to a field", lua.OP_SETTABLEKS: "it assigns to a field; return the new value instead",
	lua.OP_NEWTABLE: "it makes a table", lua.OP_CLOSURE: "it makes a function", lua.OP_SELF: "it calls a method",
	lua.OP_VARARG: "it uses ...", lua.OP_FORPREP: "it has a loop", lua.OP_LEN: "it takes a length",
}

// fetch takes the next instruction.
func (t *tracer) fetch(a *activation) compile.Instruction {
	proto := a.fn.Proto
	t.path, t.line = proto.SourceName, proto.DbgSourcePositions[a.pc]
	t.count(1)
	a.pc++
	return compile.Instruction(proto.Code[a.pc-1])
}

// step traces one instruction. If the next depends on the bullet, a goes on where the condition holds, and other where not.
func (t *tracer) step(a *activation) (condition term, other *activation) {
	in := t.fetch(a)
	switch op := in.Op(); op {
	case lua.OP_JMP:
		a.pc += in.Jump()
	case lua.OP_LOADBOOL:
		a.set(in.A(), lua.LBool(in.B() != 0))
		a.pc += min(in.C(), 1)
	case lua.OP_TEST:
		tested := a.registers[in.A()]
		if condition, other = t.branch(a, t.truth(tested), in.C()); other != nil {
			a.registers[in.A()], other.registers[in.A()] = t.knowing(tested, true), t.knowing(tested, false)
		}
	case lua.OP_EQ:
		return t.branch(a, t.equal(a.operand(in.B()), a.operand(in.C())), in.A())
	case lua.OP_LT, lua.OP_LE:
		return t.branch(a, t.compute(arithmetic[op], a.operand(in.B()), a.operand(in.C())), in.A())
	case lua.OP_TAILCALL:
		a.pc, a.registers = returned, t.invoke(a.registers[in.A()], a.span(in.A()+1, in.B()))
	case lua.OP_RETURN:
		a.pc, a.registers = returned, a.span(in.A(), in.B())
	default:
		t.execute(a, in)
	}
	return condition, other
}

// branch skips the next instruction where holds, which is 1 or 0, differs from expected.
func (t *tracer) branch(a *activation, holds lua.LValue, expected int) (condition term, other *activation) {
	if known, ok := holds.(lua.LNumber); ok {
		if int(known) != expected {
			a.pc++
		}
		return 0, nil
	}
	t.charge(branchCost + len(a.registers))
	other = a.clone()
	a.pc, other.pc = a.pc+1-expected, a.pc+expected
	return term(t.term(holds, "a condition")), other
}

// charge bills the script that defines a formula. No script asks for the trace of a task, so that is free.
func (t *tracer) charge(work int) {
	if t.L != nil {
		t.h.vm.Charge(t.L, work)
	}
}

// count bills the work of tracing, and stops a formula that is past a limit.
func (t *tracer) count(instructions int) {
	t.charge(traceCost * instructions)
	switch t.instructions += instructions; {
	case t.builder.Len() > maxFormulaTerms:
		t.tooLarge = true
		t.reject("it has more operations than the limit of %d", maxFormulaTerms)
	case t.instructions > maxFormulaInstructions || t.depth > maxFormulaDepth:
		t.tooLarge = true
		t.reject("it loops, or its calls nest past the limit of %d levels", maxFormulaDepth)
	}
}

// runPaths traces each way through a function to its end, and picks between their results when the formula runs.
func (t *tracer) runPaths(a *activation) []lua.LValue {
	for a.pc != returned {
		if condition, other := t.step(a); other != nil {
			t.depth++
			results, others := t.runPaths(a), t.runPaths(other)
			t.depth--
			t.checkResultCounts(results, others)
			for i, result := range results {
				if result != others[i] {
					results[i] = term(t.builder.Apply(formula.Select, formula.Term(condition), t.term(result, "a result"), t.term(others[i], "a result")))
				} else if !identical(result, others[i]) {
					t.pathsMatter = true
				}
			}
			return results
		}
	}
	return a.registers
}

func (t *tracer) checkResultCounts(first, second []lua.LValue) {
	if len(first) != len(second) {
		t.reject("one of its branches returns more than another")
	}
}

// execute traces an instruction that does not jump.
func (t *tracer) execute(a *activation, in compile.Instruction) {
	switch op, constants := in.Op(), a.fn.Proto.Constants; op {
	case lua.OP_MOVE:
		a.set(in.A(), a.registers[in.B()])
	case lua.OP_LOADK:
		a.set(in.A(), constants[in.Bx()])
	case lua.OP_LOADNIL:
		for register := in.A(); register <= in.B(); register++ {
			a.set(register, lua.LNil)
		}
	case lua.OP_GETUPVAL:
		a.set(in.A(), sandbox.VariableOf(a.fn, in.B()).Value())
	case lua.OP_GETGLOBAL:
		a.set(in.A(), t.global(a.fn, constants[in.Bx()].String()))
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		a.set(in.A(), t.eachPair(a.registers[in.B()], a.operand(in.C()), t.index))
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
		a.set(in.A(), t.compute(arithmetic[op], a.operand(in.B()), a.operand(in.C())))
	case lua.OP_UNM:
		a.set(in.A(), t.compute(formula.Multiply, a.operand(in.B()), lua.LNumber(-1)))
	case lua.OP_NOT:
		a.set(in.A(), t.each(a.registers[in.B()], func(value lua.LValue) lua.LValue { return lua.LBool(lua.LVIsFalse(value)) }))
	case lua.OP_CALL:
		a.receive(in.A(), in.C()-1, t.invoke(a.registers[in.A()], a.span(in.A()+1, in.B())))
	case lua.OP_CLOSE:
	default:
		reason, known := refusedInstructions[op]
		if !known {
			reason = "it has a loop"
		}
		t.reject("%s", reason)
	}
}

func (t *tracer) global(fn *lua.LFunction, name string) lua.LValue {
	value, ok := t.h.vm.Global(fn, name)
	if ok {
		return value
	}
	if _, isField := formulaInputs[name]; isField || slices.Contains(t.values, name) {
		t.reject("%s is a field of the formula's argument: write function(b), and b.%s", name, name)
	}
	message, _ := t.h.vm.Unknown(name, nil)
	t.reject("%s", message)
	return nil
}

// equal is 1 where two values are equal, and else 0.
func (t *tracer) equal(a, b lua.LValue) lua.LValue {
	if a.Type() == lua.LTNumber && b.Type() == lua.LTNumber {
		return t.compute(formula.Equal, a, b)
	}
	return t.eachPair(a, b, func(a, b lua.LValue) lua.LValue {
		if a.Type() == lua.LTNumber && b.Type() == lua.LTNumber {
			return t.compute(formula.Equal, a, b)
		}
		if _, isShared := a.(sharedText); isShared {
			a, b = b, a
		}
		if _, isShared := b.(sharedText); isShared && a.Type() == lua.LTString {
			return t.compute(formula.Equal, textAsNumber(a), textAsNumber(b))
		}
		return oneIf(a == b)
	})
}

// compute applies an operation, at once if its operands are known.
func (t *tracer) compute(op formula.Op, operands ...lua.LValue) lua.LValue {
	var numbers [2]float64
	for i, operand := range operands {
		number, known := operand.(lua.LNumber)
		if !known {
			return t.apply(op, operands...)
		}
		numbers[i] = float64(number)
	}
	return lua.LNumber(formula.Fold(op, numbers[0], numbers[1]))
}
