package sandbox

import (
	"slices"
	"sort"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
)

// gopher-lua keeps every whole key below lua.MaxArrayIndex in a table's array, which needs room for all the indices
// below it. So keys that lie far apart are kept aside, in a sparse part. When an instruction is about to miss one in the
// array, the table gets a metatable for that one instruction, whose functions put the real one back and do the work.

const (
	// alwaysDense is the largest key that never goes to a sparse part.
	alwaysDense = 1 << 16
	// sparsest is the most indices for each key with which an array still grows.
	sparsest = 8
	// sparsePage is the most entries in a page, which bounds what an insertion moves.
	sparsePage       = 128
	sparseEntryBytes = 40
	// sparseCost is the work of a search.
	sparseCost = 8
)

// sparsePart holds the whole keys beyond the capacity of a table's array. It sits in Others, under sparseKey and in no
// list of keys, so other tables pay nothing for it.
type sparsePart struct {
	// pages holds the entries in rising order. None is empty.
	pages [][]sparseEntry
	count int
	// inArray is how many entries the array was last known to have.
	inArray int
}

type sparseEntry struct {
	index int
	value lua.LValue
}

type sparseKey struct{}

func (sparseKey) String() string         { return "sparse key" }
func (sparseKey) Type() lua.LValueType   { return lua.LTUserData }
func (*sparsePart) String() string       { return "sparse part" }
func (*sparsePart) Type() lua.LValueType { return lua.LTUserData }

// sparseOf gives nil for most tables. The methods that only read take that as an empty part.
func sparseOf(table *layout.Table) *sparsePart {
	if table.Others == nil {
		return nil
	}
	s, _ := table.Others[sparseKey{}].(*sparsePart)
	return s
}

// Relink implements Relinker.
func (s *sparsePart) Relink(c *Copy) {
	s.pages = slices.Clone(s.pages)
	for i := range s.pages {
		s.pages[i] = slices.Clone(s.pages[i])
		for j, entry := range s.pages[i] {
			s.pages[i][j].value = c.Value(entry.value)
		}
	}
	c.Count(s.count * sparseEntryBytes)
}

// find gives the place of the first entry at or after an index. If there is none, page is len(s.pages).
func (s *sparsePart) find(index int) (page, at int) {
	page = sort.Search(len(s.pages), func(i int) bool { return s.pages[i][len(s.pages[i])-1].index >= index })
	if page < len(s.pages) {
		entries := s.pages[page]
		at = sort.Search(len(entries), func(i int) bool { return entries[i].index >= index })
	}
	return page, at
}

// from gives the first entry at or after an index, or else one with index 0.
func (s *sparsePart) from(index int) sparseEntry {
	if s != nil {
		if page, at := s.find(index); page < len(s.pages) {
			return s.pages[page][at]
		}
	}
	return sparseEntry{value: lua.LNil}
}

func (s *sparsePart) get(index int) lua.LValue {
	if entry := s.from(index); entry.index == index {
		return entry.value
	}
	return lua.LNil
}

func (s *sparsePart) largest() int {
	if s == nil || s.count == 0 {
		return 0
	}
	last := s.pages[len(s.pages)-1]
	return last[len(last)-1].index
}

func (t *Thread) setSparse(s *sparsePart, index int, value lua.LValue) {
	t.charge(sparseCost)
	page, at := s.find(index)
	switch found := page < len(s.pages) && s.pages[page][at].index == index; {
	case found && value != lua.LNil:
		s.pages[page][at].value = value
	case found:
		s.count, s.pages[page] = s.count-1, slices.Delete(s.pages[page], at, at+1)
		if left := s.pages[page]; len(left) == 0 {
			t.charge(len(s.pages) / bytesPerUnit)
			s.pages = slices.Delete(s.pages, page, page+1)
		} else if len(left) < cap(left)/4 {
			s.pages[page] = slices.Clone(left)
		}
	case value != lua.LNil:
		t.hold(sparseEntryBytes + numberBytes)
		t.charge(2 * sparseCost)
		if len(s.pages) == 0 {
			s.pages = append(s.pages, nil)
		} else if page == len(s.pages) {
			page, at = page-1, len(s.pages[page-1])
		}
		s.count, s.pages[page] = s.count+1, slices.Insert(s.pages[page], at, sparseEntry{index, value})
		if full := s.pages[page]; len(full) == sparsePage {
			t.charge(len(s.pages) / bytesPerUnit)
			s.pages = slices.Replace(s.pages, page, page+1, slices.Clone(full[:sparsePage/2]), slices.Clone(full[sparsePage/2:]))
		}
	}
}

