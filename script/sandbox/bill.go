package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// Bill is what some Lua would have cost. A stand-in pays exactly that, so no limit depends on who did the work.
type Bill struct {
	// Work is in instructions, uses counts the tables and functions used, and bytes is what is allocated.
	Work, uses, bytes int
}

// Add adds another bill.
func (b *Bill) Add(other Bill) {
	b.Work, b.uses, b.bytes = b.Work+other.Work, b.uses+other.uses, b.bytes+other.bytes
}

func (b *Bill) hold(bytes int) { b.Add(Bill{Work: bytes / bytesPerUnit, bytes: bytes}) }

// NewTable adds the start of a constructor with no list part.
func (b *Bill) NewTable() {
	b.Work += callCost
	b.hold(tableBytes)
}

// FillTable adds a named field of a constructor that has a shape.
func (b *Bill) FillTable(key lua.LValue, isFirst bool) {
	if b.Add(Bill{Work: 2 * lookupCost(key), uses: 1}); isFirst {
		b.hold(mapBytes(1))
	}
}

// FindCaller adds Caller, for a Go function that a file calls.
func (b *Bill) FindCaller() { b.Work++ }

// IsInFile is false for a script's function that came from load or loadstring.
func IsInFile(fn *lua.LFunction) bool { return chunkOf(fn).isFile() }

// Enter adds the start of an interpreter loop, as for a resume or a metamethod.
func (b *Bill) Enter() { b.Work += callCost }

// Instruction adds an instruction. What depends on the values of its operands is added by the other methods.
func (b *Bill) Instruction(i compile.Instruction) {
	if b.Work++; i.Op() == lua.OP_LOADNIL {
		b.Work += (i.B() - i.A()) / valuesPerUnit
	}
}

// Compare adds a comparison with this on its left.
func (b *Bill) Compare(left lua.LValue) {
	if text, ok := left.(lua.LString); ok {
		b.Work += len(text) / scannedPerUnit
	}
}

// Call adds a call of a script's function.
func (b *Bill) Call(proto *lua.FunctionProto) {
	b.Add(Bill{Work: callCost + int(proto.NumUsedRegisters)/(4*valuesPerUnit), uses: 1})
}

// CallBuiltIn adds a call of an operator, a member of math or a function of the host, with numbers.
func (b *Bill) CallBuiltIn(name string, arguments int) {
	b.Work += callCost
	switch name {
	case "^", "math.pow":
		b.Work += powerCost
	case "math.atan2":
		b.Work += curveCost
	case "math.min", "math.max":
		b.Work += arguments / 2
	default:
		if member, inMath := strings.CutPrefix(name, "math."); inMath {
			b.Work += unaryFunctions[member].cost
		}
	}
}

// Return adds the end of a call that has some registers in use.
func (b *Bill) Return(frame *Frame, registers int) {
	b.Work += (1 + registers + max(frame.NRet, 0)) / (2 * valuesPerUnit)
}

// Times is the bill for doing the same several times.
func (b Bill) Times(count int) Bill { return Bill{b.Work * count, b.uses * count, b.bytes * count} }

// CanPay is false if the Lua would have met a limit, a census or a sample.
func (vm *VM) CanPay(b Bill) bool {
	return vm.budget >= b.Work && vm.untilSample >= b.uses && vm.allowance >= b.bytes
}

// Pay takes a bill that CanPay allows.
func (vm *VM) Pay(b Bill) {
	vm.budget, vm.untilSample, vm.allowance = vm.budget-b.Work, vm.untilSample-b.uses, vm.allowance-b.bytes
}

// PeekField reads a field of a table as a script would. The value is Go's nil if a function would have to give it.
func PeekField(table *lua.LTable, name string) (value lua.LValue, bill Bill) {
	for range lua.MaxTableGetLoop {
		parts := layout.TableOf(table)
		if bill.Add(Bill{Work: 1 + largeMapCost(parts), uses: 1}); value == nil {
			value = parts.Strings[name]
		}
		var next lua.LValue
		if metatable, ok := table.Metatable.(*lua.LTable); ok {
			next, bill.Work = layout.TableOf(metatable).Strings["__index"], bill.Work+2
		}
		parent, ok := next.(*lua.LTable)
		if !ok {
			if value == nil && next == nil {
				value = lua.LNil
			}
			return value, bill
		}
		table, bill.Work = parent, bill.Work-1
	}
	return nil, bill
}

// PeekOwnField reads a field of the table itself, with the bill for replacing it. It is Go's nil if ReplaceField cannot.
func PeekOwnField(table *lua.LTable, name string) (lua.LValue, Bill) {
	parts := layout.TableOf(table)
	if sharesLibrary(parts) {
		return nil, Bill{}
	}
	return parts.Strings[name], Bill{Work: 2*lookupCost(lua.LString(name)) + largeMapCost(parts), uses: 1}
}

// ReplaceField stores into a field that PeekOwnField found.
func ReplaceField(table *lua.LTable, name string, value lua.LValue) {
	layout.TableOf(table).Strings[name] = value
}

// PeekGlobal reads from a function's Env. It gives Go's nil for a name with no value, and for a built-in not yet read.
func PeekGlobal(env *lua.LTable, name string) lua.LValue { return layout.TableOf(env).Strings[name] }

// Number makes a value of a number, more cheaply than a conversion does.
func (vm *VM) Number(number float64) lua.LValue { return vm.group.Number(number) }

// Cell is where an upvalue of a function is, until any thread runs or one with captured locals ends.
func Cell(fn *lua.LFunction, index int) *lua.LValue { return layout.Cell(fn.Upvalues[index]) }

// Same reports whether two values are one in memory. It is quicker than ==, and false for some that are equal.
func Same(a, b lua.LValue) bool { return layout.Same(a, b) }

// Accounts is what is left of each allowance, for tests that compare two runs.
func (vm *VM) Accounts() string { return fmt.Sprint(vm.budget, vm.allowance, vm.untilSample) }
