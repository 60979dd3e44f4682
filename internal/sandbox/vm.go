// Package sandbox is a correct, portable and bounded Lua 5.1 on gopher-lua. docs/lua-differences.md describes the language.
//
// A VM belongs to one goroutine. Chunks and the standard library are immutable and shared by all VMs.
package sandbox

import (
	"io"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/internal/sandbox/layout"
)

// Options connects a VM to its host.
type Options struct {
	// Print receives the text of print. If it is nil, the text is dropped.
	Print io.Writer
	// Random gives the stream that math.random draws from.
	Random func() *detmath.Stream
	// Roots visits the Lua values that only the host keeps alive, so that they count toward the memory limit, and
	// returns the bytes that the host spends on what scripts asked it to keep. Threads need no visit. It may be nil.
	Roots func(visit func(lua.LValue)) (bytes int)
}

// VM runs Lua threads under one budget of work and one limit on memory.
type VM struct {
	// budget is the work left in this tick.
	budget int
	// allowance is the bytes that may be allocated before the next census.
	allowance int
	printed   int
	// nesting counts the interpreter loops on the Go stack.
	nesting int
	// cursor is the place of the key that next gave last, and so most likely of the one it gets now.
	cursor int

	options   Options
	root      *layout.State
	interpret func(*lua.LState, *layout.Frame)
	host      *Thread
	running   *Thread
	threads   []*Thread
	idle      []*Thread
	defined   map[string]lua.LValue
	names     map[*lua.LFunction]string
}

// New makes a VM with a full budget.
func New(options Options) *VM {
	if options.Print == nil {
		options.Print = io.Discard
	}
	vm := &VM{
		budget: tickBudget, allowance: maxMemory, options: options, root: layout.NewRoot(),
		defined: map[string]lua.LValue{}, names: map[*lua.LFunction]string{},
	}
	vm.interpret, vm.root.Loop, vm.root.Panic = vm.root.Loop, loop, translate
	vm.host = vm.thread()
	vm.State().SetMetatable(lua.LString(""), library.stringMetatable)
	return vm
}

// State serves to make tables and userdata and to set metatables. Run Lua with Start and Call.
func (vm *VM) State() *lua.LState { return vm.host.state.Lua() }

// Define adds a global to every Env. Call it before any Lua runs. All Envs share the value, so it must be immutable.
func (vm *VM) Define(name string, value lua.LValue) { vm.defined[name] = value }

// Function wraps a Go function, which the VM keeps for good. It may call Lua with LState.Call but not with PCall, and
// must not store into a table that a script made: small tables share their keys.
func (vm *VM) Function(name string, fn lua.LGFunction) *lua.LFunction {
	function := &lua.LFunction{IsG: true, GFunction: fn}
	vm.names[function] = name
	return function
}

// NameOf names a Go function, as in "math.floor" or "^". For a script's function it gives "".
func (vm *VM) NameOf(fn *lua.LFunction) string {
	if name, ok := library.names[fn]; ok {
		return name
	}
	return vm.names[fn]
}

// NewTick refills the budget of work.
func (vm *VM) NewTick() { vm.budget = tickBudget }

// Charge bills work, in units of about one instruction or 25 ns.
func (vm *VM) Charge(state *lua.LState, units int) { threadOf(state).charge(units) }

// Hold bills an allocation. To count as still in use later, it must be reported by Options.Roots or a Holder.
func (vm *VM) Hold(state *lua.LState, bytes int) { threadOf(state).hold(bytes) }

// Members makes a table to serve as an __index. A missing key is an error that offers the nearest one.
func (vm *VM) Members(what string, members map[string]lua.LValue) *lua.LTable {
	table := tableOf(members)
	table.Metatable = tableOf(map[string]lua.LValue{"__index": vm.Function(what, func(state *lua.LState) int {
		name := toText(state.Get(2))
		threadOf(state).raiseHidden("unknown method", func() string {
			return what + ": unknown method " + quote(name) + suggest(name, members)
		})
		return 0
	})})
	return table
}
