package sandbox

import (
	"sync"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
)

// API is what a host adds to the standard library. It must be complete before a VM runs on it, and from then on any
// number of VMs on any goroutines share it.
type API struct {
	root            *layout.State
	globals         map[string]lua.LValue
	offered         []string
	handleMetatable *lua.LTable
	names           map[*lua.LFunction]string
	// fixedNames is listFixedNames, once.
	fixedNames func() []string
}

// NewAPI makes an API that adds nothing yet.
func NewAPI() *API {
	a := &API{root: layout.NewRoot(), globals: map[string]lua.LValue{}, names: map[*lua.LFunction]string{}}
	a.offered, a.fixedNames = []string{"_G", "load", "loadstring"}, sync.OnceValue(a.listFixedNames)
	a.root.Loop, a.root.Panic = loop, rewordError
	a.root.Lua().SetMetatable(lua.LString(""), library.stringMetatable)
	return a
}

// Define adds a global to every Env. The value must be immutable, so it cannot be a table.
func (a *API) Define(name string, value lua.LValue) { a.globals[name] = value }

// Offer is Define for a name that scripts may already use for themselves: an Env with a file that assigns it sees nil.
func (a *API) Offer(name string, value lua.LValue) {
	a.Define(name, value)
	a.offered = append(a.offered, name)
}

// Function wraps a Go function, which must hold nothing of one VM: it finds its host with HostOf. It may call Lua with
// LState.Call but not with PCall, and must not store into a table that a script made: small tables share their keys.
func (a *API) Function(name string, fn lua.LGFunction) *lua.LFunction {
	function := &lua.LFunction{IsG: true, GFunction: fn}
	a.names[function] = name
	return function
}

// SetHandleMetatable sets the metatable of the host's own types of lua.LValue, whose Type is lua.LTUserData.
func (a *API) SetHandleMetatable(metatable *lua.LTable) {
	a.handleMetatable = metatable
	a.root.Lua().SetMetatable((*envValue)(nil), metatable)
}

// Members makes a table to serve as an __index. A missing key is an error that offers the nearest one.
func (a *API) Members(what string, members map[string]lua.LValue) *lua.LTable {
	table := tableOf(members)
	table.Metatable = tableOf(map[string]lua.LValue{"__index": a.Function(what, func(state *lua.LState) int {
		name := toText(state.Get(2))
		threadOf(state).raiseHidden("unknown method", func() string {
			return what + ": unknown method " + quote(name) + suggest(name, members)
		})
		return 0
	})})
	return table
}
