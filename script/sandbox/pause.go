package sandbox

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
)

// Frame is one call of a paused thread. Its function is in the register Base.
type Frame = layout.Frame

const (
	// MaxPlainCalls keeps the calls of a plain thread, and one more of a Go function, within its first room for frames.
	MaxPlainCalls     = lua.FramesPerSegment - 2
	maxPlainRegisters = 256
	// FirstRoom is the number of registers that a new thread has room for.
	FirstRoom = layout.FirstRegisters
)

// A StandIn does the work of a paused thread in some faster way, and so knows what the thread's stack should hold.
type StandIn interface {
	// AppendStack appends the registers and the calls, outermost first. It only reads. Before the first resume, there
	// are no calls, and the registers are the function and its arguments.
	AppendStack(values []lua.LValue, frames []Frame) ([]lua.LValue, []Frame)
}

// PausedAt is the function and the next instruction of the innermost call of a thread that has just paused, if any.
func (t *Thread) PausedAt() (*lua.FunctionProto, int) {
	if frame := t.state.Frame; frame != nil {
		return frame.Fn.Proto, frame.Pc
	}
	return nil, 0
}

// PlainStack gives a view of a thread that has just paused, with its room for registers, or else why nothing can
// stand in for it.
func (t *Thread) PlainStack() (values []lua.LValue, frames []Frame, room int, obstacle string) {
	stack := t.state.Stack()
	values, frames, room = stack.Values, stack.Frames, stack.RegisterRoom()
	if len(frames) > MaxPlainCalls || room > maxPlainRegisters || room != t.registers {
		return nil, nil, 0, "its calls nest too deeply"
	}
	for i := range frames {
		frame, end := &frames[i], len(values)
		if i+1 < len(frames) {
			end = frames[i+1].Base
		}
		switch fn := frame.Fn; {
		case fn.IsG || fn.Env == nil:
			return nil, nil, 0, "it waits inside pcall"
		case fn.Proto.IsVarArg != 0:
			return nil, nil, 0, "it uses ..."
		case current(frame).Op() != lua.OP_CALL || frame.LocalBase+current(frame).A() != end || frame.LocalBase != frame.Base+1 ||
			frame.ReturnBase != frame.Base || values[frame.Base] != fn || t.pendingResults != 0:
			return nil, nil, 0, "its wait is not a statement of its own"
		}
	}
	return values, frames, room, ""
}

// Captured visits the registers of a paused thread that closures share, from the lowest up. A stand-in must leave their
// values in the variables.
func (t *Thread) Captured() iter.Seq2[int, *lua.Upvalue] { return t.state.Open }

// SetStandIn says what knows the stack of a thread with a PlainStack, until the thread is next resumed.
func (t *Thread) SetStandIn(standIn StandIn) {
	if t.standIn = standIn; !t.state.HasGrown() && t.state.OpenUpvalues() == 0 {
		t.detach()
	}
}

// catchUp takes the stack back from the stand-in.
func (t *Thread) catchUp() {
	if t.state == nil {
		t.attach()
	}
	t.state.Rewrite(t.standIn.AppendStack)
	t.standIn, t.started = nil, t.state.Frame != nil
}

// dropLeftovers forgets what ended calls left above the top of a paused thread, of which a stand-in knows nothing.
func (t *Thread) dropLeftovers() {
	if registers := t.state.Reg; len(registers.Array) <= maxPlainRegisters {
		clear(registers.Array[registers.Top:])
	}
}
