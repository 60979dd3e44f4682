package compile

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"stagerun/script/sandbox/numeral"
)

const maxDepth = 1000

var arithmetic = map[string]int{"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV}

// descend guards each recursive step. The caller lowers depth again.
func (f *function) descend() {
	if f.depth++; f.depth > maxDepth {
		f.fail("an expression is longer or deeper than the limit of %d operations", maxDepth)
	}
}

// literal gives the value of a constant, or nil.
func (f *function) literal(expr ast.Expr) lua.LValue {
	switch e := expr.(type) {
	case *ast.NilExpr:
		return lua.LNil
	case *ast.TrueExpr:
		return lua.LTrue
	case *ast.FalseExpr:
		return lua.LFalse
	case *ast.StringExpr:
		return lua.LString(e.Value)
	case *ast.NumberExpr:
		number, ok := numeral.Parse(e.Value)
		if !ok {
			f.line = e.Line()
			f.fail("malformed number %.40q", e.Value)
		}
		return lua.LNumber(number)
	case *ast.UnaryMinusOpExpr:
		if number, ok := e.Expr.(*ast.NumberExpr); ok {
			return -f.literal(number).(lua.LNumber)
		}
	}
	return nil
}

// shortString gives a string literal that is short enough to look up without being billed for its length.
func shortString(expr ast.Expr) (string, bool) {
	if text, ok := expr.(*ast.StringExpr); ok && len(text.Value) <= maxNameBytes {
		return text.Value, true
	}
	return "", false
}

func indexOp(key ast.Expr, general, byName int) int {
	if _, ok := shortString(key); ok {
		return byName
	}
	return general
}

// push evaluates an expression into a new register.
func (f *function) push(expr ast.Expr) int {
	f.into(expr, f.free)
	return f.reserve(1)
}

// register gives a register that holds the expression's value: a local's own, or a new one.
func (f *function) register(expr ast.Expr) int {
	if register, ok := f.local(expr); ok {
		return register
	}
	return f.push(expr)
}

// operand is register, or a constant's index.
func (f *function) operand(expr ast.Expr) int {
	if value := f.literal(expr); value != nil {
		return f.constantOperand(value)
	}
	return f.register(expr)
}

// into evaluates one value into a local's register or into free. Only the last instruction writes to a local, since
// the expression may read it.
func (f *function) into(expr ast.Expr, result int) {
	if value := f.literal(expr); value != nil {
		f.load(result, value)
		return
	}
	f.descend()
	top := f.free
	switch e := expr.(type) {
	case *ast.IdentExpr:
		f.name(e, result)
	case *ast.AttrGetExpr:
		f.emitFor(e, indexOp(e.Key, lua.OP_GETTABLE, lua.OP_GETTABLEKS), result, f.register(e.Object), f.operand(e.Key), e.Object)
		if name := f.dotted(e); name != "" {
			noteFirst(&f.Reads, f.read, name, e.Line())
		}
	case *ast.ArithmeticOpExpr:
		if op, ok := arithmetic[e.Operator]; ok {
			f.emitFor(e, op, result, f.operand(e.Lhs), f.operand(e.Rhs), e.Lhs, e.Rhs)
		} else {
			f.move(result, f.hostArithmetic(e))
		}
	case *ast.UnaryMinusOpExpr:
		f.emitFor(e, lua.OP_UNM, result, f.register(e.Expr), 0, e.Expr)
	case *ast.UnaryLenOpExpr:
		f.emitFor(e, lua.OP_LEN, result, f.register(e.Expr), 0, e.Expr)
	case *ast.UnaryNotOpExpr:
		f.noteTest(e.Expr)
		f.emit(lua.OP_NOT, result, f.register(e.Expr), 0)
	case *ast.RelationalOpExpr:
		holds := f.compare(e, true)
		f.emit(lua.OP_LOADBOOL, result, 0, 1)
		f.jumpHere(holds)
		f.emit(lua.OP_LOADBOOL, result, 1, 0)
	case *ast.LogicalOpExpr:
		f.noteTest(e.Lhs)
		f.into(e.Lhs, top)
		f.emit(lua.OP_TEST, top, 0, bit(e.Operator == "or"))
		decided := f.jump()
		f.into(e.Rhs, top)
		f.jumpHere(decided)
		f.move(result, top)
	case *ast.StringConcatOpExpr:
		f.move(result, f.concat(e))
	case *ast.TableExpr:
		f.move(result, f.constructor(e))
	case *ast.FunctionExpr:
		f.closure(e, result, "")
	default:
		f.expand(expr, 1)
		f.move(result, top)
	}
	f.free = top
	f.depth--
}

func (f *function) name(e *ast.IdentExpr, result int) {
	switch v := f.visible[e.Value]; {
	case v == nil:
		f.line = e.Line()
		noteFirst(&f.Reads, f.read, e.Value, e.Line())
		f.emit(lua.OP_GETGLOBAL, result, f.globalIndex(e.Value), 0)
	case v.owner == f:
		f.move(result, v.register)
	default:
		f.emit(lua.OP_GETUPVAL, result, f.upvalue(v), 0)
	}
}

func (f *function) hostArithmetic(e *ast.ArithmeticOpExpr) int {
	base := f.reserve(1)
	if e.Operator == "^" {
		f.load(base, f.host.Power)
	} else {
		f.load(base, f.host.Modulo)
	}
	if left, ok := f.local(e.Lhs); ok {
		// An instruction would read the local after the right side had run, which may change it.
		f.reserve(1)
		f.push(e.Rhs)
		f.move(base+1, left)
	} else {
		f.push(e.Lhs)
		f.push(e.Rhs)
	}
	f.emitFor(e, lua.OP_CALL, base, 3, 2, e.Lhs, e.Rhs)
	return base
}

func (f *function) concat(e *ast.StringConcatOpExpr) int {
	parts := []ast.Expr{e}
	for link, ok := e, true; ok; link, ok = link.Rhs.(*ast.StringConcatOpExpr) {
		parts = append(parts[:len(parts)-1], link.Lhs, link.Rhs)
	}
	base := f.reserve(1)
	f.load(base, f.host.Concat)
	for _, part := range parts {
		f.push(part)
	}
	f.emitFor(e, lua.OP_CALL, base, len(parts)+1, 2, parts...)
	return base
}

func (f *function) closure(e *ast.FunctionExpr, result int, name string) {
	if name == "" {
		name = "the function defined at line " + strconv.Itoa(e.Line())
	} else {
		name = "function " + name
	}
	inner := f.newFunction()
	f.proto.FunctionPrototypes = append(f.proto.FunctionPrototypes, inner.body(e, name))
	f.emitFor(e, lua.OP_CLOSURE, result, len(f.proto.FunctionPrototypes)-1, 0)
	for _, v := range inner.upvalues {
		if v.owner == f {
			f.emit(lua.OP_MOVE, 0, v.register, 0)
		} else {
			f.emit(lua.OP_GETUPVAL, 0, f.upvalue(v), 0)
		}
	}
}
