package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"stagerun/internal/diag"
)

const maxRegisters = 250

// function is the state of one Lua function being compiled.
//
// Registers are used as a stack: the locals, then temporaries up to free. The interpreter wipes whatever lies above
// the results of a call or of "...", so those are always computed at free.
type function struct {
	*file
	proto lua.FunctionProto
	notes Notes
	pool  pool

	locals   []*variable
	upvalues []*variable
	captures map[*variable]int
	scope    *scope
	free     int
	line     int
}

func (f *file) newFunction() *function {
	return &function{file: f, captures: map[*variable]int{}}
}

func (f *function) body(source *ast.FunctionExpr, name string) *lua.FunctionProto {
	f.line = source.Line()
	f.notes = Notes{Name: name, File: f.host.File, operands: map[int][]Operand{}, shapes: map[int]Shape{}}
	f.proto = lua.FunctionProto{
		SourceName: f.path, LineDefined: source.Line(), LastLineDefined: source.LastLine(),
		NumParameters: uint8(len(source.ParList.Names)),
	}
	if source.ParList.HasVargs {
		f.proto.IsVarArg = lua.VarArgIsVarArg
	}
	f.enter()
	f.reserve(len(source.ParList.Names))
	f.declare(source.ParList.Names...)
	f.statements(source.Stmts, true)
	f.forget()
	f.line = max(f.line, source.LastLine())
	f.emit(lua.OP_RETURN, 0, 1, 0)
	f.proto.NumUpvalues = uint8(len(f.upvalues))
	return f.finish()
}

func (f *function) fail(format string, args ...any) {
	panic(diag.Errorf(f.path, f.line, format, args...))
}

// reserve takes registers from the top and returns the first.
func (f *function) reserve(count int) int {
	first := f.free
	if f.free += count; f.free > maxRegisters {
		f.fail("the statement needs more than the limit of %d values at once", maxRegisters)
	}
	// One spare for a result at free, and one because a tail call drops the callee's last register.
	f.proto.NumUsedRegisters = max(f.proto.NumUsedRegisters, uint8(f.free+2))
	return first
}

func (f *function) here() int { return len(f.proto.Code) }

func (f *function) emit(op, a, b, c int) int {
	f.proto.Code = append(f.proto.Code, encode(op, a, b, c))
	f.proto.DbgSourcePositions = append(f.proto.DbgSourcePositions, f.line)
	return f.here() - 1
}

// emitFor emits an instruction that can fail, at the line of node and with the names of its operands.
func (f *function) emitFor(node ast.Expr, op, a, b, c int, operands ...ast.Expr) int {
	f.line = node.Line()
	pc := f.emit(op, a, b, c)
	for _, operand := range operands {
		f.notes.operands[pc] = append(f.notes.operands[pc], f.describe(operand))
	}
	return pc
}

func (f *function) describe(expr ast.Expr) Operand {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		kind := "upvalue"
		if v := f.visible[e.Value]; v == nil {
			kind = "global"
		} else if v.owner == f {
			kind = "local"
		}
		return Operand{Kind: kind, Name: e.Value}
	case *ast.AttrGetExpr:
		if name, ok := shortString(e.Key); ok {
			return Operand{Kind: "field", Name: name, Global: f.dotted(e)}
		}
		return Operand{Kind: "field", Name: "?"}
	}
	return Operand{}
}

// dotted gives "a.b" for that field of a global, and "" for any other index.
func (f *function) dotted(e *ast.AttrGetExpr) string {
	object, isName := e.Object.(*ast.IdentExpr)
	if field, ok := shortString(e.Key); ok && isName && f.visible[object.Value] == nil {
		return object.Value + "." + field
	}
	return ""
}

func (f *function) move(to, from int) {
	if to != from {
		f.emit(lua.OP_MOVE, to, from, 0)
	}
}

// jump emits a jump whose target is set later.
func (f *function) jump() int { return f.emit(lua.OP_JMP, 0, 0, 0) }

func (f *function) setJumpTarget(target int, jumps ...int) {
	for _, pc := range jumps {
		distance := target - pc - 1
		if distance > maxJump || distance < -maxJump {
			f.fail("a loop or branch is longer than the limit of %d instructions", maxJump)
		}
		f.proto.Code[pc] |= uint32(distance + maxJump)
	}
}

// jumpHere points jumps at the next instruction.
func (f *function) jumpHere(jumps ...int) { f.setJumpTarget(f.here(), jumps...) }
