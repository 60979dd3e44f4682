// Package data is plain values, such as a file of settings holds.
package data

import (
	"slices"
	"strings"
)

// Value is a Number, String, Bool, List or Table.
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
	// List is values in order.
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

// Find gives the position of a key, or where it would go.
func (t Table) Find(key string) (index int, found bool) {
	return slices.BinarySearchFunc(t, key, func(entry Entry, key string) int { return strings.Compare(entry.Key, key) })
}
