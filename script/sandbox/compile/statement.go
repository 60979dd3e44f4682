package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (f *function) statements(block []ast.Stmt, closing bool) {
	f.findLabels(block, closing)
	for _, statement := range block {
		f.line = statement.Line()
		f.statement(statement)
		f.free = len(f.locals)
	}
}

// block compiles statements in a scope that begins with the given locals.
func (f *function) block(block []ast.Stmt, locals ...string) {
	f.enter()
	f.reserve(len(locals))
	f.declare(locals...)
	f.statements(block, true)
	f.leave()
}

func (f *function) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.LocalAssignStmt:
		f.localStatement(s)
	case *ast.AssignStmt:
		f.assign(s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		f.define(s)
	case *ast.FuncCallStmt:
		f.call(s.Expr.(*ast.FuncCallExpr), lua.OP_CALL, 0)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.ifStatement(s)
	case *ast.ReturnStmt:
		f.returnStatement(s.Exprs)
	case *ast.BreakStmt:
		f.breakLoop()
	case *ast.GotoStmt:
		f.gotoLabel(s.Label)
	case *ast.LabelStmt:
		f.place(f.scope.labels[s.Name])
	default:
		f.loop(statement)
	}
}

func (f *function) ifStatement(s *ast.IfStmt) {
	var ends []int
	for s != nil {
		skips := f.jumpIf(s.Condition, false, nil)
		f.block(s.Then)
		rest := s.Else
		if len(rest) > 0 {
			ends = append(ends, f.jump())
		}
		f.jumpHere(skips...)
		// A chain of elseif parses as nested statements, and may be long.
		if s = nil; len(rest) == 1 {
			s, _ = rest[0].(*ast.IfStmt)
		}
		if s == nil {
			f.block(rest)
		}
	}
	f.jumpHere(ends...)
}

func (f *function) returnStatement(values []ast.Expr) {
	if len(values) == 1 {
		if call, ok := values[0].(*ast.FuncCallExpr); ok && isOpen(call) {
			f.emit(lua.OP_RETURN, f.call(call, lua.OP_TAILCALL, lua.MultRet), 0, 0)
			return
		}
		if register, ok := f.local(values[0]); ok {
			f.emit(lua.OP_RETURN, register, 2, 0)
			return
		}
	}
	first := f.free
	f.emit(lua.OP_RETURN, first, f.pushAll(values)+1, 0)
}

func (f *function) loop(statement ast.Stmt) {
	f.enter()
	f.scope.exit = &label{level: len(f.locals)}
	switch s := statement.(type) {
	case *ast.WhileStmt:
		start := f.here()
		exits := f.jumpIf(s.Condition, false, nil)
		f.block(s.Stmts)
		f.line = s.Line()
		f.setJumpTarget(start, f.jump())
		f.jumpHere(exits...)
	case *ast.RepeatStmt:
		f.repeatLoop(s)
	case *ast.NumberForStmt:
		f.numericLoop(s)
	case *ast.GenericForStmt:
		f.genericLoop(s)
	}
	f.forget()
}

func (f *function) repeatLoop(s *ast.RepeatStmt) {
	start := &label{level: len(f.locals)}
	f.place(start)
	f.enter()
	f.statements(s.Stmts, false)
	exits := f.jumpIf(s.Condition, true, nil)
	f.jumpTo(start)
	f.jumpHere(exits...)
	f.leave()
}

// loopState names the three registers that a for loop keeps to itself.
var loopState = []string{"(for)", "(for)", "(for)"}

func (f *function) numericLoop(s *ast.NumberForStmt) {
	base := f.push(s.Init)
	f.push(s.Limit)
	if s.Step != nil {
		f.push(s.Step)
	} else {
		f.load(f.reserve(1), lua.LNumber(1))
	}
	f.declare(loopState...)
	f.line = s.Line()
	prepare := f.emit(lua.OP_FORPREP, base, 0, 0)
	f.block(s.Stmts, s.Name)
	f.jumpHere(prepare)
	f.line = s.Line()
	f.setJumpTarget(prepare+1, f.emit(lua.OP_FORLOOP, base, 0, 0))
}

func (f *function) genericLoop(s *ast.GenericForStmt) {
	base := f.free
	f.pushExactly(s.Exprs, len(loopState))
	f.declare(loopState...)
	enter := f.jump()
	f.block(s.Stmts, s.Names...)
	f.jumpHere(enter)
	f.line = s.Line()
	f.emit(lua.OP_TFORLOOP, base, 0, len(s.Names))
	f.setJumpTarget(enter+1, f.jump())
}
