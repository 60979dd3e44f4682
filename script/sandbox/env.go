package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
)

// Env is one set of globals and loaded modules.
type Env struct {
	// globals starts empty, and takes each built-in name when it is first read. Scripts see it only through _G.
	globals layout.Table
	// self is the array part of globals, which leads from a function back to its Env.
	self    [1]lua.LValue
	vm      *VM
	resolve func(from *Chunk, name string) *Chunk
	// files starts with the pattern.
	files []*Chunk
	// modules holds nil for a file that is still loading.
	modules map[*Chunk]lua.LValue
	// strings is the string library, if it has been named. Methods of strings come from it.
	strings *lua.LTable
	// erased holds the built-in names that were set to nil.
	erased map[string]bool
}

// perEnv stands in the library for a global that each Env makes for itself.
type perEnv func(*Env) lua.LValue

func (perEnv) String() string       { return "global" }
func (perEnv) Type() lua.LValueType { return lua.LTUserData }

// boundFunction is a library function that knows its Env whoever calls it. Its upvalues are the globals and its name.
func boundFunction(name string, fn func(*Thread, *Env) int) perEnv {
	call := builtin(func(t *Thread) int { return fn(t, envOfGlobals(t.state.Frame.Fn.Upvalues[0].Value().(*lua.LTable))) }).function()
	return func(e *Env) lua.LValue {
		bound := &lua.LFunction{IsG: true, GFunction: call.GFunction, Upvalues: []*lua.Upvalue{{}, {}}}
		bound.Upvalues[0].SetValue(e.globals.Lua())
		bound.Upvalues[1].SetValue(lua.LString(name))
		return bound
	}
}

// boundName is "" for a function that boundFunction did not make.
func boundName(fn *lua.LFunction) string {
	if fn.IsG && len(fn.Upvalues) == 2 && fn.Upvalues[0].Value().Type() == lua.LTTable {
		return fn.Upvalues[1].Value().String()
	}
	return ""
}

// envValue lets an Env sit in a table.
type envValue Env

func (*envValue) String() string       { return "globals" }
func (*envValue) Type() lua.LValueType { return lua.LTUserData }

// NewEnv makes fresh globals. Resolve finds the file that a require names, or gives nil.
func (vm *VM) NewEnv(resolve func(from *Chunk, name string) *Chunk) *Env {
	env := &Env{vm: vm, resolve: resolve}
	env.self[0] = (*envValue)(env)
	env.globals = layout.Table{Metatable: library.globalsMetatable, Array: env.self[:]}
	return env
}

// envOf gives nil for a function of the library or the host.
func envOf(fn *lua.LFunction) *Env {
	if fn.Env == nil {
		return nil
	}
	return envOfGlobals(fn.Env)
}

func envOfGlobals(globals *lua.LTable) *Env {
	return (*Env)(layout.TableOf(globals).Array[0].(*envValue))
}

// Function gives a file's main function.
func (e *Env) Function(chunk *Chunk) *lua.LFunction {
	e.files = append(e.files, chunk)
	return &lua.LFunction{Env: e.globals.Lua(), Proto: chunk.main}
}

// Global reads a global as a script's function would. It gives false where the script would get an error.
func (vm *VM) Global(fn *lua.LFunction, name string) (lua.LValue, bool) {
	if env := envOf(fn); env != nil {
		value, ok := env.global(name)
		return value, ok || env.readsAsNil(chunkOf(fn), name)
	}
	return lua.LNil, false
}

func (vm *VM) builtin(name string) lua.LValue {
	if value, ok := vm.api.globals[name]; ok {
		return value
	}
	return library.globals[name]
}

func (e *Env) global(name string) (lua.LValue, bool) {
	if value, ok := e.globals.Strings[name]; ok {
		return value, true
	}
	value := e.vm.builtin(name)
	if value == nil || e.erased[name] || slices.Contains(e.vm.api.offered, name) && e.assigns(name) {
		return lua.LNil, e.assigns(name)
	}
	if bind, ok := value.(perEnv); ok {
		value = bind(e)
	}
	if table, ok := value.(*lua.LTable); ok && sharesLibrary(layout.TableOf(table)) {
		own := *table
		if value = &own; name == "string" {
			e.strings = &own
		}
	}
	if e.globals.Strings == nil {
		e.globals.Strings = map[string]lua.LValue{}
	}
	e.globals.Strings[name] = value
	return value, true
}

func (e *Env) assigns(name string) bool {
	return slices.ContainsFunc(e.files, func(file *Chunk) bool { return file.assigns(name) })
}

// missingGlobal is the __index of globals.
func (t *Thread) missingGlobal() int {
	reader := t.state.Frame.Parent.Fn
	env, name := envOf(reader), t.text(2)
	t.charge(callCost + 2*len(env.files))
	value, ok := env.global(name)
	if !ok && !env.readsAsNil(chunkOf(reader), name) {
		t.raiseHidden("unknown global", func() string { return env.unknown(name) })
	}
	return t.result(value)
}

func (e *Env) written() (names []string) {
	for _, file := range e.files {
		names = append(names, file.Writes...)
	}
	return names
}

func (e *Env) unknown(name string) string {
	message, _ := e.vm.Unknown(name, e.written())
	return message
}

func (t *Thread) beforeSetGlobal(env *Env, name, value lua.LValue) {
	if value == lua.LNil && t.vm.builtin(name.String()) != nil {
		if env.erased == nil {
			env.erased = map[string]bool{}
		}
		env.erased[name.String()] = true
	}
	t.makeRoom(&env.globals, name)
}
