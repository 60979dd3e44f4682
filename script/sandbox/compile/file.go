// Package compile is the load step: gopher-lua's parser, then bytecode for gopher-lua's interpreter.
//
// gopher-lua's own code generator gets multiple assignment, and/or, break, constructors and more wrong without a word.
// This one has no optimizer to go wrong: each construct has one translation.
package compile

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"stagerun/internal/diag"
)

// Host holds the functions that stand in for instructions which gopher-lua runs unportably or without bounds.
type Host struct {
	Power, Modulo *lua.LFunction
	// Concat takes all the operands of a chain of "..".
	Concat *lua.LFunction
	// Require takes the module's name and then File. If it is nil, require is called as any global is.
	Require *lua.LFunction
	// File is also kept in the Notes of each function.
	File *lua.LUserData
}

// Reference is the first use of a name in a file.
type Reference struct {
	Name string
	Line int
}

// Field is a named key in a constructor that is the first argument of a global function, as in bullet{radius = 3}.
type Field struct {
	Callee, Name string
	Line         int
}

// Literal is a string that is the first argument of a global function, as in sound("bell").
type Literal struct {
	Callee, Text string
	Line         int
}

// Names is what a file refers to, for checks that do not run it.
type Names struct {
	// Requires holds the names given to require.
	Requires []Reference
	// Optional holds those that the file can do without, as in pcall(require, "name"), sorted.
	Optional []string
	// Reads holds the globals that are read, and their fields as dotted names such as "math.floor".
	Reads []Reference
	// Writes holds the same for assignments, sorted.
	Writes []string
	// Tests holds the same for reads that only ask whether there is a value, as in "if jit then", sorted.
	Tests    []string
	Fields   []Field
	Literals []Literal
}

// Output is a compiled file.
type Output struct {
	Names
	Main *lua.FunctionProto
	// Misread is set if the file compiles, but its encoding makes it mean something other than what its author sees.
	Misread error
}

type file struct {
	Output
	path string
	host Host
	// visible maps a name to the innermost local that has it.
	visible                 map[string]*variable
	required, read, written map[string]bool
	needed, tested          map[string]bool
	depth                   int
}

// File compiles Lua source. An error is a *diag.Error.
func File(path string, source []byte, host Host) (output Output, err error) {
	block, misread, err := Parse(path, source)
	if err != nil {
		return Output{}, err
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *diag.Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	f := &file{
		path: path, host: host, visible: map[string]*variable{},
		required: map[string]bool{}, read: map[string]bool{}, written: map[string]bool{},
		needed: map[string]bool{}, tested: map[string]bool{},
	}
	main := &ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: block}
	f.Main = f.newFunction().body(main, "the main chunk")
	f.Misread = misread
	f.Writes, f.Tests = slices.Sorted(maps.Keys(f.written)), slices.Sorted(maps.Keys(f.tested))
	maps.DeleteFunc(f.required, func(name string, _ bool) bool { return f.needed[name] })
	f.Optional = slices.Sorted(maps.Keys(f.required))
	return f.Output, nil
}

func noteFirst(list *[]Reference, seen map[string]bool, name string, line int) {
	if !seen[name] {
		seen[name] = true
		*list = append(*list, Reference{name, line})
	}
}
