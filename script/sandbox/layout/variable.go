package layout

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Variable is an upvalue. A closed one has no use for its index, so SetNumber keeps the number there, and allocates
// nothing. Such a value changes in place, so whatever keeps a variable's value must take it with Value.
type Variable upvalue

// VariableOf opens an upvalue.
func VariableOf(u *lua.Upvalue) *Variable { return (*Variable)(unsafe.Pointer(u)) }

// Peek gives the value as it is until the variable is next set.
func (v *Variable) Peek() lua.LValue {
	if v.closed || v.reg == nil {
		return v.value
	}
	return v.reg.Array[v.index]
}

// Value gives a value that can be kept. It only reads.
func (v *Variable) Value() lua.LValue {
	value := v.Peek()
	if (*boxed)(unsafe.Pointer(&value)).value == unsafe.Pointer(&v.index) {
		return lua.LNumber(*(*float64)(unsafe.Pointer(&v.index)))
	}
	return value
}

// SetNumber is for a variable that holds a number.
func (v *Variable) SetNumber(number float64) {
	if (*boxed)(unsafe.Pointer(&v.value)).value == unsafe.Pointer(&v.index) {
		*(*float64)(unsafe.Pointer(&v.index)) = number
		return
	}
	v.setNewNumber(number)
}

func (v *Variable) setNewNumber(number float64) {
	if !v.closed && v.reg != nil || unsafe.Sizeof(v.index) < unsafe.Sizeof(number) {
		v.Set(lua.LNumber(number))
		return
	}
	*(*float64)(unsafe.Pointer(&v.index)) = number
	(*boxed)(unsafe.Pointer(&v.value)).value = unsafe.Pointer(&v.index)
}

// Set assigns any value.
func (v *Variable) Set(value lua.LValue) { (*upvalue)(v).lua().SetValue(value) }
