package layout

import (
	lua "github.com/yuin/gopher-lua"
)

// CanCallGo reports whether CallGo can make a call, which it cannot if either stack might have to grow.
func (t *Thread) CanCallGo(base, arguments, results int) bool {
	return t.frames.used < lua.FramesPerSegment-1 && base+arguments < t.registers.Top && base+results <= len(t.registers.Array)
}

// CallGo calls the Go function in a register as gopher-lua's handler does, with less copying.
func (t *Thread) CallGo(fn *lua.LFunction, base, arguments, results int) (yielded bool) {
	r, caller := &t.registers, t.Frame
	frame := &t.frames.segments[t.frames.last].frames[t.frames.used]
	frame.Index, frame.Fn, frame.Parent, frame.Pc, frame.TailCalls = caller.Index+1, fn, caller, 0, 0
	frame.Base, frame.LocalBase, frame.ReturnBase, frame.NArgs, frame.NRet = base, base+1, base, arguments, results
	t.frames.used++
	t.Frame = frame
	r.Cut(base + 1 + arguments)

	given := fn.GFunction(t.Lua())
	t.frames.used--
	t.Frame = caller
	if given < 0 {
		t.Parent = nil
		r.Cut(base)
		return true
	}
	if results == lua.MultRet {
		results = given
	}
	for i := range results {
		if i < given {
			r.Array[base+i] = r.Array[r.Top-given+i]
		} else {
			r.Array[base+i] = lua.LNil
		}
	}
	r.Cut(base + results)
	return false
}
