package compile

import lua "github.com/yuin/gopher-lua"

// Operand says where a value came from, for error messages.
type Operand struct {
	// Kind is "local", "upvalue", "global", "field" or "method"; empty for a computed value.
	Kind string
	Name string
	// Global is the dotted name of a field of a global.
	Global string
}

// Notes is what gopher-lua has no place for in a prototype. It travels as the function's last constant.
type Notes struct {
	// Name is how a call stack refers to the function.
	Name string
	// File is Host.File.
	File     *lua.LUserData
	operands map[int][]Operand
	shapes   map[int]Shape
	// captured is in the order in which the scopes end.
	captured []capturedLocal
}

type capturedLocal struct {
	name          string
	register, end int
}

// Captured names the captured local that is in a register at pc.
func (n *Notes) Captured(pc, register int) string {
	for _, local := range n.captured {
		if local.register == register && pc < local.end {
			return local.name
		}
	}
	return ""
}

// Shape is the order of a small constructor's keys, in the form that a table keeps it. All the tables that the
// constructor makes can share it, until they get another key.
type Shape struct {
	Keys   []lua.LValue
	Places map[lua.LValue]int
}

// MaxShape is the most keys in a Shape.
const MaxShape = 8

// Shape gives the keys of the constructor whose first keyed store is at pc, or the zero Shape.
func (n *Notes) Shape(pc int) Shape { return n.shapes[pc] }

// NotesOf finds the notes of a function that File compiled.
func NotesOf(proto *lua.FunctionProto) *Notes {
	return proto.Constants[len(proto.Constants)-1].(*Notes)
}

// Operand describes an operand of the instruction at pc, counting from 0.
func (n *Notes) Operand(pc, index int) Operand {
	if operands := n.operands[pc]; index < len(operands) {
		return operands[index]
	}
	return Operand{}
}

func (n *Notes) String() string { return n.Name }

// Type makes Notes a lua.LValue. No instruction loads it.
func (*Notes) Type() lua.LValueType { return lua.LTUserData }
