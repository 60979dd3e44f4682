package layout

import (
	lua "github.com/yuin/gopher-lua"
)

// Stack is the calls of a thread without the room around them.
type Stack struct {
	// Values is the registers up to the last that holds anything.
	Values []lua.LValue
	// Frames is the calls, outermost first.
	Frames []Frame

	open                  *upvalue
	top, growBy, capacity int32
	segments, lastSegment uint16
}

// FirstStack is that of a new thread.
func FirstStack() Stack {
	return Stack{growBy: FirstRegisters, capacity: FirstRegisters, segments: firstSegments}
}

// Stack gives a view of the thread's calls, which may share memory with it. It only reads the thread.
func (t *Thread) Stack() Stack {
	values := t.registers.Array
	for last := len(values) - 1; last >= t.registers.Top && (values[last] == nil || values[last] == lua.LNil); last-- {
		values = values[:last]
	}
	frames := t.frames.segments[t.frames.last].frames[:t.frames.used]
	if t.frames.last > 0 {
		all := make([]Frame, 0, (int(t.frames.last)+1)*lua.FramesPerSegment)
		for _, full := range t.frames.segments[:t.frames.last] {
			all = append(all, full.frames[:]...)
		}
		frames = append(all, frames...)
	}
	return Stack{
		Values: values, Frames: frames, open: t.open,
		top: int32(t.registers.Top), growBy: int32(t.registers.GrowBy), capacity: int32(len(t.registers.Array)),
		segments: uint16(len(t.frames.segments)), lastSegment: t.frames.last,
	}
}

// FrameRoom is the number of frames that the thread has room for.
func (s *Stack) FrameRoom() int { return int(s.segments) * lua.FramesPerSegment }

// RegisterRoom is the number of registers that the thread has room for.
func (s *Stack) RegisterRoom() int { return int(s.capacity) }

// Detach turns a view into a stack that shares no memory with its thread. It takes slices of the same lengths as its
// own, and reports the new upvalue for each open one. The values and functions in it are still the thread's.
func (s *Stack) Detach(values []lua.LValue, frames []Frame, replaced func(original, upvalue *lua.Upvalue)) {
	copy(values, s.Values)
	copy(frames, s.Frames)
	for i := range frames {
		frames[i].Parent = nil
	}
	if s.Values, s.Frames = values, frames; s.open == nil {
		return
	}
	// Other threads read and write the captured variables through this until Restore.
	registers := &Registers{Array: values, Top: int(s.top)}
	link := &s.open
	for original := s.open; original != nil; original = original.next {
		*link = &upvalue{reg: registers, index: original.index}
		replaced(original.lua(), (*link).lua())
		link = &(*link).next
	}
}

// Restore moves a detached stack into an idle thread, which gets the same room as the one that it came from.
func (t *Thread) Restore(s *Stack) {
	if s.RegisterRoom() != len(t.slots) {
		t.registers.Array = make([]lua.LValue, s.capacity)
	}
	copy(t.registers.Array, s.Values)
	t.registers.Top, t.registers.GrowBy, t.open = int(s.top), int(s.growBy), s.open
	for u := t.open; u != nil; u = u.next {
		u.reg = &t.registers
	}

	for t.FrameRoom() < s.FrameRoom() {
		t.GrowFrames()
	}
	for i := range s.lastSegment {
		t.frames.segments[i+1] = new(segment)
	}
	t.frames.last, t.frames.used = s.lastSegment, uint8(len(s.Frames)-int(s.lastSegment)*lua.FramesPerSegment)
	for i := range s.Frames {
		frame := &t.frames.segments[i/lua.FramesPerSegment].frames[i%lua.FramesPerSegment]
		*frame = s.Frames[i]
		frame.Parent, t.Frame = t.Frame, frame
	}

	// The stacks of many threads share their allocations, which would keep these values alive.
	clear(s.Values)
	clear(s.Frames)
	*s = Stack{}
}

// Rewrite replaces the stack of a paused thread with what fill appends. The calls must fit in one segment.
func (t *Thread) Rewrite(fill func([]lua.LValue, []Frame) ([]lua.LValue, []Frame)) {
	values, frames := fill(t.registers.Array[:0], t.frames.segments[0].frames[:0])
	clear(t.registers.Array[len(values):max(t.registers.Top, len(values))])
	t.registers.Top, t.frames.used, t.Frame = len(values), uint8(len(frames)), nil
	for i := range frames {
		frames[i].Parent, t.Frame = t.Frame, &frames[i]
	}
}

// Replace puts other registers and calls in a view.
func (s *Stack) Replace(values []lua.LValue, frames []Frame) {
	s.Values, s.Frames, s.top = values, frames, int32(len(values))
}
