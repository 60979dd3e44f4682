package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// These read and replace values for a stand-in, which pays for that with a Bill.

// PeekField reads a field of a table as a script would. The value is Go's nil if a function would have to give it.
func PeekField(table *lua.LTable, name string) (value lua.LValue, bill Bill) {
	for range lua.MaxTableGetLoop {
		parts := layout.TableOf(table)
		if bill.Add(Bill{Work: 1 + largeMapCost(parts), uses: 1}); value == nil {
			value = parts.Strings[name]
		}
		var next lua.LValue
		if metatable, ok := table.Metatable.(*lua.LTable); ok {
			next, bill.Work = layout.TableOf(metatable).Strings["__index"], bill.Work+2
		}
		parent, ok := next.(*lua.LTable)
		if !ok {
			if value == nil && next == nil {
				value = lua.LNil
			}
			return value, bill
		}
		table, bill.Work = parent, bill.Work-1
	}
	return nil, bill
}

// PeekOwnField reads a field of the table itself, with the bill for replacing it. It is Go's nil if ReplaceField cannot.
func PeekOwnField(table *lua.LTable, name string) (lua.LValue, Bill) {
	parts := layout.TableOf(table)
	if sharesLibrary(parts) {
		return nil, Bill{}
	}
	return parts.Strings[name], Bill{Work: 2*lookupCost(lua.LString(name)) + largeMapCost(parts), uses: 1}
}

// PeekFieldLike reads a table's own field, if any, where all else that PeekField or PeekOwnField would find and bill
// is as for a model.
func PeekFieldLike(table, model *lua.LTable, name string) (own lua.LValue, isLike bool) {
	parts := layout.TableOf(table)
	if !Same(table.Metatable, model.Metatable) || len(parts.Keys) > cachedKeys || len(layout.TableOf(model).Keys) > cachedKeys || sharesLibrary(parts) {
		return nil, false
	}
	return parts.Strings[name], true
}

// ReplaceField stores into a field that PeekOwnField found.
func ReplaceField(table *lua.LTable, name string, value lua.LValue) {
	layout.TableOf(table).Strings[name] = value
}

// PeekGlobal reads from a function's Env. It gives Go's nil for a name with no value, and for a built-in not yet read.
func PeekGlobal(env *lua.LTable, name string) lua.LValue { return layout.TableOf(env).Strings[name] }

// Number makes a value of a number, more cheaply than a conversion does.
func (vm *VM) Number(number float64) lua.LValue { return vm.group.Number(number) }

// Variable is a local that a function has captured.
type Variable = layout.Variable

// VariableOf is an upvalue of a function.
func VariableOf(fn *lua.LFunction, index int) *Variable { return layout.VariableOf(fn.Upvalues[index]) }

// Same reports whether two values are one in memory. It is quicker than ==, and false for some that are equal.
func Same(a, b lua.LValue) bool { return layout.Same(a, b) }

// isPlain reports whether a table has only a list and a few names.
func isPlain(table *layout.Table) bool {
	return isNil(table.Metatable) && table.Others == nil && largeMapCost(table) == 0
}

// PeekElement reads a plain table by a number. It gives Go's nil for any other table.
func PeekElement(table *lua.LTable, key float64) lua.LValue {
	parts := layout.TableOf(table)
	if !isPlain(parts) {
		return nil
	}
	if key >= 1 && key <= float64(len(parts.Array)) && float64(int(key)) == key {
		return parts.Array[int(key)-1]
	}
	return lua.LNil
}

// PeekLength is "#" of a plain table, unless that would tidy it up. Otherwise it gives Go's nil.
func PeekLength(table *lua.LTable) lua.LValue {
	parts := layout.TableOf(table)
	if last := len(parts.Array) - 1; !isPlain(parts) || last >= 0 && isNil(parts.Array[last]) {
		return nil
	}
	return lua.LNumber(len(parts.Array))
}

// PeekNames gives the keys of a small plain table with no list in one string, in order, each ended by a zero byte.
// It gives Go's nil for any other table, and for one with a zero byte in a key.
func PeekNames(table *lua.LTable) lua.LValue {
	parts := layout.TableOf(table)
	if !isPlain(parts) || len(parts.Array) > 0 || len(parts.Keys) > compile.MaxShape {
		return nil
	}
	var names strings.Builder
	for _, key := range parts.Keys {
		if name, ok := key.(lua.LString); ok && parts.Strings[string(name)] != nil {
			if strings.Contains(string(name), "\x00") {
				return nil
			}
			names.WriteString(string(name))
			names.WriteByte(0)
		}
	}
	return lua.LString(names.String())
}

// ListIterator is the function that ipairs gives.
func ListIterator() *lua.LFunction { return library.ipairsStep }
