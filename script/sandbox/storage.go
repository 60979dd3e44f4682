package sandbox

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// gopher-lua grows tables without asking. So room is made, and billed, before each store, and it never has to.

const (
	firstCapacity = 4
	// longArray is the capacity from which an array grows by a quarter at most, and no longer doubles.
	longArray = 1 << 20
)

// libraryMarker is the array part of a library table whose maps are still the shared ones.
var libraryMarker = make([]lua.LValue, 0, 1)

func sharesLibrary(table *layout.Table) bool {
	return cap(table.Array) == 1 && &table.Array[:1][0] == &libraryMarker[:1][0]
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
	return max(len(*array), sparseOf(layout.TableOf(table)).largest())
}

func lookupCost(key lua.LValue) int {
	if text, ok := key.(lua.LString); ok {
		return 2 + len(text)/bytesPerUnit
	}
	return 1
}

// largeMapCost is the extra cost of a lookup in maps too large for the CPU's cache.
func largeMapCost(table *layout.Table) int {
	switch {
	case len(table.Keys) <= cachedKeys:
		return 0
	case len(table.Keys) <= manyKeys:
		return keyCost
	}
	return 3 * keyCost
}

// beforeIndex bills a lookup in each table of an __index chain, and reports whether one may have a sparse part.
func (t *Thread) beforeIndex(object, key lua.LValue) (maybeSparse bool) {
	cost := lookupCost(key)
	for range lua.MaxTableGetLoop {
		t.vm.budget -= cost
		table, ok := object.(*lua.LTable)
		if !ok {
			break
		}
		t.vm.budget -= largeMapCost(layout.TableOf(table))
		t.vm.use(table, key)
		maybeSparse = maybeSparse || layout.TableOf(table).Others != nil
		metatable, ok := table.Metatable.(*lua.LTable)
		if !ok {
			break
		}
		t.vm.budget--
		object = metatable.RawGetString("__index")
	}
	return maybeSparse
}

func (t *Thread) beforeLength(table *lua.LTable) {
	if length(table) > len(layout.TableOf(table).Array) && t.metamethod(table, "__len").Type() != lua.LTFunction {
		t.charge(sparseCost)
		t.vm.divert(table)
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
		t.vm.use(table, key)
		if object = lua.LNil; table.Metatable != lua.LNil {
			object = t.metamethod(table, "__newindex")
		}
		if object == lua.LNil || RawGet(table, key) != lua.LNil {
			if t.makeRoom(layout.TableOf(table), key) != nil {
				t.vm.divert(table)
			}
			return
		}
		t.vm.budget -= callCost
	}
}

