package late

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// variable is a local, or with no owner a global.
type variable struct {
	name  string
	owner *function
	block *block
	// alias is the global that a local was set to where it was declared.
	alias string
}

// place is a variable, or with a path such as ".a.b" a field below one.
type place struct {
	root *variable
	path string
}

// block is a loop, or one arm of an if.
type block struct {
	outer     *block
	statement ast.Stmt
	arm       int
}

const loopArm = -1

type verb int

const (
	reads verb = iota
	assigns
	// makes is the making of a function that has no name.
	makes
	// defines is the end of a call that defines a kind.
	defines
)

// action is one thing that a function does.
type action struct {
	verb  verb
	place place
	made  *function
	line  int
	block *block
	// deferred is set for a value given to task or to an on_ function, which runs it later.
	deferred bool
	// formulas are the function values of a kind's fields.
	formulas []action
	// derived is set for kind:derive, which reads the formulas of the first kind again.
	derived bool
}

type function struct {
	// actions are in the order of the source.
	actions []action
	// once is set for the top level of the file and for the function that it returns.
	once bool
	// returns is set if any return statement has a value.
	returns bool
}

// outline is what each function of a file reads, assigns and defines.
type outline struct {
	functions []*function
	// named holds the functions that are assigned to each place, and fields the function values of each constructor that is.
	named   map[place][]*function
	fields  map[place][]action
	globals map[string]*variable

	visible map[string]*variable
	current *function
	block   *block
	// values holds the function values of the constructors that have been passed, in the current statement.
	values []action
	kinds  []string
}

func (o *outline) add(a action) action {
	a.block = o.block
	o.current.actions = append(o.current.actions, a)
	return a
}

func (o *outline) function(e *ast.FunctionExpr, more ...string) *function {
	fn, outer, block, values := &function{}, o.current, o.block, o.values
	o.functions, o.current, o.block, o.values = append(o.functions, fn), fn, nil, nil
	o.scope(e.Stmts, slices.Concat(more, e.ParList.Names), nil)
	o.current, o.block, o.values = outer, block, values
	return fn
}

// scope walks statements, and then the condition of a repeat if there is one.
func (o *outline) scope(statements []ast.Stmt, locals []string, until ast.Expr) {
	shadowed := map[string]*variable{}
	declare := func(name string) *variable {
		if _, saved := shadowed[name]; !saved {
			shadowed[name] = o.visible[name]
		}
		o.visible[name] = &variable{name: name, owner: o.current, block: o.block}
		return o.visible[name]
	}
	for _, name := range locals {
		declare(name)
	}
	for _, statement := range statements {
		o.values = nil
		if s, ok := statement.(*ast.LocalAssignStmt); ok {
			o.local(s, declare)
		} else {
			o.statement(statement)
		}
	}
	o.expressions(until)
	for name, v := range shadowed {
		o.visible[name] = v
	}
}

func (o *outline) local(s *ast.LocalAssignStmt, declare func(string) *variable) {
	if len(s.Exprs) == 1 {
		if e, ok := s.Exprs[0].(*ast.FunctionExpr); ok {
			at := place{root: declare(s.Names[0])}
			o.named[at] = []*function{o.function(e)}
			return
		}
	}
	o.expressions(s.Exprs...)
	for i, name := range s.Names {
		var from place
		if i < len(s.Exprs) {
			from = o.placeOf(s.Exprs[i])
		}
		v := declare(name)
		if from.root != nil && from.root.owner == nil && from.path == "" {
			v.alias = from.root.name
		}
		o.fields[place{root: v}] = o.values
	}
}

func (o *outline) within(statement ast.Stmt, arm int, body []ast.Stmt, until ast.Expr, locals ...string) {
	o.block = &block{o.block, statement, arm}
	o.scope(body, locals, until)
	o.block = o.block.outer
}

func (o *outline) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		o.assign(s.Lhs, s.Rhs, s.Line())
	case *ast.FuncDefStmt:
		if s.Name.Func != nil {
			o.assign([]ast.Expr{s.Name.Func}, []ast.Expr{s.Func}, s.Line())
		} else {
			at := o.placeOf(&ast.AttrGetExpr{Object: s.Name.Receiver, Key: &ast.StringExpr{Value: s.Name.Method}})
			o.named[at] = append(o.named[at], o.function(s.Func, "self"))
		}
	case *ast.FuncCallStmt:
		o.expressions(s.Expr)
	case *ast.DoBlockStmt:
		o.scope(s.Stmts, nil, nil)
	case *ast.IfStmt:
		o.expressions(s.Condition)
		o.within(s, 0, s.Then, nil)
		o.within(s, 1, s.Else, nil)
	case *ast.WhileStmt:
		o.within(s, loopArm, s.Stmts, nil)
		o.expressions(s.Condition)
	case *ast.RepeatStmt:
		o.within(s, loopArm, s.Stmts, s.Condition)
	case *ast.NumberForStmt:
		o.expressions(s.Init, s.Limit, s.Step)
		o.within(s, loopArm, s.Stmts, nil, s.Name)
	case *ast.GenericForStmt:
		o.expressions(s.Exprs...)
		o.within(s, loopArm, s.Stmts, nil, s.Names...)
	case *ast.ReturnStmt:
		o.current.returns = o.current.returns || len(s.Exprs) > 0
		for _, e := range s.Exprs {
			if result := o.expression(e); o.current == o.functions[0] {
				for _, fn := range o.functionsOf(result) {
					fn.once = true
				}
			}
		}
	}
}

