package sandbox

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
)

// Argument is LState.Get for a position from 1, in a Go function, and is inlined.
func Argument(state *lua.LState, position int) lua.LValue {
	s := layout.StateOf(state)
	if register := s.Frame.LocalBase + position - 1; register < s.Reg.Top {
		return s.Reg.Array[register]
	}
	return lua.LNil
}

// DropsResults reports whether the running Go function was called as a statement.
func DropsResults(state *lua.LState) bool { return layout.StateOf(state).Frame.NRet == 0 }

// RawGet reads a table that a script made. LTable.RawGet would miss its sparse keys.
func RawGet(table *lua.LTable, key lua.LValue) lua.LValue {
	value := table.RawGet(key)
	if value == lua.LNil && layout.TableOf(table).Others != nil {
		if index := arrayIndex(key); index > alwaysDense {
			return sparseOf(layout.TableOf(table)).get(index)
		}
	}
	return value
}

// Entries visits a table that a script made, in the order of pairs. LTable.Next would miss its sparse keys.
func Entries(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		parts := layout.TableOf(table)
		for i := 0; i < len(parts.Array); i++ { //nolint:intrange // The caller may run Lua that changes the table.
			if parts.Array[i] != lua.LNil && !yield(lua.LNumber(i+1), parts.Array[i]) {
				return
			}
		}
		for entry := sparseOf(parts).from(1); entry.index > 0; entry = sparseOf(parts).from(entry.index + 1) {
			if !yield(lua.LNumber(entry.index), entry.value) {
				return
			}
		}
		for i := 0; i < len(parts.Keys); i++ { //nolint:intrange // As above.
			if value := table.RawGetH(parts.Keys[i]); value != lua.LNil && !yield(parts.Keys[i], value) {
				return
			}
		}
	}
}
