// Package sandbox is a correct, portable and bounded Lua 5.1 on gopher-lua. docs/lua-differences.md describes the language.
//
// A VM runs on one goroutine at a time. Chunks, APIs and the standard library are immutable and shared by all VMs.
package sandbox

import (
	"cmp"
	"io"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/script/sandbox/layout"
)

// Options connects a VM to its host.
type Options struct {
	// Host is the host's own value, for HostOf.
	Host any
	// Print receives the text of print. If it is nil, the text is dropped.
	Print io.Writer
	// OnPrint, if set, is also given that text, as the script made it.
	OnPrint func(text []byte)
	// Random gives the stream that math.random draws from.
	Random func() *detmath.Stream
	// Roots visits the Lua values that only the host keeps alive, so that they count toward the memory limit, and
	// returns the bytes that the host spends on what scripts asked it to keep. Threads need no visit. It may be nil.
	Roots func(visit func(lua.LValue)) (bytes int)
}

// VM runs Lua threads under one budget of work and one limit on memory.
type VM struct {
	counters
	// nesting counts the interpreter loops on the Go stack.
	nesting int

	api     *API
	options Options
	group   layout.Group
	running *Thread
	// diverted lasts for less than one instruction.
	diverted diversion
	sample   map[sampled]bool
	threads  []*Thread
	idle     []*Thread
	methods  knownMethods
	// states is those that no thread has.
	states []*layout.Thread
}

// counters is the part of a VM that a copy takes as it is.
type counters struct {
	// budget is the work left in this tick.
	budget int
	// allowance is the bytes that may be allocated before the next census.
	allowance int
	printed   int
	// cursor is the place of the key that next gave last, and so most likely of the one it gets now.
	cursor int
	// untilSample is the uses of tables and functions that are left before the next sample of them.
	untilSample int
	// counted is the result of the last census in this tick, or 0.
	counted int
	// spareThreads counts the idle threads that copying left out. They are billed as if they were there.
	spareThreads int
	keepsCalls   bool
}

// New makes a VM with a full budget.
func New(api *API, options Options) *VM {
	vm := &VM{counters: counters{allowance: maxMemory}, api: api, options: options}
	vm.NewTick()
	vm.group.Init(api.root)
	return vm
}

// SetPrint replaces Options.Print.
func (vm *VM) SetPrint(w io.Writer) { vm.options.Print = w }

// HostOf gives a Go function the Options.Host of the VM that calls it.
func HostOf[Host any](state *lua.LState) Host { return threadOf(state).vm.options.Host.(Host) }

// State serves only to make tables. Run Lua with Start and Call.
func (vm *VM) State() *lua.LState { return vm.api.root.Lua() }

// NameOf names a Go function, as in "math.floor" or "^". For a script's function it gives "".
func (vm *VM) NameOf(fn *lua.LFunction) string {
	if name, ok := library.names[fn]; ok {
		return name
	}
	return cmp.Or(vm.api.names[fn], boundName(fn))
}

// NewTick refills the budget of work.
func (vm *VM) NewTick() {
	vm.budget, vm.counted, vm.untilSample, vm.sample = tickBudget, 0, sampleEvery, nil
}

// Spent is the work billed in this tick.
func (vm *VM) Spent() int { return tickBudget - vm.budget }

// Charge bills work, in units of about one instruction or 25 ns.
func (vm *VM) Charge(state *lua.LState, units int) { threadOf(state).charge(units) }

// Hold bills an allocation. To count as still in use later, it must be reported by Options.Roots or a Holder.
func (vm *VM) Hold(state *lua.LState, bytes int) { threadOf(state).hold(bytes) }
