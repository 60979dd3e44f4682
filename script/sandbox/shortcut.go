package sandbox

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// Billing has to find what an instruction works on. The functions below finish the plainest cases with what was found,
// and bill what the general way does. Each gives false to leave the instruction to gopher-lua.

// readField is beforeIndex for a constant name, and the read itself if only tables take part.
func (t *Thread) readField(frame *layout.Frame, i compile.Instruction) bool {
	object := t.operand(frame, i.B())
	if _, isTable := object.(*lua.LTable); !isTable {
		t.vm.budget--
		return i.Op() == lua.OP_SELF && t.readMethod(frame, i, object)
	}
	name, isName := t.operand(frame, i.C()).(lua.LString)
	var value lua.LValue
	for next, step := object, 0; step < lua.MaxTableGetLoop; step++ {
		t.vm.budget--
		table, ok := next.(*lua.LTable)
		if !ok {
			break
		}
		t.vm.budget -= largeMapCost(layout.TableOf(table))
		t.vm.use(table, nil)
		if value == nil {
			value = layout.TableOf(table).Strings[string(name)]
		}
		metatable, ok := table.Metatable.(*lua.LTable)
		if !ok {
			break
		}
		t.vm.budget--
		next = layout.TableOf(metatable).Strings["__index"]
	}
	if value == nil || !isName {
		return false
	}
	t.state.Reg.Set(frame.LocalBase+i.A(), value)
	if i.Op() == lua.OP_SELF {
		t.state.Reg.Set(frame.LocalBase+i.A()+1, object)
	}
	return true
}

// readGlobal reads a global that has a value.
func (t *Thread) readGlobal(frame *layout.Frame, i compile.Instruction) bool {
	value := layout.TableOf(frame.Fn.Env).Strings[string(frame.Fn.Proto.Constants[i.Bx()].(lua.LString))]
	if value != nil {
		t.state.Reg.Set(frame.LocalBase+i.A(), value)
	}
	return value != nil
}

// readElement reads an element that a list has.
func (t *Thread) readElement(frame *layout.Frame, i compile.Instruction, object, key lua.LValue) bool {
	element := elementAt(object, key)
	if element != nil {
		t.state.Reg.Set(frame.LocalBase+i.A(), *element)
	}
	return element != nil
}

// elementAt is nil unless the object is a table with a value for the key in its array part.
func elementAt(object, key lua.LValue) *lua.LValue {
	table, isTable := object.(*lua.LTable)
	number, isNumber := key.(lua.LNumber)
	if !isTable || !isNumber {
		return nil
	}
	array := layout.TableOf(table).Array
	if !(number >= 1 && number <= lua.LNumber(len(array))) || lua.LNumber(int(number)) != number || isNil(array[int(number)-1]) {
		return nil
	}
	return &array[int(number)-1]
}

// isNil is quicker than a comparison of interfaces.
func isNil(value lua.LValue) bool {
	_, is := value.(*lua.LNilType)
	return is
}

// overwrite is beforeStore and the store itself, for a value that replaces another.
func (t *Thread) overwrite(object, key, value lua.LValue) bool {
	table, ok := object.(*lua.LTable)
	if !ok || isNil(value) {
		return false
	}
	parts := layout.TableOf(table)
	if name, ok := key.(lua.LString); ok {
		if sharesLibrary(parts) || parts.Strings[string(name)] == nil {
			return false
		}
		t.vm.budget -= 2*lookupCost(key) + largeMapCost(parts)
		parts.Strings[string(name)] = value
	} else if element := elementAt(object, key); element != nil {
		t.vm.budget -= 2 * lookupCost(key)
		*element = value
	} else {
		return false
	}
	t.vm.use(table, key)
	return true
}

// combineNumbers needs no billing, but is so common that it is worth sparing gopher-lua's three calls.
func (t *Thread) combineNumbers(frame *layout.Frame, i compile.Instruction) bool {
	a, isFirst := t.operand(frame, i.B()).(lua.LNumber)
	b, isSecond := t.operand(frame, i.C()).(lua.LNumber)
	if !isFirst || !isSecond {
		return false
	}
	switch i.Op() {
	case lua.OP_ADD:
		a += b
	case lua.OP_SUB:
		a -= b
	case lua.OP_MUL:
		a = lua.LNumber(float64(a * b))
	default:
		a /= b
	}
	t.state.Reg.Set(frame.LocalBase+i.A(), t.state.Reg.Number(float64(a)))
	return true
}

// argumentCount is that of a call of the function in a register.
func (t *Thread) argumentCount(i compile.Instruction, base int) int {
	if i.B() == 0 {
		return t.state.Reg.Top - base - 1
	}
	return i.B() - 1
}

// callPlain calls a plain function without a frame, if it is given just the numbers that it takes.
func (t *Thread) callPlain(frame *layout.Frame, i compile.Instruction, fn *plainFunction) bool {
	registers, base := t.state.Reg, frame.LocalBase+i.A()
	count := t.argumentCount(i, base)
	if results := i.C() - 1; count != fn.arguments || results != 1 && results != lua.MultRet {
		return false
	}
	// A frame would grow a full stack for its result, which is billed.
	if base+count+1 >= len(registers.Array) {
		return false
	}
	a, isFirst := registers.Array[base+1].(lua.LNumber)
	b, isLast := registers.Array[base+count].(lua.LNumber)
	if !isFirst || !isLast {
		return false
	}
	t.vm.budget -= fn.cost
	if result := fn.apply(float64(a), float64(b)); result == 0 && math.Signbit(result) {
		registers.Array[base] = lua.LNumber(result)
	} else {
		registers.Array[base] = registers.Number(result)
	}
	registers.Cut(base + 1)
	return true
}

// fillField is beforeStore and the store itself, for a key that a small table has a place for, as in a constructor.
func (t *Thread) fillField(object, key, value lua.LValue) bool {
	table, isTable := object.(*lua.LTable)
	name, isName := key.(lua.LString)
	if !isTable || !isName || isNil(value) || !isNil(table.Metatable) {
		return false
	}
	parts := layout.TableOf(table)
	if len(parts.Keys) > compile.MaxShape || sharesLibrary(parts) || !slices.ContainsFunc(parts.Keys, func(known lua.LValue) bool {
		text, ok := known.(lua.LString)
		return ok && text == name
	}) {
		return false
	}
	t.vm.budget -= 2 * lookupCost(key)
	t.vm.use(table, key)
	t.makeStrings(parts)
	parts.Strings[string(name)] = value
	return true
}
