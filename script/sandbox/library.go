package sandbox

import (
	_ "embed"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// builtin is a library function. It takes its arguments from the thread, and returns how many results it pushed.
type builtin func(t *Thread) int

// library is built once and never changed. No script holds any of its tables: an Env shares their contents, and
// copies them before the first store.
var library struct {
	globals map[string]lua.LValue
	names   map[*lua.LFunction]string
	// members maps "floor" to "math.floor".
	members map[string]string
	host    compile.Host
	// interpret is gopher-lua's own loop, which bills nothing. It serves only to call a Go function.
	interpret func(*lua.LState, *layout.Frame)

	globalsMetatable, stringMetatable, sparseMetatable *lua.LTable
	next, ipairsStep, pcall                            *lua.LFunction
	viewIndex, viewStore                               *lua.LFunction
	gmatchStep                                         lua.LGFunction
	// pcallFailed is where pcall goes on after an error.
	pcallFailed int
}

//go:embed protect.lua
var protectSource []byte

func init() {
	library.interpret = layout.NewRoot().Loop
	library.names, library.members = map[*lua.LFunction]string{}, map[string]string{}
	library.host = compile.Host{
		Power: named("^", power), Modulo: named("%", modulo),
		Concat: named("..", (*Thread).concat), Require: named("require", (*Thread).require),
	}
	library.globalsMetatable = tableOf(namedAll("", map[string]builtin{"__index": (*Thread).missingGlobal}))
	library.stringMetatable = tableOf(namedAll("", stringMetamethods()))
	library.sparseMetatable = tableOf(namedAll("", sparseMetamethods()))
	library.ipairsStep = named("ipairs", (*Thread).ipairsStep)
	library.gmatchStep = builtin((*Thread).gmatchStep).function().GFunction

	library.globals = namedAll("", baseFunctions())
	library.globals["_VERSION"] = lua.LString("Lua 5.1")
	library.globals["_G"] = perEnv((*Env).newView)
	library.globals["require"] = boundFunction("require", (*Thread).requireComputed)
	library.globals["load"] = boundFunction("load", (*Thread).load)
	library.globals["loadstring"] = boundFunction("loadstring", (*Thread).loadstring)
	library.viewIndex, library.viewStore = named("__index", (*Thread).readView), named("__newindex", (*Thread).writeView)
	library.next = library.globals["next"].(*lua.LFunction)
	addTable("string", namedAll("string.", stringFunctions()))
	addTable("table", namedAll("table.", tableFunctions()))
	maths := namedAll("math.", mathFunctions())
	maths["pi"], maths["huge"] = lua.LNumber(math.Pi), lua.LNumber(math.Inf(1))
	addPlainFunctions(maths)
	addTable("math", maths)
	addProtectedCalls()
}

func (fn builtin) function() *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: func(state *lua.LState) int { return fn(threadOf(state)) }}
}

func named(name string, fn builtin) *lua.LFunction {
	function := fn.function()
	library.names[function] = name
	return function
}

func namedAll(prefix string, functions map[string]builtin) map[string]lua.LValue {
	values := map[string]lua.LValue{}
	for name, fn := range functions {
		values[name] = named(prefix+name, fn)
	}
	return values
}

func addTable(name string, members map[string]lua.LValue) {
	table := tableOf(members)
	// With no spare capacity, a new key never lands in the shared list.
	layout.TableOf(table).Array, layout.TableOf(table).Keys = libraryMarker, slices.Clip(layout.TableOf(table).Keys)
	library.globals[name] = table
	for member := range members {
		library.members[member] = name + "." + member
	}
}

func addProtectedCalls() {
	output, err := compile.File("", protectSource, library.host)
	if err != nil {
		panic(err)
	}
	state := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 1, RegistrySize: 128})
	state.Push(&lua.LFunction{Proto: output.Main})
	state.Call(0, 2)
	for i, name := range []string{"pcall", "xpcall"} {
		library.globals[name], library.names[state.ToFunction(i+1)] = state.Get(i+1), name
	}
	library.pcall = state.ToFunction(1)
	for compile.Instruction(library.pcall.Proto.Code[library.pcallFailed]).Op() != lua.OP_RETURN {
		library.pcallFailed++
	}
	library.pcallFailed++
}
