package sandbox

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// meter is a thread as a context.Context, which leads from a lua.LState back to it.
type meter Thread

func (*meter) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*meter) Done() <-chan struct{}       { return nil }
func (*meter) Err() error                  { return nil }
func (*meter) Value(any) any               { return nil }

// variableCost has a bit for each instruction that inspect bills.
const variableCost uint64 = 1<<lua.OP_GETTABLE | 1<<lua.OP_GETTABLEKS | 1<<lua.OP_SELF | 1<<lua.OP_LEN | 1<<lua.OP_LOADNIL |
	1<<lua.OP_SETGLOBAL | 1<<lua.OP_SETTABLE | 1<<lua.OP_SETTABLEKS | 1<<lua.OP_NEWTABLE | 1<<lua.OP_SETLIST |
	1<<lua.OP_EQ | 1<<lua.OP_LT | 1<<lua.OP_LE | 1<<lua.OP_FORPREP | 1<<lua.OP_VARARG |
	1<<lua.OP_TAILCALL | 1<<lua.OP_CLOSE | 1<<lua.OP_CLOSURE

func (t *Thread) charge(units int) {
	if t.vm.budget -= units; t.vm.budget < 0 {
		t.abort(workLimit)
	}
}

// operand reads a register or a constant.
func (t *Thread) operand(frame *layout.Frame, operand int) lua.LValue {
	if operand >= compile.ConstantBit {
		return frame.Fn.Proto.Constants[operand-compile.ConstantBit]
	}
	return t.state.Reg.Array[frame.LocalBase+operand]
}

// inspect bills the part of an instruction's cost that depends on its operands. It is true if that also did the work.
func (t *Thread) inspect(frame *layout.Frame, i compile.Instruction) (finished bool) {
	switch i.Op() {
	case lua.OP_TAILCALL:
		t.beforeCall(t.operand(frame, i.A()))
		t.vm.budget -= t.upvalueSearch()
	case lua.OP_CLOSE:
		t.vm.budget -= t.upvalueSearch()
	case lua.OP_CLOSURE:
		captured := int(frame.Fn.Proto.FunctionPrototypes[i.Bx()].NumUpvalues)
		t.vm.budget -= callCost + captured*(t.upvalueSearch()+captured/16)
		t.hold(closureBytes + captured*upvalueBytes)
	case lua.OP_VARARG:
		t.vm.budget -= (frame.NArgs + i.B()) / valuesPerUnit
	case lua.OP_LOADNIL:
		t.vm.budget -= (i.B() - i.A()) / valuesPerUnit
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		t.beforeCompare(t.operand(frame, i.B()))
	case lua.OP_FORPREP:
		t.beforeFor(frame, i.A())
	case lua.OP_GETTABLE:
		object, key := t.operand(frame, i.B()), t.operand(frame, i.C())
		if !t.beforeIndex(object, key) {
			return t.readElement(frame, i, object, key)
		}
		t.divertIndex(object, key)
	case lua.OP_GETTABLEKS, lua.OP_SELF:
		return t.readField(frame, i)
	case lua.OP_SETTABLEKS:
		t.shareShape(frame, t.operand(frame, i.A()))
		fallthrough
	case lua.OP_SETTABLE:
		object, key := t.operand(frame, i.A()), t.operand(frame, i.B())
		if value := t.operand(frame, i.C()); t.fillField(object, key, value) || t.overwrite(object, key, value) {
			return true
		}
		t.beforeStore(object, key)
	case lua.OP_SETGLOBAL:
		t.beforeSetGlobal(envOf(frame.Fn), frame.Fn.Proto.Constants[i.Bx()], t.operand(frame, i.A()))
	case lua.OP_NEWTABLE:
		t.vm.budget -= callCost
		t.hold(tableBytes + i.B()*(slotBytes+numberBytes))
	case lua.OP_SETLIST:
		t.beforeSetList(frame, i)
	case lua.OP_LEN:
		if table, ok := t.operand(frame, i.B()).(*lua.LTable); ok {
			t.beforeLength(table)
		}
	}
	return false
}

// upvalueSearch is the cost of one walk over the list of captured variables.
func (t *Thread) upvalueSearch() int { return t.state.OpenUpvalues() / valuesPerUnit }

func (t *Thread) beforeCall(callee lua.LValue) {
	t.vm.budget -= callCost
	if fn, ok := callee.(*lua.LFunction); ok && !fn.IsG {
		t.vm.use(fn, nil)
		t.vm.budget -= int(fn.Proto.NumUsedRegisters) / (4 * valuesPerUnit)
	} else if !ok {
		t.vm.budget -= callCost + (t.state.Reg.Top-t.state.Frame.Base)/valuesPerUnit
	}
	t.checkStack()
}

// checkStack bills the growth of both stacks, and leaves room for another call.
func (t *Thread) checkStack() {
	if t.state.FramesFull() || len(t.state.Reg.Array) != t.registers || t.vm.allowance < 0 ||
		t.state.Frame != nil && t.state.Frame.Index >= maxCallDepth {
		t.growStack()
	}
}

func (t *Thread) growStack() {
	if t.state.Frame != nil && t.state.Frame.Index >= maxCallDepth {
		t.abort(depthLimit)
	}
	if t.state.FramesFull() {
		t.hold(t.state.FrameRoom() * frameBytes)
		t.state.GrowFrames()
	}
	size := len(t.state.Reg.Array)
	t.hold((size - t.registers) * (slotBytes + numberBytes))
	t.registers, t.state.Reg.GrowBy = size, size
}

func (t *Thread) beforeCompare(left lua.LValue) {
	if text, ok := left.(lua.LString); ok {
		t.vm.budget -= len(text) / scannedPerUnit
	}
}

// beforeFor converts bounds that are strings, which gopher-lua would refuse.
func (t *Thread) beforeFor(frame *layout.Frame, base int) {
	for i, what := range [...]string{"initial value", "limit", "step"} {
		bound := &t.state.Reg.Array[frame.LocalBase+base+i]
		if _, ok := (*bound).(lua.LNumber); ok {
			continue
		}
		number, ok := t.toNumber(*bound)
		if !ok {
			t.throw(t.failureAt(frame, "'for' "+what+" must be a number"))
		}
		*bound = lua.LNumber(number)
	}
}
