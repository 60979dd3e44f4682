package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// jumpIf adds to jumps the ones that are taken when the expression's truth is want. Otherwise control falls through.
func (f *function) jumpIf(expr ast.Expr, want bool, jumps []int) []int {
	if value := f.literal(expr); value != nil {
		if lua.LVAsBool(value) == want {
			jumps = append(jumps, f.jump())
		}
		return jumps
	}
	f.descend()
	top := f.free
	switch e := expr.(type) {
	case *ast.UnaryNotOpExpr:
		jumps = f.jumpIf(e.Expr, !want, jumps)
	case *ast.RelationalOpExpr:
		jumps = append(jumps, f.compare(e, want))
	case *ast.LogicalOpExpr:
		if decides := e.Operator == "or"; decides == want {
			jumps = f.jumpIf(e.Rhs, want, f.jumpIf(e.Lhs, want, jumps))
		} else {
			decided := f.jumpIf(e.Lhs, decides, nil)
			jumps = f.jumpIf(e.Rhs, want, jumps)
			f.jumpHere(decided...)
		}
	default:
		f.noteTest(expr)
		f.emit(lua.OP_TEST, f.register(expr), 0, bit(want))
		jumps = append(jumps, f.jump())
	}
	f.free = top
	f.depth--
	return jumps
}

// compare returns a jump that is taken when the comparison gives want.
func (f *function) compare(e *ast.RelationalOpExpr, want bool) int {
	f.noteComparison(e)
	op, left, right := lua.OP_EQ, f.operand(e.Lhs), f.operand(e.Rhs)
	switch e.Operator {
	case "~=":
		want = !want
	case "<":
		op = lua.OP_LT
	case "<=":
		op = lua.OP_LE
	case ">":
		op, left, right = lua.OP_LT, right, left
	case ">=":
		op, left, right = lua.OP_LE, right, left
	}
	f.emitFor(e, op, bit(want), left, right)
	return f.jump()
}
