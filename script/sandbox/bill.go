package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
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

// Index adds the reading of a plain table by a number.
func (b *Bill) Index() { b.Add(Bill{Work: 1, uses: 1}) }

// SearchCaptured adds what a return, a tail call or the end of a scope costs while some locals are captured.
func (b *Bill) SearchCaptured(count int) { b.Work += count / valuesPerUnit }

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

// Accounts is what is left of each allowance, for tests that compare two runs.
func (vm *VM) Accounts() string { return fmt.Sprint(vm.budget, vm.allowance, vm.untilSample) }