// placeIndex makes room for a key beyond the array's capacity. It gives the sparse part if the key belongs there.
func (t *Thread) placeIndex(table *layout.Table, index int) *sparsePart {
	if index <= alwaysDense || index == len(table.Array)+1 {
		t.growArray(table, index)
		return nil
	}
	s, entries := sparseOf(table), 1
	if s != nil {
		entries += s.inArray + s.count
	} else {
		for _, value := range table.Array {
			if value != lua.LNil {
				entries++
			}
		}
	}
	for _, size := range [...]int{max(index, s.largest()), index} {
		if size <= min(entries*sparsest, maxArray) {
			t.growArray(table, size)
			return nil
		}
	}
	if s == nil {
		t.charge(len(table.Array) / valuesPerUnit)
		t.hold(mapBytes(1))
		if s = (&sparsePart{inArray: entries - 1}); table.Others == nil {
			table.Others = map[lua.LValue]lua.LValue{}
		}
		table.Others[sparseKey{}] = s
	}
	return s
}

// absorbSparse moves into an array the entries that it has just got room for.
func (t *Thread) absorbSparse(table *layout.Table) {
	s := sparseOf(table)
	if s == nil {
		return
	}
	for len(s.pages) > 0 && s.pages[0][0].index <= cap(table.Array) {
		first := &s.pages[0][0]
		table.Lua().RawSetInt(first.index, first.value)
		first.value, s.count, s.inArray = nil, s.count-1, s.inArray+1
		if s.pages[0] = s.pages[0][1:]; len(s.pages[0]) == 0 {
			s.pages[0], s.pages = nil, s.pages[1:]
		}
	}
	if s.count == 0 {
		delete(table.Others, sparseKey{})
	}
}

// denseArray gives a table's array with every whole key in it, for the functions that move elements.
func (t *Thread) denseArray(table *lua.LTable) []lua.LValue {
	t.growArray(layout.TableOf(table), length(table))
	return layout.TableOf(table).Array
}

// diversion is a table that has library.sparseMetatable in place of its own.
type diversion struct {
	table     *lua.LTable
	metatable lua.LValue
}

func (vm *VM) divert(table *lua.LTable) {
	vm.diverted, table.Metatable = diversion{table, table.Metatable}, library.sparseMetatable
}

func (vm *VM) endDiversion() {
	if d := vm.diverted; d.table != nil {
		d.table.Metatable, vm.diverted = d.metatable, diversion{}
	}
}

// divertIndex diverts the table of an __index chain in whose sparse part a lookup should end.
func (t *Thread) divertIndex(object, key lua.LValue) {
	index := arrayIndex(key)
	for step := 0; index > 0 && step < lua.MaxTableGetLoop; step++ {
		table, ok := object.(*lua.LTable)
		if !ok || table.RawGetInt(index) != lua.LNil {
			return
		}
		if s := sparseOf(layout.TableOf(table)); s != nil {
			if t.charge(sparseCost); s.get(index) != lua.LNil {
				t.vm.divert(table)
				return
			}
		}
		object = t.metamethod(table, "__index")
	}
}

func sparseMetamethods() map[string]builtin {
	return map[string]builtin{
		"__index": func(t *Thread) int {
			t.vm.endDiversion()
			return t.result(RawGet(t.table(), t.arg(2)))
		},
		"__newindex": func(t *Thread) int {
			t.vm.endDiversion()
			t.setSparse(sparseOf(layout.TableOf(t.table())), arrayIndex(t.arg(2)), t.arg(3))
			return 0
		},
		"__len": func(t *Thread) int {
			t.vm.endDiversion()
			return t.result(lua.LNumber(length(t.table())))
		},
	}
}