func (o *outline) assign(targets, values []ast.Expr, line int) {
	for i, value := range values {
		if e, ok := value.(*ast.FunctionExpr); ok && i < len(targets) && o.placeOf(targets[i]).root != nil {
			at := o.placeOf(targets[i])
			o.named[at] = append(o.named[at], o.function(e))
		} else {
			o.expressions(value)
		}
	}
	for _, target := range targets {
		if at := o.placeOf(target); at.root != nil {
			o.add(action{verb: assigns, place: at, line: line})
		}
	}
}

// placeOf has no root for an expression that is not a name followed by constant keys.
func (o *outline) placeOf(expr ast.Expr) place {
	switch e := expr.(type) {
	case *ast.IdentExpr:
		if v := o.visible[e.Value]; v != nil {
			return place{root: v}
		}
		if o.globals[e.Value] == nil {
			o.globals[e.Value] = &variable{name: e.Value, alias: e.Value}
		}
		return place{root: o.globals[e.Value]}
	case *ast.AttrGetExpr:
		if table := o.placeOf(e.Object); table.root != nil && len(table.path) < longestPath {
			switch key := e.Key.(type) {
			case *ast.StringExpr:
				return place{table.root, table.path + "." + key.Value}
			case *ast.NumberExpr:
				return place{table.root, table.path + "[" + key.Value + "]"}
			}
		}
	}
	return place{}
}

func (o *outline) expressions(list ...ast.Expr) {
	for _, expr := range list {
		o.expression(expr)
	}
}

// expression gives the action that yields its value, if that could be a function.
func (o *outline) expression(expr ast.Expr) action {
	switch e := expr.(type) {
	case *ast.FunctionExpr:
		return o.add(action{verb: makes, made: o.function(e)})
	case *ast.AttrGetExpr:
		o.expressions(e.Object, e.Key)
	case *ast.FuncCallExpr:
		o.call(e)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			o.expressions(field.Key)
			value := o.expression(field.Value)
			// The function of fire gives a kind, and is called only when that is needed.
			if key, ok := field.Key.(*ast.StringExpr); !ok || !isCallback(key.Value) && key.Value != "fire" {
				o.values = append(o.values, value)
			}
		}
	case *ast.ArithmeticOpExpr:
		o.expressions(e.Lhs, e.Rhs)
	case *ast.RelationalOpExpr:
		o.expressions(e.Lhs, e.Rhs)
	case *ast.LogicalOpExpr:
		o.expressions(e.Lhs, e.Rhs)
	case *ast.StringConcatOpExpr:
		o.expressions(e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		o.expressions(e.Expr)
	case *ast.UnaryNotOpExpr:
		o.expressions(e.Expr)
	case *ast.UnaryLenOpExpr:
		o.expressions(e.Expr)
	}
	if at := o.placeOf(expr); at.root != nil {
		return o.add(action{verb: reads, place: at, line: expr.Line()})
	}
	return action{}
}

func isCallback(name string) bool { return name == "task" || strings.HasPrefix(name, "on_") }

func (o *outline) call(e *ast.FuncCallExpr) {
	name := e.Method
	if callee := o.expression(e.Func).place; callee.root != nil && callee.path == "" {
		name = callee.root.alias
	}
	if receiver := o.expression(e.Receiver).place; receiver.root != nil {
		o.add(action{verb: reads, place: place{receiver.root, receiver.path + "." + e.Method}, line: e.Line()})
	}
	outer := o.values
	o.values = nil
	for _, argument := range e.Args {
		value := o.expression(argument)
		if value.made == nil && value.place.root == nil {
			continue
		}
		o.current.actions[len(o.current.actions)-1].deferred = isCallback(name)
		o.values = append(o.values, value)
	}
	if e.Method == "derive" || e.Method == "" && slices.Contains(o.kinds, name) {
		o.add(action{verb: defines, line: e.Line(), formulas: o.values, derived: e.Method != ""})
	}
	o.values = outer
}

func (o *outline) functionsOf(value action) []*function {
	if value.made != nil {
		return []*function{value.made}
	}
	if value.verb == reads && value.place.root != nil {
		return o.named[value.place]
	}
	return nil
}
