package compile

import lua "github.com/yuin/gopher-lua"

// IsLive is false if a function that goes on at pc is sure to overwrite a register, or to return, before it reads it.
// The register must not be captured already.
func IsLive(proto *lua.FunctionProto, pc, register int) bool {
	const mostSteps = 256
	seen := map[int]bool{}
	for pending := []int{pc}; len(pending) > 0; {
		pc, pending = pending[0], pending[1:]
		if seen[pc] {
			continue
		}
		in := Instruction(proto.Code[pc])
		reads, overwrites := in.Uses(register)
		if seen[pc] = true; reads || len(seen) > mostSteps {
			return true
		}
		switch op := in.Op(); {
		case overwrites, op == lua.OP_RETURN, op == lua.OP_TAILCALL:
		case op == lua.OP_JMP, op == lua.OP_FORPREP:
			pending = append(pending, pc+1+in.Jump())
		case op == lua.OP_LOADBOOL:
			pending = append(pending, pc+1+min(in.C(), 1))
		case op == lua.OP_FORLOOP:
			pending = append(pending, pc+1, pc+1+in.Jump())
		case op == lua.OP_EQ, op == lua.OP_LT, op == lua.OP_LE, op == lua.OP_TEST, op == lua.OP_TFORLOOP:
			pending = append(pending, pc+1, pc+2)
		default:
			pending = append(pending, pc+1)
		}
	}
	return false
}

// Uses says what an instruction does with a register. It takes an unusual one to read them all.
func (i Instruction) Uses(register int) (reads, overwrites bool) {
	a, b, c := register == i.A(), register == i.B(), register == i.C()
	inSpan := func(count int) bool { return register >= i.A() && (i.B() == 0 || register < i.A()+count) }
	switch i.Op() {
	case lua.OP_JMP:
		return false, false
	case lua.OP_CLOSE, lua.OP_TFORLOOP:
		return register >= i.A(), false
	case lua.OP_LOADK, lua.OP_LOADBOOL, lua.OP_GETUPVAL, lua.OP_GETGLOBAL, lua.OP_NEWTABLE:
		return false, a
	case lua.OP_LOADNIL:
		return false, i.A() <= register && register <= i.B()
	case lua.OP_MOVE, lua.OP_UNM, lua.OP_NOT, lua.OP_LEN:
		return b, a
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		return b || c, a
	case lua.OP_SELF:
		return b || c, a || register == i.A()+1
	case lua.OP_SETGLOBAL, lua.OP_SETUPVAL, lua.OP_TEST:
		return a, false
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		return a || b || c, false
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		return b || c, false
	case lua.OP_CALL, lua.OP_TAILCALL:
		return inSpan(i.B()), register >= i.A()
	case lua.OP_RETURN:
		return inSpan(i.B() - 1), false
	case lua.OP_FORPREP, lua.OP_FORLOOP:
		// Past the end of the loop, its variable is out of scope.
		return i.A() <= register && register < i.A()+3, i.Op() == lua.OP_FORLOOP && register == i.A()+3
	}
	return true, false
}
