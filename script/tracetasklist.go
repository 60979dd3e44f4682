package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/script/sandbox/compile"
	"stagerun/sim/formula"
)

// No program changes the elements of a list, so they need no check for staleness.

func (t *taskTracer) list(value lua.LValue) *object {
	list, ok := value.(*object)
	if !ok || list.kind != tableValue {
		t.reject("it uses %s as a list", describe(value))
	}
	return list
}

func (t *taskTracer) length(list *object) lua.LValue {
	return t.values[t.source(list, sourceKey{how: lengthAccess}, nil)]
}

// element can be anything if the key is known, and else only a number.
func (t *taskTracer) element(list *object, key lua.LValue) lua.LValue {
	if key.Type() != lua.LTNumber {
		t.reject("it indexes a table with [ ] by %s", describe(key))
	}
	if known, ok := key.(lua.LNumber); ok && math.Abs(float64(known)) < math.MaxInt32 && lua.LNumber(int(known)) == known {
		return t.values[t.source(list, sourceKey{how: elementAccess, index: int(known)}, nil)]
	}
	element := t.input(taskInput{kind: elementInput, index: list.source, a: t.term(key, "a key")})
	return t.known(element, "before its next wait it reads something other than a number from a list, by a key that varies")
}

// iterate is the end of the body of a for loop with in.
func (t *taskTracer) iterate(a *activation, in compile.Instruction) (condition term, other *activation) {
	if a.registers[in.A()] != sandbox.ListIterator() {
		t.reject("it has a for loop with in, but not with ipairs")
	}
	list := t.list(a.registers[in.A()+1])
	t.within(a.registers[in.A()+2], 0, math.MaxInt32/4)
	index := t.compute(formula.Add, t.compute(formula.Floor, a.registers[in.A()+2]), lua.LNumber(1))
	t.bill.Enter()
	t.needRegisters(a, in.A()+3+max(5, in.C()))
	first, jump := in.A()+3, compile.Instruction(a.fn.Proto.Code[a.pc]).Jump()
	a.pc++
	a.receive(first, in.C(), nil)
	var value lua.LValue
	if _, isKnown := index.(lua.LNumber); !isKnown {
		condition, other = t.compute(formula.LessOrEqual, index, t.length(list)).(term), a.clone()
		// Where the loop ends, there is no element to be a number.
		element := t.input(taskInput{kind: elementInput, index: list.source, a: t.term(index, "a key")})
		t.known(t.apply(formula.Select, condition, element, lua.LNumber(0)), "before its next wait it loops over a list of something other than numbers")
		value = element
	} else if value = t.element(list, index); value == lua.LNil {
		return 0, nil
	}
	a.receive(first, in.C(), []lua.LValue{index, value})
	a.registers[in.A()+2] = index
	a.pc += jump
	return condition, other
}
