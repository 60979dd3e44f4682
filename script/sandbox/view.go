package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
)

// newView makes _G: an empty table that passes reads and stores on to the globals, which its hidden metatable holds.
func (e *Env) newView() lua.LValue {
	return &lua.LTable{Metatable: tableOf(map[string]lua.LValue{
		"__index": library.viewIndex, "__newindex": library.viewStore, "__metatable": lua.LFalse, "globals": e.globals.Lua(),
	})}
}

// IsGlobals reports whether a table is a _G, which has no entries of its own.
func IsGlobals(table *lua.LTable) bool { return viewedEnv(table) != nil }

// viewedEnv is nil for any table but a _G.
func viewedEnv(table *lua.LTable) *Env {
	metatable, ok := table.Metatable.(*lua.LTable)
	if !ok || layout.TableOf(table).Keys != nil || metatable.RawGetString("__index") != library.viewIndex {
		return nil
	}
	return envOfGlobals(metatable.RawGetString("globals").(*lua.LTable))
}

func (t *Thread) readView() int {
	env := viewedEnv(t.table())
	name, ok := t.arg(2).(lua.LString)
	if !ok {
		return t.result(lua.LNil)
	}
	t.charge(callCost + (1+len(env.files))*lookupCost(name) + largeMapCost(&env.globals))
	value, _ := env.global(string(name))
	return t.result(value)
}

func (t *Thread) writeView() int {
	env, name, value := viewedEnv(t.table()), t.arg(2), t.value(3)
	if name.Type() != lua.LTString {
		t.raise("the name of a global must be a string")
	}
	t.charge(callCost + 2*lookupCost(name))
	t.beforeSetGlobal(env, name, value)
	env.globals.Lua().RawSetH(name, value)
	return 0
}
