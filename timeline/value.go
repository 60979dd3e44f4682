package timeline

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Value is an argument of a pattern: a Number, String, Bool, List or Table.
type Value interface {
	isValue()
}

type (
	// Number is finite.
	Number float64
	// String is text.
	String string
	// Bool is true or false.
	Bool bool
	// List is a TOML array.
	List []Value
	// Table is sorted by key.
	Table []Entry
)

// Entry is one key of a Table.
type Entry struct {
	Key   string
	Value Value
}

func (Number) isValue() {}
func (String) isValue() {}
func (Bool) isValue()   {}
func (List) isValue()   {}
func (Table) isValue()  {}

// find gives the position of a key, or where it would go.
func (t Table) find(key string) (index int, found bool) {
	return slices.BinarySearchFunc(t, key, func(entry Entry, key string) int { return strings.Compare(entry.Key, key) })
}

// value converts a node of any type. What it reports and cannot convert becomes false.
func (n node) value() Value {
	switch raw := n.raw.(type) {
	case string:
		return String(raw)
	case bool:
		return Bool(raw)
	case int64:
		// The largest integers round up to 2^63, which converts back differently on each CPU.
		if rounded := float64(raw); rounded < 1<<63 && int64(rounded) == raw {
			return Number(rounded)
		}
		n.report("%s: Lua's numbers cannot hold %d exactly; put it in quotes to pass it as text", n.name, raw)
	case float64:
		if !math.IsNaN(raw) && !math.IsInf(raw, 0) {
			return Number(raw)
		}
		n.mustBe("a finite number")
	case map[string]any:
		table := make(Table, 0, len(raw))
		for _, key := range slices.Sorted(maps.Keys(raw)) {
			entry := n.get(key)
			entry.name = fmt.Sprintf("%s.%s", n.name, key)
			table = append(table, Entry{key, entry.value()})
		}
		return table
	case []any:
		list := List{}
		for _, item := range n.items() {
			list = append(list, item.value())
		}
		return list
	default:
		n.report("%s: Lua has no dates or times of day; put it in quotes to pass it as text", n.name)
	}
	return Bool(false)
}
