package layout

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Handlers is gopher-lua's function for each instruction. One returns 1 when the loop that began at base must end.
//
//go:linkname Handlers github.com/yuin/gopher-lua.jumpTable
var Handlers [lua.OP_NOP + 1]func(state *lua.LState, instruction uint32, base *Frame) int

// LastFrame is nil if no call is in progress.
func (t *Thread) LastFrame() *Frame {
	count := int(t.frames.last)*lua.FramesPerSegment + int(t.frames.used)
	if count == 0 {
		return nil
	}
	return &t.frames.segments[(count-1)/lua.FramesPerSegment].frames[(count-1)%lua.FramesPerSegment]
}

// Set stores into a register of the running function.
func (r *Registers) Set(register int, value lua.LValue) {
	r.Array[register], r.Top = value, max(r.Top, register+1)
}

// Cut makes a register the first unused one, as the end of a call does.
func (r *Registers) Cut(top int) {
	for i := top; i < r.Top; i++ {
		r.Array[i] = nil
	}
	r.Top = top
}

var smallNumbers = func() (numbers [128]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(i)
	}
	return numbers
}()

// Number boxes a number as gopher-lua's arithmetic does, which drops the sign of a zero.
func (r *Registers) Number(number float64) lua.LValue {
	if whole := int(number); float64(whole) == number && uint(whole) < uint(len(smallNumbers)) {
		return smallNumbers[whole]
	}
	return r.alloc.box(number)
}

// Number boxes a number as it is.
func (g *Group) Number(number float64) lua.LValue { return g.numbers.box(number) }

func (a *allocator) box(number float64) lua.LValue {
	if len(a.block) == cap(a.block) {
		a.block = new([numbersPerBlock]float64)[:0]
	}
	used := len(a.block)
	a.block = a.block[:used+1]
	a.block[used] = number
	value := lua.LValue(lua.LNumber(0))
	(*boxed)(unsafe.Pointer(&value)).value = unsafe.Pointer(&a.block[used])
	return value
}
