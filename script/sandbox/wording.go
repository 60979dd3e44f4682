package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// rewordError receives every error that gopher-lua raises, and raises Lua 5.1's instead. gopher-lua's wording names no
// variable, and can hold an address.
func rewordError(state *lua.LState) {
	t := threadOf(state)
	frame, message := t.state.Frame, t.bareMessage(state.Get(-1).String())
	if frame == nil || frame.Fn.IsG {
		t.raise(message)
	}
	i := current(frame)
	switch op := i.Op(); {
	case strings.HasPrefix(message, "attempt to index"):
		object := t.operand(frame, i.B())
		if op == lua.OP_SETTABLE || op == lua.OP_SETTABLEKS {
			object = t.operand(frame, i.A())
		}
		if object.Type() != lua.LTTable {
			t.refuse(frame, "index", 0, object)
		}
		kind, _, _ := strings.Cut(strings.TrimPrefix(message, "attempt to index a non-table object("), ")")
		message = "attempt to index a " + kind + " value"
	case strings.HasPrefix(message, "too many recursions"):
		message = strings.Replace(message, "too many recursions", "loop", 1)
	case op == lua.OP_CALL, op == lua.OP_TAILCALL, op == lua.OP_TFORLOOP:
		t.refuse(frame, "call", 0, t.operand(frame, i.A()))
	case op == lua.OP_LEN:
		t.refuse(frame, "get length of", 0, t.operand(frame, i.B()))
	case op == lua.OP_UNM:
		t.refuse(frame, arithmeticVerb, 0, t.operand(frame, i.B()))
	case lua.OP_ADD <= op && op <= lua.OP_DIV:
		t.refuseArithmetic(frame, t.operand(frame, i.B()), t.operand(frame, i.C()))
	}
	t.throw(t.failureAt(frame, message))
}

// bareMessage takes the position off one of gopher-lua's messages.
func (t *Thread) bareMessage(message string) string {
	for frame := t.state.Frame; frame != nil; frame = frame.Parent {
		if !frame.Fn.IsG {
			at := lineOf(frame)
			message = strings.TrimPrefix(message, fmt.Sprintf("%s:%d:", at.path, at.line))
			break
		}
	}
	message = strings.TrimPrefix(message, " ")
	if kinds, ok := strings.CutPrefix(message, "attempt to compare "); ok {
		if left, right, _ := strings.Cut(kinds, " with "); left == right {
			return "attempt to compare two " + left + " values"
		}
	}
	return message
}

const arithmeticVerb = "perform arithmetic on"

func (t *Thread) refuseArithmetic(frame *layout.Frame, left, right lua.LValue) {
	if _, ok := ToNumber(left); !ok {
		t.refuse(frame, arithmeticVerb, 0, left)
	}
	t.refuse(frame, arithmeticVerb, 1, right)
}

// refuse fails the frame's current instruction because of one of its operands.
func (t *Thread) refuse(frame *layout.Frame, verb string, index int, value lua.LValue) {
	operand := operandOf(frame, index)
	if operand.Kind == "" {
		t.throw(t.failureAt(frame, fmt.Sprintf("attempt to %s a %s value", verb, TypeName(value))))
	}
	f := t.failureAt(frame, fmt.Sprintf("attempt to %s %s '%s' (a %s value)", verb, operand.Kind, operand.Name, TypeName(value)))
	if value == lua.LNil {
		f.detail = func() string { return t.explainNil(frame, operand, f.message) }
	}
	t.throw(f)
}

// explainNil looks for the slip behind a missing library member or method.
func (t *Thread) explainNil(frame *layout.Frame, operand compile.Operand, message string) string {
	if operand.Global != "" {
		if unknown := envOf(frame.Fn).unknown(operand.Global); unknown != "" {
			return unknown
		}
	}
	if advice := leftOutOfLua[operand.Name]; advice != "" && operand.Kind != "field" && operand.Kind != "method" {
		return message + "; Lua's " + operand.Name + " is not available: " + advice
	}
	if operand.Kind != "method" {
		return message
	}
	object := t.operand(frame, current(frame).A()+1)
	if object.Type() == lua.LTString {
		object = library.globals["string"]
	}
	for range lua.MaxTableGetLoop {
		table, ok := object.(*lua.LTable)
		if !ok {
			break
		}
		if hint := suggest(operand.Name, layout.TableOf(table).Strings); hint != "" {
			return message + hint
		}
		object = t.metamethod(table, "__index")
	}
	return message
}

func operandOf(frame *layout.Frame, index int) compile.Operand {
	if frame == nil || !isScript(frame) {
		return compile.Operand{}
	}
	return compile.NotesOf(frame.Fn.Proto).Operand(frame.Pc-1, index)
}

func quote(text string) string { return fmt.Sprintf("%.100q", text) }
