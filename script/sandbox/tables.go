package sandbox

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
)

func tableFunctions() map[string]builtin {
	return map[string]builtin{
		"concat": (*Thread).tableConcat,
		"getn":   func(t *Thread) int { return t.result(lua.LNumber(length(t.table()))) },
		"insert": (*Thread).insert,
		"maxn":   (*Thread).maxn,
		"remove": (*Thread).remove,
		"sort":   (*Thread).sort,
	}
}

// element is table[index], without metamethods.
func element(table *lua.LTable, index int) lua.LValue {
	if index < 1 || index >= lua.MaxArrayIndex {
		return table.RawGetH(lua.LNumber(index))
	}
	if index > alwaysDense && index > len(layout.TableOf(table).Array) {
		return sparseOf(layout.TableOf(table)).get(index)
	}
	return table.RawGetInt(index)
}

func (t *Thread) tableConcat() int {
	separator := ""
	if t.arg(2) != lua.LNil {
		separator = t.text(2)
	}
	table := t.table()
	first, last := t.integerOr(3, 1), t.integerOr(4, length(table))
	var joined []byte
	for i := first; i <= last; i++ {
		value := element(table, i)
		if !isText(value) {
			t.raise(fmt.Sprintf("invalid value (%s) at index %d in table for 'concat'", TypeName(value), i))
		}
		t.charge(scatterCost(value, last-first))
		if joined = t.add(joined, t.textOf(value)); i < last {
			joined = t.add(joined, separator)
		}
	}
	return t.result(t.newString(string(joined)))
}

func (t *Thread) insert() int {
	table := t.table()
	end := length(table) + 1
	position := end
	switch t.count() {
	case 2:
	case 3:
		position = t.integer(2)
	default:
		t.raise("wrong number of arguments to 'insert'")
	}
	if position < end {
		if end > 1 {
			t.denseArray(table)
			t.set(table, lua.LNumber(end), lua.LNil)
			t.shift(layout.TableOf(table).Array, max(position, 1), max(position, 1)-1)
		}
		for i := 1; i > position; i-- {
			t.set(table, lua.LNumber(i), element(table, i-1))
		}
	}
	t.set(table, lua.LNumber(position), t.arg(t.count()))
	return 0
}

func (t *Thread) shift(array []lua.LValue, to, from int) {
	t.charge(copy(array[to:], array[from:]) * slotBytes / (8 * bytesPerUnit))
}

func (t *Thread) remove() int {
	table := t.table()
	last := length(table)
	position := t.integerOr(2, last)
	if position < 1 || position > last {
		return 0
	}
	removed := element(table, position)
	if position == last && last > len(layout.TableOf(table).Array) {
		t.set(table, lua.LNumber(last), lua.LNil)
		return t.result(removed)
	}
	array := t.denseArray(table)
	t.shift(array, position-1, position)
	array[last-1] = lua.LNil
	return t.result(removed)
}

func (t *Thread) maxn() int {
	table := t.table()
	largest, keys := lua.LNumber(length(table)), layout.TableOf(table).Keys
	t.charge(len(keys) * (1 + largeMapCost(layout.TableOf(table))))
	for _, key := range keys {
		if number, ok := key.(lua.LNumber); ok && number > largest && table.RawGetH(key) != lua.LNil {
			largest = number
		}
	}
	return t.result(largest)
}

const sortBlock = 4096

// scatterCost is the extra cost of reading an element of a list too long for the CPU's cache.
func scatterCost(element lua.LValue, size int) int {
	switch {
	case size <= cachedElements:
		return 0
	case element.Type() == lua.LTNumber:
		return keyCost / 4
	}
	return keyCost / 2
}

// sort is a merge sort. It is stable, and written out because the comparisons that it makes are part of a replay.
func (t *Thread) sort() int {
	table, order := t.table(), t.arg(2)
	if order != lua.LNil && order.Type() != lua.LTFunction {
		t.wrongType(2, "function")
	}
	size := len(t.denseArray(table))
	t.hold(tableBytes + 2*size*slotBytes)
	// The order may change the table, so the sort works on a copy, which sits on the stack to be counted as memory.
	work := &layout.Table{Metatable: lua.LNil, Array: make([]lua.LValue, 2*size)}
	t.push(work.Lua())
	from, to := work.Array[:size], work.Array[size:]
	copy(from, layout.TableOf(table).Array)
	run := 1
	// No script sees the order in which numbers or strings are compared, so each block is sorted while it is in the cache.
	if size > sortBlock && order == lua.LNil && isText(from[0]) &&
		!slices.ContainsFunc(from, func(v lua.LValue) bool { return v.Type() != from[0].Type() }) {
		for start := 0; start < size; start += sortBlock {
			block := from[start:min(start+sortBlock, size)]
			copy(block, t.mergeRuns(block, to[:len(block)], 1, order))
		}
		run = sortBlock
	}
	from = t.mergeRuns(from, to, run, order)
	t.growArray(layout.TableOf(table), size)
	for i, value := range from {
		table.RawSetInt(i+1, value)
	}
	return 0
}

// mergeRuns merges sorted runs of a length until there is one, and gives the slice that it ends up in.
func (t *Thread) mergeRuns(from, to []lua.LValue, run int, order lua.LValue) []lua.LValue {
	for size := len(from); run < size; run *= 2 {
		t.charge(size * scatterCost(from[0], size))
		for start := 0; start < size; start += 2 * run {
			middle, end := min(start+run, size), min(start+2*run, size)
			t.merge(to[start:end], from[start:middle], from[middle:end], order)
		}
		from, to = to, from
	}
	return from
}

func (t *Thread) merge(merged, left, right []lua.LValue, order lua.LValue) {
	for len(left) > 0 && len(right) > 0 {
		if t.less(right[0], left[0], order) {
			merged[0], right = right[0], right[1:]
		} else {
			merged[0], left = left[0], left[1:]
		}
		merged = merged[1:]
	}
	copy(merged[copy(merged, left):], right)
}

func (t *Thread) less(a, b, order lua.LValue) bool {
	t.charge(1)
	if order != lua.LNil {
		return lua.LVAsBool(t.call(order, a, b))
	}
	t.beforeCompare(a)
	return t.state.Lua().LessThan(a, b)
}