// shareShape spares a constructor's table a list of keys and a map of its own, which are half of a small table.
func (t *Thread) shareShape(frame *layout.Frame, object lua.LValue) {
	if table, ok := object.(*lua.LTable); ok && layout.TableOf(table).Keys == nil {
		shape := compile.NotesOf(frame.Fn.Proto).Shape(frame.Pc - 1)
		layout.TableOf(table).Keys, layout.TableOf(table).Places = shape.Keys, shape.Places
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
	if s := t.makeRoom(layout.TableOf(table), key); s != nil {
		t.setSparse(s, arrayIndex(key), value)
	} else {
		t.state.Lua().RawSet(table, key, value)
	}
}

// makeRoom gives the table's sparse part if the key belongs there, and else nil.
func (t *Thread) makeRoom(table *layout.Table, key lua.LValue) *sparsePart {
	if sharesLibrary(table) {
		t.hold(2 * mapBytes(len(table.Keys)))
		table.Array, table.Strings, table.Places = nil, maps.Clone(table.Strings), maps.Clone(table.Places)
	}
	if index := arrayIndex(key); index > cap(table.Array) {
		return t.placeIndex(table, index)
	} else if index > 0 {
		t.growArray(table, index)
		return nil
	}
	t.vm.budget -= largeMapCost(table)
	if mostRemoved := mostlyRemoved(table); mostRemoved || len(table.Keys) == cap(table.Keys) {
		if _, known := table.Places[key]; !known {
			if mostRemoved {
				t.forgetRemoved(table)
			}
			t.growKeys(table)
		}
	}
	if _, ok := key.(lua.LString); !ok && table.Others == nil {
		t.hold(mapBytes(1))
		table.Others = map[lua.LValue]lua.LValue{}
	} else if ok {
		t.makeStrings(table)
	}
	return nil
}

func (t *Thread) makeStrings(table *layout.Table) {
	if table.Strings == nil {
		t.hold(mapBytes(1))
		table.Strings = map[string]lua.LValue{}
	}
}

func (t *Thread) growArray(table *layout.Table, size int) {
	if size <= len(table.Array) {
		return
	}
	if size > cap(table.Array) {
		t.reallocate(table, size)
	}
	t.charge(max(size-len(table.Array), 0) / valuesPerUnit)
}

func (t *Thread) reallocate(table *layout.Table, size int) {
	old := cap(table.Array)
	capacity := max(size, 2*old, firstCapacity)
	if old >= longArray {
		// A quarter of the power of two below, so that the steps meet those of doubling.
		capacity = max(size, old+1<<bits.Len(uint(old))/8)
	}
	if capacity = min(capacity, maxArray); size > maxArray {
		t.abort(fmt.Sprintf("%s, to hold every index up to its key %d", arrayLimit, size))
	}
	// Only the slots that are billed must fit now. The numbers that may come to fill them only bring the census nearer.
	if !t.tryHold((capacity-old)*(slotBytes+numberBytes), (billedSlots(size, capacity)-billedSlots(len(table.Array), old))*slotBytes) {
		if size > len(table.Array)+1 {
			t.abort(fmt.Sprintf("%s, in making room for every index of a table up to its key %d", memoryLimit, size))
		}
		t.abort(memoryLimit)
	}
	table.Array = append(make([]lua.LValue, 0, capacity), table.Array...)
	t.absorbSparse(table)
}

// billedSlots leaves out the room that a long array has just grown by, so that its cost follows its length.
func billedSlots(length, capacity int) int {
	if capacity > longArray {
		return max(length, capacity-capacity/5)
	}
	return capacity
}

// mostlyRemoved reports whether most of a table's keys are removed ones, which gopher-lua keeps for ever. Scripts can see
// when they are forgotten, in the order of pairs, so this rule must not change or depend on a capacity.
func mostlyRemoved(table *layout.Table) bool {
	excess := len(table.Keys) - 2*(len(table.Strings)+len(table.Others)) - compile.MaxShape
	// A sparse part is in Others, but is no key.
	return excess > 0 || excess > -2 && sparseOf(table) != nil
}

// forgetRemoved comes before a new key. Lua leaves a traversal undefined once a key is added, so none needs the old ones.
func (t *Thread) forgetRemoved(table *layout.Table) {
	live := len(table.Strings) + len(table.Others)
	t.hold(live*slotBytes + 2*mapBytes(live))
	keys, places := make([]lua.LValue, 0, live), make(map[lua.LValue]int, live)
	for _, key := range table.Keys {
		t.charge(2*lookupCost(key) + largeMapCost(table))
		if table.Lua().RawGetH(key) != lua.LNil {
			places[key], keys = len(keys), append(keys, key)
		}
	}
	// A Go map never shrinks.
	table.Keys, table.Places, table.Strings, table.Others = keys, places, shrinkMap(table.Strings), shrinkMap(table.Others)
}

func (t *Thread) growKeys(table *layout.Table) {
	capacity := max(2*len(table.Keys), firstCapacity)
	t.hold(capacity*slotBytes + 2*mapBytes(capacity-len(table.Keys)))
	// A small map may be a Shape's.
	if len(table.Keys) <= compile.MaxShape {
		table.Places = make(map[lua.LValue]int)
		for place, key := range table.Keys {
			t.charge(lookupCost(key))
			table.Places[key] = place
		}
	}
	table.Keys = append(make([]lua.LValue, 0, capacity), table.Keys...)
}

func shrinkMap[Key comparable](entries map[Key]lua.LValue) map[Key]lua.LValue {
	if len(entries) == 0 {
		return nil
	}
	return maps.Collect(maps.All(entries))
}

// entryAfter gives the entry after a key: the array part in order, then the other keys in the order they were added.
func (t *Thread) entryAfter(table *layout.Table, key lua.LValue) (lua.LValue, lua.LValue) {
	place := 0
	t.vm.use(table.Lua(), nil)
	if index := arrayIndex(key); index > 0 || key == lua.LNil {
		for i := index; i < len(table.Array); i++ {
			if value := table.Array[i]; value != lua.LNil {
				t.charge((i - index) / valuesPerUnit)
				return lua.LNumber(i + 1), value
			}
		}
		t.charge(max(len(table.Array)-index, 0) / valuesPerUnit)
		if entry := sparseOf(table).from(index + 1); entry.index > 0 {
			t.charge(sparseCost)
			return lua.LNumber(entry.index), entry.value
		}
	} else {
		place = t.placeOfKey(table, key) + 1
	}
	for ; place < len(table.Keys); place++ {
		key := table.Keys[place]
		t.charge(lookupCost(key) + largeMapCost(table))
		if value := table.Lua().RawGetH(key); value != lua.LNil {
			t.vm.cursor = place
			return key, value
		}
	}
	return lua.LNil, lua.LNil
}

func (t *Thread) placeOfKey(table *layout.Table, key lua.LValue) int {
	t.charge(lookupCost(key))
	if t.vm.cursor < len(table.Keys) && table.Keys[t.vm.cursor] == key {
		return t.vm.cursor
	}
	t.charge(largeMapCost(table))
	place, known := table.Places[key]
	if !known {
		t.raise("invalid key to 'next'")
	}
	return place
}
