package compile

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// jitModules come with LuaJIT. Libraries require them after a test for it.
var jitModules = []string{"bit", "ffi", "jit"}

// noteRequire notes a module that a call names with a literal. Direct is set for a plain call of the global require.
func (f *function) noteRequire(e *ast.FuncCallExpr) (name string, direct bool) {
	callee, args := f.describe(e.Func), e.Args
	protected := callee.Name == "pcall" && len(args) == 2
	if protected {
		callee, args = f.describe(args[0]), args[1:]
	}
	// A local of that name may be the global, as after "local require = require".
	if callee.Name != "require" || len(args) != 1 || callee.Kind != "global" && !f.read["require"] {
		return "", false
	}
	literal, ok := args[0].(*ast.StringExpr)
	if !ok {
		return "", false
	}
	name, direct = literal.Value, !protected && callee.Kind == "global"
	noteFirst(&f.Requires, f.required, name, e.Line())
	f.needed[name] = f.needed[name] || direct && !slices.Contains(jitModules, name)
	return name, direct
}

// noteTest notes a global, or a field of one, that is being asked whether it has a value.
func (f *function) noteTest(expr ast.Expr) {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		if f.visible[e.Value] == nil {
			f.tested[e.Value] = true
		}
	case *ast.AttrGetExpr:
		if name := f.dotted(e); name != "" {
			f.tested[name] = true
		}
	case *ast.LogicalOpExpr:
		f.noteTest(e.Rhs)
	}
}

// noteComparison notes a comparison with nil, true or false as a test.
func (f *function) noteComparison(e *ast.RelationalOpExpr) {
	for _, sides := range [][2]ast.Expr{{e.Lhs, e.Rhs}, {e.Rhs, e.Lhs}} {
		switch sides[0].(type) {
		case *ast.NilExpr, *ast.TrueExpr, *ast.FalseExpr:
			f.noteTest(sides[1])
		}
	}
}

func (f *function) noteFirstArgument(callee string, argument ast.Expr) {
	if text, ok := shortString(argument); ok {
		f.Literals = append(f.Literals, Literal{callee, text, argument.Line()})
	}
	if table, ok := argument.(*ast.TableExpr); ok {
		for _, field := range table.Fields {
			if name, ok := shortString(field.Key); ok {
				f.Fields = append(f.Fields, Field{callee, name, field.Key.Line()})
			}
		}
	}
}
