package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// isOpen reports whether an expression gives any number of values at the end of a list.
func isOpen(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// expand puts count values of a call or of "..." at free, without reserving them. The count may be lua.MultRet.
func (f *function) expand(expr ast.Expr, count int) {
	if call, ok := expr.(*ast.FuncCallExpr); ok {
		f.call(call, lua.OP_CALL, count)
		return
	}
	if f.line = expr.Line(); f.proto.IsVarArg == 0 {
		f.fail(`"..." is outside a function that takes it`)
	}
	f.emit(lua.OP_VARARG, f.free, count+1, 0)
}

// pushAll pushes every value of a list, and returns their count or lua.MultRet.
func (f *function) pushAll(list []ast.Expr) int {
	for i, expr := range list {
		if i == len(list)-1 && isOpen(expr) {
			f.expand(expr, lua.MultRet)
			return lua.MultRet
		}
		f.push(expr)
	}
	return len(list)
}

// pushExactly pushes a list, cut or padded with nil to count values.
func (f *function) pushExactly(list []ast.Expr, count int) {
	end := f.free + count
	for i, expr := range list {
		if i == len(list)-1 && isOpen(expr) && f.free < end {
			f.expand(expr, end-f.free)
			f.reserve(end - f.free)
		} else {
			f.push(expr)
		}
	}
	if f.free < end {
		f.emit(lua.OP_LOADNIL, f.reserve(end-f.free), end-1, 0)
	}
	f.free = end
}

// call leaves its results at free, unreserved, and returns that register.
func (f *function) call(e *ast.FuncCallExpr, op, results int) int {
	f.descend()
	base, callee := f.free, f.describe(e.Func)
	name, direct := f.noteRequire(e)
	switch {
	case direct && f.host.Require != nil:
		f.load(f.reserve(1), f.host.Require)
		f.load(f.reserve(1), lua.LString(name))
		f.load(f.reserve(1), f.host.File)
		f.emitFor(e, op, base, 3, results+1)
	case e.Func == nil:
		f.emitFor(e, lua.OP_SELF, base, f.register(e.Receiver), f.constantOperand(lua.LString(e.Method)), e.Receiver)
		f.free = base
		f.reserve(2)
		f.finishCall(e, op, base, results, Operand{Kind: "method", Name: e.Method})
	default:
		f.push(e.Func)
		if callee.Kind == "global" && len(e.Args) > 0 {
			f.noteFirstArgument(callee.Name, e.Args[0])
		}
		if callee.Name == "type" && len(e.Args) == 1 {
			f.noteTest(e.Args[0])
		}
		f.finishCall(e, op, base, results, callee)
	}
	f.free = base
	f.depth--
	return base
}

func (f *function) finishCall(e *ast.FuncCallExpr, op, base, results int, callee Operand) {
	width := 0
	if f.pushAll(e.Args) != lua.MultRet {
		width = f.free - base
	}
	f.notes.operands[f.emitFor(e, op, base, width, results+1)] = []Operand{callee}
}

func (f *function) constructor(e *ast.TableExpr) int {
	items := 0
	for _, field := range e.Fields {
		items += bit(field.Key == nil)
	}
	table := f.reserve(1)
	f.emitFor(e, lua.OP_NEWTABLE, table, min(items, maxOperand), 0)
	batch, shape := 0, shapeOf(e)
	flush := func(count int) {
		if batch++; batch <= maxOperand {
			f.emit(lua.OP_SETLIST, table, count, batch)
		} else {
			f.emit(lua.OP_SETLIST, table, count, 0)
			f.emit(0, 0, batch, 0)
		}
		f.free = table + 1
	}
	for i, field := range e.Fields {
		switch top := f.free; {
		case field.Key != nil:
			op := indexOp(field.Key, lua.OP_SETTABLE, lua.OP_SETTABLEKS)
			pc := f.emitFor(field.Key, op, table, f.operand(field.Key), f.operand(field.Value))
			if shape.Keys != nil {
				f.notes.shapes[pc], shape = shape, Shape{}
			}
			f.free = top
		case i == len(e.Fields)-1 && isOpen(field.Value):
			f.expand(field.Value, lua.MultRet)
			flush(0)
		case f.push(field.Value)-table == lua.FieldsPerFlush:
			flush(lua.FieldsPerFlush)
		}
	}
	if pending := f.free - table - 1; pending > 0 {
		flush(pending)
	}
	return table
}

func shapeOf(e *ast.TableExpr) Shape {
	shape := Shape{Places: map[lua.LValue]int{}}
	for _, field := range e.Fields {
		if field.Key == nil {
			continue
		}
		name, ok := shortString(field.Key)
		if _, repeated := shape.Places[lua.LString(name)]; !ok || repeated || len(shape.Keys) == MaxShape {
			return Shape{}
		}
		shape.Places[lua.LString(name)], shape.Keys = len(shape.Keys), append(shape.Keys, lua.LString(name))
	}
	shape.Keys = slices.Clip(shape.Keys)
	return shape
}
