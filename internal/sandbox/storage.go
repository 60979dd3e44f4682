package sandbox

import (
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/sandbox/compile"
	"stagerun/internal/sandbox/layout"
)

// gopher-lua grows tables without asking. So room is made, and billed, before each store, and it never has to.

const firstCapacity = 4

// borrowed is the array part of a library table whose maps are still the shared ones.
var borrowed = make([]lua.LValue, 0, 1)

func isBorrowed(table *layout.Table) bool {
	return cap(table.Array) == 1 && &table.Array[:1][0] == &borrowed[:1][0]
}

// tableOf makes a table that pairs visits in sorted order.
func tableOf(fields map[string]lua.LValue) *lua.LTable {
	table := &lua.LTable{Metatable: lua.LNil}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		table.RawSetString(name, fields[name])
	}
	return table
}

// arrayIndex gives a key's position in the array part, counting from 1, or 0 if it belongs in a map.
func arrayIndex(key lua.LValue) int {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && float64(n) == math.Floor(float64(n)) {
		return int(n)
	}
	return 0
}

// length also drops the nils at the end of the array part, which gopher-lua would walk over at each "#".
func length(table *lua.LTable) int {
	array := &layout.TableOf(table).Array
	for len(*array) > 0 && (*array)[len(*array)-1] == lua.LNil {
		*array = (*array)[:len(*array)-1]
	}
	return len(*array)
}

func lookupCost(key lua.LValue) int {
	if text, ok := key.(lua.LString); ok {
		return 2 + len(text)/bytesPerUnit
	}
	return 1
}

// beforeIndex bills a lookup in each table of an __index chain.
func (t *Thread) beforeIndex(object lua.LValue, cost int) {
	for range lua.MaxTableGetLoop {
		t.vm.budget -= cost
		table, ok := object.(*lua.LTable)
		if !ok {
			return
		}
		metatable, ok := table.Metatable.(*lua.LTable)
		if !ok {
			return
		}
		t.vm.budget--
		object = metatable.RawGetString("__index")
	}
}

// beforeStore makes room in the table that a store will reach, through any __newindex chain.
func (t *Thread) beforeStore(object, key lua.LValue) {
	for range lua.MaxTableGetLoop {
		t.vm.budget -= 2 * lookupCost(key)
		table, ok := object.(*lua.LTable)
		if !ok {
			return
		}
		if object = t.metamethod(table, "__newindex"); object == lua.LNil || table.RawGet(key) != lua.LNil {
			t.makeRoom(layout.TableOf(table), key)
			return
		}
		t.vm.budget -= callCost
	}
}

func (t *Thread) beforeSetList(frame *layout.Frame, i compile.Instruction) {
	count, batch := i.B(), i.C()
	if count == 0 {
		count = t.state.Reg.Top - frame.LocalBase - i.A() - 1
	}
	if batch == 0 {
		batch = int(frame.Fn.Proto.Code[frame.Pc])
	}
	t.growArray(layout.TableOf(t.operand(frame, i.A()).(*lua.LTable)), (batch-1)*lua.FieldsPerFlush+count)
}

// set is a billed raw store.
func (t *Thread) set(table *lua.LTable, key, value lua.LValue) {
	t.charge(2 * lookupCost(key))
	t.makeRoom(layout.TableOf(table), key)
	t.state.Lua().RawSet(table, key, value)
}

func (t *Thread) makeRoom(table *layout.Table, key lua.LValue) {
	if isBorrowed(table) {
		t.hold(hashBytes + len(table.Keys)*keyBytes)
		table.Array, table.Strings = nil, maps.Clone(table.Strings)
		table.Keys, table.Places = slices.Clip(append(make([]lua.LValue, 0, len(table.Keys)), table.Keys...)), maps.Clone(table.Places)
	}
	if index := arrayIndex(key); index > 0 {
		t.growArray(table, index)
		return
	}
	if len(table.Keys) == cap(table.Keys) {
		if _, known := table.Places[key]; !known {
			t.growKeys(table)
		}
	}
	if _, ok := key.(lua.LString); !ok && table.Others == nil {
		table.Others = map[lua.LValue]lua.LValue{}
	} else if ok && table.Strings == nil {
		table.Strings = map[string]lua.LValue{}
	}
}

func (t *Thread) growArray(table *layout.Table, size int) {
	if size <= len(table.Array) {
		return
	}
	if size > cap(table.Array) {
		capacity := max(size, 2*cap(table.Array), firstCapacity)
		t.hold((capacity - cap(table.Array)) * (slotBytes + numberBytes))
		table.Array = append(make([]lua.LValue, 0, capacity), table.Array...)
	}
	t.charge((size - len(table.Array)) / valuesPerUnit)
}

// growKeys makes room for a new key. It forgets removed keys, which gopher-lua keeps for ever. Lua leaves a traversal
// undefined once a key is added, so none can depend on them.
func (t *Thread) growKeys(table *layout.Table) {
	live := len(table.Strings) + len(table.Others)
	capacity := max(2*live, firstCapacity)
	t.hold(hashBytes + capacity*keyBytes)
	t.charge((capacity - live) * keyCost)
	keys := make([]lua.LValue, 0, capacity)
	if table.Places != nil && live == len(table.Keys) {
		table.Keys = append(keys, table.Keys...)
		return
	}
	table.Places = make(map[lua.LValue]int, live)
	for _, key := range table.Keys {
		t.charge(2 * lookupCost(key))
		if table.Lua().RawGetH(key) != lua.LNil {
			table.Places[key], keys = len(keys), append(keys, key)
		}
	}
	// A Go map never shrinks, so one that has lost most of its keys is replaced.
	if len(table.Keys) > capacity {
		table.Strings, table.Others = maps.Collect(maps.All(table.Strings)), maps.Collect(maps.All(table.Others))
	}
	table.Keys = keys
}

// following gives the entry after a key: the array part in order, then the other keys in the order they were added.
func (t *Thread) following(table *layout.Table, key lua.LValue) (lua.LValue, lua.LValue) {
	place := 0
	if index := arrayIndex(key); index > 0 || key == lua.LNil {
		for i := index; i < len(table.Array); i++ {
			if value := table.Array[i]; value != lua.LNil {
				t.charge((i - index) / valuesPerUnit)
				return lua.LNumber(i + 1), value
			}
		}
		t.charge(max(len(table.Array)-index, 0) / valuesPerUnit)
	} else {
		t.charge(lookupCost(key))
		last, known := table.Places[key]
		if place = last + 1; !known {
			t.raise("invalid key to 'next'")
		}
	}
	for _, key := range table.Keys[place:] {
		t.charge(lookupCost(key))
		if value := table.Lua().RawGetH(key); value != lua.LNil {
			return key, value
		}
	}
	return lua.LNil, lua.LNil
}
