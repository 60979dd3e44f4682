package layout

import (
	"math"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

const (
	// FirstRegisters is the room that a thread starts with.
	FirstRegisters = 32
	firstSegments  = 2
	// Numbers are boxed in blocks, and one live number keeps its whole block.
	numbersPerBlock = 8
)

// Thread is a gopher-lua thread with its first frames and registers, in one allocation.
type Thread struct {
	State
	registers Registers
	frames    frames
	segments  [firstSegments]*segment
	first     segment
	slots     [FirstRegisters]lua.LValue
}

// NewRoot makes the state that threads start as copies of. It never runs, so any number of goroutines can share it.
func NewRoot() *State {
	root := lua.NewState(lua.Options{SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: 1, RegistrySize: 128})
	root.G.MainThread = root
	return StateOf(root)
}

// Group is what the interpreter writes to outside a thread. Threads that share one must not run at the same time.
type Group struct {
	root    *State
	global  lua.Global
	numbers allocator
}

// Init makes an empty group, with the root's metatables for the basic types.
func (g *Group) Init(root *State) {
	g.root, g.global = root, *root.G
	g.numbers = allocator{
		size: numbersPerBlock, blockHeader: unsafe.Pointer(&g.numbers.block),
		scratch: lua.LNumber(0), scratchPointer: unsafe.Pointer(&g.numbers.scratch),
	}
}

// Init makes the thread an idle one of a group.
func (t *Thread) Init(g *Group) {
	t.State = *g.root
	t.G, t.alloc, t.Reg = &g.global, &g.numbers, &t.registers
	t.stack.value = unsafe.Pointer(&t.frames)
	// A yield passes no status to the parent, and an error leaves upvalues open.
	t.wrapped, t.hasErrorFunc = true, true
	t.registers = Registers{maxSize: math.MaxInt, alloc: t.alloc, handler: g.root.Reg.handler}
	t.Reset()
}

// Reset abandons every call. Closures that outlive them keep their variables.
func (t *Thread) Reset() {
	t.Close(0)
	t.Frame = nil
	clear(t.slots[:])
	t.registers.Array, t.registers.Top, t.registers.GrowBy = t.slots[:], 0, FirstRegisters
	t.segments = [firstSegments]*segment{&t.first}
	t.frames = frames{segments: t.segments[:]}
}

// ClearUnused drops the references that calls which have ended left behind.
func (t *Thread) ClearUnused() {
	clear(t.frames.segments[t.frames.last].frames[t.frames.used:])
	if len(t.registers.Array) != len(t.slots) {
		clear(t.slots[:])
	}
}

// HasGrown reports whether the thread has more room than it started with.
func (t *Thread) HasGrown() bool {
	return len(t.registers.Array) != len(t.slots) || len(t.frames.segments) != len(t.segments)
}

// FramesFull reports whether GrowFrames must come before the next call.
func (t *Thread) FramesFull() bool { return int(t.frames.last)+1 >= len(t.frames.segments) }

// GrowFrames doubles the room for frames, without moving any.
func (t *Thread) GrowFrames() {
	t.frames.segments = append(t.frames.segments, make([]*segment, len(t.frames.segments))...)
}

// FrameRoom is the number of frames that there is room for.
func (t *Thread) FrameRoom() int { return len(t.frames.segments) * lua.FramesPerSegment }

// Unwind abandons the calls above a frame.
func (t *Thread) Unwind(to *Frame) {
	t.frames.last, t.frames.used = uint16(to.Index/lua.FramesPerSegment), uint8(to.Index%lua.FramesPerSegment+1)
	clear(t.frames.segments[t.frames.last+1:])
	t.Frame = to
	t.Close(to.LocalBase)
}

// Close moves the captured variables from a register upward off the stack.
func (t *Thread) Close(register int) {
	link := &t.open
	for *link != nil && (*link).index < register {
		link = &(*link).next
	}
	for *link != nil {
		u := *link
		*link, u.next = u.next, nil
		u.value, u.closed, u.reg = u.reg.Array[u.index], true, nil
	}
}

// Open visits the captured variables on the stack, by register.
func (t *Thread) Open(yield func(int, *lua.Upvalue) bool) {
	for u := t.open; u != nil && yield(u.index, u.lua()); {
		u = u.next
	}
}

// OpenUpvalues counts the captured variables on the stack.
func (t *Thread) OpenUpvalues() int {
	count := 0
	for u := t.open; u != nil; u = u.next {
		count++
	}
	return count
}
