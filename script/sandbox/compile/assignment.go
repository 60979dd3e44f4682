package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (f *function) localStatement(s *ast.LocalAssignStmt) {
	// The parser gives "local function f" and "local f = function" one shape, but a last line only to the first.
	if s.LastLine() != 0 {
		register := f.reserve(1)
		f.declare(s.Names...)
		f.closure(s.Exprs[0].(*ast.FunctionExpr), register, s.Names[0])
		return
	}
	f.pushExactly(s.Exprs, len(s.Names))
	f.declare(s.Names...)
}

func (f *function) define(s *ast.FuncDefStmt) {
	place := s.Name.Func
	if place == nil {
		place = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}}
		place.SetLine(s.Line())
		s.Func.ParList.Names = slices.Insert(s.Func.ParList.Names, 0, "self")
	}
	to := f.prepare(place, nil)
	register := f.reserve(1)
	f.closure(s.Func, register, f.describe(place).Name)
	f.store(to, register)
}

// target is the left side of an assignment, with any table and key evaluated.
type target struct {
	place       ast.Expr
	object, key int
}

// assign evaluates tables and keys, then values, and stores from right to left, as Lua 5.1 does.
func (f *function) assign(places, values []ast.Expr) {
	if len(places) == 1 && len(values) == 1 {
		if register, ok := f.local(places[0]); ok {
			f.into(values[0], register)
		} else if to := f.prepare(places[0], nil); isIndex(to.place) {
			f.store(to, f.operand(values[0]))
		} else {
			f.store(to, f.register(values[0]))
		}
		return
	}
	if len(places) > maxRegisters {
		f.reserve(len(places))
	}
	targets := make([]target, len(places))
	for i, place := range places {
		targets[i] = f.prepare(place, places[i+1:])
	}
	first := f.free
	f.pushExactly(values, len(places))
	for i, to := range slices.Backward(targets) {
		f.store(to, first+i)
	}
}

func isIndex(expr ast.Expr) bool {
	_, ok := expr.(*ast.AttrGetExpr)
	return ok
}

// prepare evaluates a target. A local that one of the later targets overwrites is copied first.
func (f *function) prepare(place ast.Expr, later []ast.Expr) target {
	index, ok := place.(*ast.AttrGetExpr)
	if !ok {
		return target{place: place}
	}
	keep := func(operand int) int {
		for _, other := range later {
			if register, ok := f.local(other); ok && register == operand {
				f.move(f.free, operand)
				return f.reserve(1)
			}
		}
		return operand
	}
	return target{place: place, object: keep(f.register(index.Object)), key: keep(f.operand(index.Key))}
}

func (f *function) store(to target, value int) {
	if index, ok := to.place.(*ast.AttrGetExpr); ok {
		if name := f.dotted(index); name != "" {
			f.written[name] = true
		}
		f.emitFor(index, indexOp(index.Key, lua.OP_SETTABLE, lua.OP_SETTABLEKS), to.object, to.key, value, index.Object)
		return
	}
	name := to.place.(*ast.IdentExpr)
	switch v := f.visible[name.Value]; {
	case v == nil && name.Value == "require":
		f.fail("require cannot be replaced; give your function another name")
	case v == nil:
		f.written[name.Value] = true
		f.emitFor(name, lua.OP_SETGLOBAL, value, f.globalIndex(name.Value), 0)
	case v.owner == f:
		f.move(v.register, value)
	default:
		f.emit(lua.OP_SETUPVAL, value, f.upvalue(v), 0)
	}
}
