// Package layout mirrors the private structures of gopher-lua v1.1.2.
//
// The public API cannot bill an instruction by its operands, unwind a stack without corrupting upvalues, or make a
// small thread. A test holds each mirror to its original field by field, so an upgrade that moves one fails there.
package layout

import (
	"context"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// State mirrors lua.LState.
type State struct {
	G       *lua.Global
	Parent  *lua.LState
	Env     *lua.LTable
	Panic   func(*lua.LState)
	Dead    bool
	Options lua.Options

	_            int32
	Reg          *Registers
	stack        boxed
	alloc        *allocator
	Frame        *Frame
	wrapped      bool
	open         *upvalue
	hasErrorFunc bool
	Loop         func(*lua.LState, *Frame)
	Context      context.Context
	_            context.CancelFunc
}

// boxed is an interface value whose type cannot be named from here.
type boxed struct{ methods, value unsafe.Pointer }

// Registers mirrors a thread's value stack. Slots that hold no live value may be Go nil.
type Registers struct {
	Array   []lua.LValue
	Top     int
	GrowBy  int
	maxSize int
	alloc   *allocator
	handler boxed
}

// Frame mirrors one call.
type Frame struct {
	Index  int
	Fn     *lua.LFunction
	Parent *Frame
	// Pc is the index of the next instruction.
	Pc         int
	Base       int
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int
	// TailCalls counts the calls that this frame has replaced.
	TailCalls int
}

type segment struct{ frames [lua.FramesPerSegment]Frame }

type frames struct {
	segments []*segment
	last     uint16
	used     uint8
}

type allocator struct {
	size           int
	block          []float64
	blockHeader    unsafe.Pointer
	scratch        lua.LValue
	scratchPointer unsafe.Pointer
}

type upvalue struct {
	next   *upvalue
	reg    *Registers
	index  int
	value  lua.LValue
	closed bool
}

func (u *upvalue) lua() *lua.Upvalue { return (*lua.Upvalue)(unsafe.Pointer(u)) }

// Table mirrors lua.LTable.
type Table struct {
	Metatable lua.LValue
	// Array holds the keys from 1 up to lua.MaxArrayIndex, with lua.LNil in the gaps.
	Array   []lua.LValue
	Others  map[lua.LValue]lua.LValue
	Strings map[string]lua.LValue
	// Keys lists the keys of both maps in order of insertion, removed ones included. Places is its inverse.
	Keys   []lua.LValue
	Places map[lua.LValue]int
}

// TableOf opens a table.
func TableOf(table *lua.LTable) *Table { return (*Table)(unsafe.Pointer(table)) }

// Lua is the inverse of TableOf.
func (t *Table) Lua() *lua.LTable { return (*lua.LTable)(unsafe.Pointer(t)) }

// StateOf opens a thread.
func StateOf(state *lua.LState) *State { return (*State)(unsafe.Pointer(state)) }

// Lua is the inverse of StateOf.
func (s *State) Lua() *lua.LState { return (*lua.LState)(unsafe.Pointer(s)) }

// Address identifies a live object. Go does not move what is on the heap.
func Address[T any](object *T) uintptr { return uintptr(unsafe.Pointer(object)) }

// StringAddress identifies the bytes of a live string.
func StringAddress(text string) uintptr { return Address(unsafe.StringData(text)) }

// ElementAt gives the element of a list that lies at an address, or nil.
func ElementAt[T any](list []T, address uintptr) *T {
	if index := (address - Address(&list[0])) / unsafe.Sizeof(list[0]); index < uintptr(len(list)) {
		return &list[index]
	}
	return nil
}

// Same reports whether two values are one in memory. It is quicker than ==, and false for some that are equal.
func Same(a, b lua.LValue) bool {
	return *(*boxed)(unsafe.Pointer(&a)) == *(*boxed)(unsafe.Pointer(&b))
}
