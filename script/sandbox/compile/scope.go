package compile

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const (
	maxLocals   = 200
	maxUpvalues = 200
)

type variable struct {
	name     string
	owner    *function
	register int
	shadowed *variable
	captured bool
}

type scope struct {
	outer *scope
	// level is the number of locals outside the scope.
	level  int
	labels map[string]*label
	// exit is where a break goes, if the scope is a loop's.
	exit *label
}

type label struct {
	// level is the number of locals in scope at the label.
	level   int
	placed  bool
	pc      int
	waiting []int
}

func (f *function) enter() { f.scope = &scope{outer: f.scope, level: len(f.locals)} }

// leave ends a scope, and gives each closure made in it the variables for good.
func (f *function) leave() {
	if f.hasCaptured() {
		f.emit(lua.OP_CLOSE, f.scope.level, 0, 0)
	}
	f.forget()
}

func (f *function) hasCaptured() bool {
	for _, v := range f.locals[f.scope.level:] {
		if v.captured {
			return true
		}
	}
	return false
}

func (f *function) forget() {
	for i := len(f.locals) - 1; i >= f.scope.level; i-- {
		f.visible[f.locals[i].name] = f.locals[i].shadowed
		if v := f.locals[i]; v.captured {
			f.notes.captured = append(f.notes.captured, capturedLocal{v.name, v.register, f.here()})
		}
	}
	if f.scope.exit != nil {
		f.place(f.scope.exit)
	}
	f.locals, f.free, f.scope = f.locals[:f.scope.level], f.scope.level, f.scope.outer
}

// declare names the reserved registers that follow the locals.
func (f *function) declare(names ...string) {
	for _, name := range names {
		if len(f.locals) == maxLocals {
			f.fail("a function has more than the limit of %d local variables", maxLocals)
		}
		v := &variable{name: name, owner: f, register: len(f.locals), shadowed: f.visible[name]}
		f.locals, f.visible[name] = append(f.locals, v), v
	}
}

// local gives the register of an expression that is just one of this function's locals.
func (f *function) local(expr ast.Expr) (int, bool) {
	if name, ok := expr.(*ast.IdentExpr); ok {
		if v := f.visible[name.Value]; v != nil && v.owner == f {
			return v.register, true
		}
	}
	return 0, false
}

func (f *function) upvalue(v *variable) int {
	index, ok := f.captures[v]
	if !ok {
		if index = len(f.upvalues); index == maxUpvalues {
			f.fail("a function uses more than the limit of %d outer variables", maxUpvalues)
		}
		v.captured, f.captures[v] = true, index
		f.upvalues, f.proto.DbgUpvalues = append(f.upvalues, v), append(f.proto.DbgUpvalues, v.name)
	}
	return index
}

// findLabels gives the scope its labels before any goto is met. When closing is set, the block's locals end with its
// last statement, so a label that only labels follow is outside them.
func (f *function) findLabels(block []ast.Stmt, closing bool) {
	end := len(block)
	for ; closing && end > 0; end-- {
		if _, ok := block[end-1].(*ast.LabelStmt); !ok {
			break
		}
	}
	level := len(f.locals)
	for i, statement := range block {
		if i == end {
			level = len(f.locals)
		}
		switch s := statement.(type) {
		case *ast.LocalAssignStmt:
			level += len(s.Names)
		case *ast.LabelStmt:
			if f.scope.labels == nil {
				f.scope.labels = map[string]*label{}
			}
			if f.scope.labels[s.Name] != nil {
				f.line = s.Line()
				f.fail("the block already has a label %q", s.Name)
			}
			f.scope.labels[s.Name] = &label{level: level}
		}
	}
}

func (f *function) place(l *label) {
	l.placed, l.pc = true, f.here()
	f.jumpHere(l.waiting...)
}

func (f *function) jumpTo(l *label) {
	// Whether these locals are captured is not known yet: a closure further down may already have run.
	if l.level < len(f.locals) {
		f.emit(lua.OP_CLOSE, l.level, 0, 0)
	}
	if l.placed {
		f.setJumpTarget(l.pc, f.jump())
	} else {
		l.waiting = append(l.waiting, f.jump())
	}
}

func (f *function) gotoLabel(name string) {
	level := len(f.locals)
	for s := f.scope; s != nil; level, s = s.level, s.outer {
		if l := s.labels[name]; l != nil {
			if l.level > level {
				f.fail("goto %s jumps into the scope of a local variable", name)
			}
			f.jumpTo(l)
			return
		}
	}
	f.fail("goto %s has no visible label", name)
}

func (f *function) breakLoop() {
	for s := f.scope; s != nil; s = s.outer {
		if s.exit != nil {
			f.jumpTo(s.exit)
			return
		}
	}
	f.fail("break is outside a loop")
}
