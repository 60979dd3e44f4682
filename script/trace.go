package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/formula"
	"stagerun/internal/sandbox/compile"
)

// activation is a Lua function being traced.
type activation struct {
	fn        *lua.LFunction
	registers []lua.LValue
	// top ends the results of a call that keeps them all.
	top int
}

func (a *activation) set(register int, value lua.LValue) {
	for len(a.registers) <= register {
		a.registers = append(a.registers, lua.LNil)
	}
	a.registers[register] = value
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
	fn, ok := callee.(*lua.LFunction)
	switch {
	case !ok:
		t.reject("it calls %s", describe(callee))
	case fn.IsG || fn.Env == nil:
		return []lua.LValue{t.builtIn(t.h.vm.NameOf(fn), args)}
	}
	a := &activation{fn: fn}
	a.set(int(fn.Proto.NumUsedRegisters), lua.LNil)
	copy(a.registers[:fn.Proto.NumParameters], args)
	return t.run(a, 0)
}

var arithmetic = map[int]formula.Op{
	lua.OP_ADD: formula.Add, lua.OP_SUB: formula.Subtract, lua.OP_MUL: formula.Multiply, lua.OP_DIV: formula.Divide,
	lua.OP_EQ: formula.Equal, lua.OP_LT: formula.Less, lua.OP_LE: formula.LessOrEqual,
}

var refusedInstructions = map[int]string{
	lua.OP_SETGLOBAL: "it assigns to a global", lua.OP_SETUPVAL: "it assigns to a variable outside itself",
	lua.OP_SETTABLE: "it assigns to a field", lua.OP_SETTABLEKS: "it assigns to a field; return the new value instead",
	lua.OP_NEWTABLE: "it makes a table", lua.OP_CLOSURE: "it makes a function", lua.OP_SELF: "it calls a method",
	lua.OP_VARARG: "it uses ...", lua.OP_FORPREP: "it has a loop", lua.OP_LEN: "it takes a length",
}

// run traces from an instruction to the function's return, and gives what it returns.
func (t *tracer) run(a *activation, pc int) []lua.LValue {
	t.depth++
	defer func() { t.depth-- }()
	for proto := a.fn.Proto; ; pc++ {
		in := compile.Instruction(proto.Code[pc])
		t.path, t.line = proto.SourceName, proto.DbgSourcePositions[pc]
		t.checkSize()
		switch op := in.Op(); op {
		case lua.OP_JMP:
			pc += in.Jump()
		case lua.OP_LOADBOOL:
			a.set(in.A(), lua.LBool(in.B() != 0))
			pc += min(in.C(), 1)
		case lua.OP_TEST:
			if lua.LVAsBool(a.registers[in.A()]) == (in.C() == 0) {
				pc++
			}
		case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
			// The next instruction is skipped if the comparison differs from A.
			switch holds := t.compute(arithmetic[op], a.operand(in.B()), a.operand(in.C())).(type) {
			case term:
				return t.branch(a, holds, pc+2-in.A(), pc+1+in.A())
			case lua.LNumber:
				if int(holds) != in.A() {
					pc++
				}
			}
		case lua.OP_TAILCALL:
			return t.invoke(a.registers[in.A()], a.span(in.A()+1, in.B()))
		case lua.OP_RETURN:
			return a.span(in.A(), in.B())
		default:
			t.execute(a, in)
		}
	}
}

func (t *tracer) checkSize() {
	t.h.vm.Charge(t.L, 2)
	switch t.instructions++; {
	case t.builder.Len() > maxFormulaTerms:
		t.reject("it has more operations than the limit of %d", maxFormulaTerms)
	case t.instructions > maxFormulaInstructions || t.depth > maxFormulaDepth:
		t.reject("it loops, or calls and branches past the limit of %d levels", maxFormulaDepth)
	}
}

// branch traces both ways from a comparison, and picks between their results when the formula runs.
func (t *tracer) branch(a *activation, holds term, ifSo, ifNot int) []lua.LValue {
	other := *a
	other.registers = slices.Clone(a.registers)
	first, second := t.run(a, ifSo), t.run(&other, ifNot)
	if len(first) != len(second) {
		t.reject("one of its branches returns more than another")
	}
	merged := make([]lua.LValue, len(first))
	for i := range merged {
		if merged[i] = first[i]; first[i] != second[i] {
			merged[i] = term(t.builder.Apply(formula.Select, formula.Term(holds), t.term(first[i], "a result"), t.term(second[i], "a result")))
		}
	}
	return merged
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
		a.set(in.A(), a.fn.Upvalues[in.B()].Value())
	case lua.OP_GETGLOBAL:
		a.set(in.A(), t.global(a.fn, constants[in.Bx()].String()))
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		a.set(in.A(), t.index(a.registers[in.B()], a.operand(in.C())))
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
		a.set(in.A(), t.compute(arithmetic[op], a.operand(in.B()), a.operand(in.C())))
	case lua.OP_UNM:
		a.set(in.A(), t.compute(formula.Multiply, a.operand(in.B()), lua.LNumber(-1)))
	case lua.OP_NOT:
		a.set(in.A(), lua.LBool(lua.LVIsFalse(a.registers[in.B()])))
	case lua.OP_CALL:
		results := slices.Clone(t.invoke(a.registers[in.A()], a.span(in.A()+1, in.B())))
		for len(results) < in.C()-1 {
			results = append(results, lua.LNil)
		}
		for i, result := range results {
			a.set(in.A()+i, result)
		}
		a.top = in.A() + len(results)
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

// compute applies an operation, at once if its operands are known.
func (t *tracer) compute(op formula.Op, operands ...lua.LValue) lua.LValue {
	var numbers [2]float64
	for i, operand := range operands {
		number, known := operand.(lua.LNumber)
		switch {
		case known:
			numbers[i] = float64(number)
		case op == formula.Equal && (operands[0].Type() != lua.LTNumber || operands[1].Type() != lua.LTNumber):
			if operands[0] == operands[1] {
				return lua.LNumber(1)
			}
			return lua.LNumber(0)
		default:
			return t.apply(op, operands...)
		}
	}
	return lua.LNumber(formula.Fold(op, numbers[0], numbers[1]))
}
