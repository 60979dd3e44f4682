// Package tuning keeps the values that an author has given to the numbers of a stage's args, until they are written to its file.
package tuning

import (
	"fmt"
	"math"
	"slices"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// Value is a number of the stage file, and what it is now.
type Value struct {
	stage.Number
	Now float64
}

// Unwritten reports whether the file has another value.
func (v *Value) Unwritten() bool { return v.Now != v.Value }

// String gives the value as a line for the terminal.
func (v *Value) String() string {
	part := "[player]"
	if v.Part != "" {
		part = `"` + v.Part + `"`
	}
	return diag.Plain(fmt.Sprintf("%s = %s in %s", v.Key, v.Format(v.Now), part))
}

// Tuning is a stage as its files have it, and a value for each of its numbers.
type Tuning struct {
	// Values is in the file's order. Only Now may be changed. Saved and Write make a new list.
	Values []Value
	file   *stage.Stage
}

// New starts with the file's own values.
func New(file *stage.Stage) *Tuning { return &Tuning{Values: valuesOf(file.Numbers()), file: file} }

func valuesOf(numbers []stage.Number) []Value {
	values := make([]Value, len(numbers))
	for i, number := range numbers {
		values[i] = Value{number, number.Value}
	}
	return values
}

// Path is that of the stage file, or "" if there is none to write to.
func (t *Tuning) Path() string { return t.file.Path() }

// Find is nil if the file has no such number.
func (t *Tuning) Find(name stage.NumberName) *Value {
	if i := slices.IndexFunc(t.Values, func(v Value) bool { return v.NumberName == name }); i >= 0 {
		return &t.Values[i]
	}
	return nil
}

// Unwritten lists the values that the file does not have.
func (t *Tuning) Unwritten() (values []Value) {
	for i := range t.Values {
		if t.Values[i].Unwritten() {
			values = append(values, t.Values[i])
		}
	}
	return values
}

// PutBack gives every number the file's value.
func (t *Tuning) PutBack() {
	for i := range t.Values {
		t.Values[i].Now = t.Values[i].Value
	}
}

// Stage is the stage with the values as they are now.
func (t *Tuning) Stage() (*stage.Stage, error) { return t.file.Tuned(changes(t.Values)) }

func changes(values []Value) map[stage.NumberName]float64 {
	changed := map[stage.NumberName]float64{}
	for i := range values {
		if v := &values[i]; v.Unwritten() {
			changed[v.NumberName] = v.Now
		}
	}
	return changed
}

// Saved moves to the files as the author has saved them. It gives the unwritten values that had to give way.
func (t *Tuning) Saved(file *stage.Stage) (dropped []Value) {
	t.Values, dropped = t.carriedTo(file.Numbers())
	t.file = file
	return dropped
}

// carriedTo gives the unwritten values to the numbers of another text of the file, except where the author has changed or removed the number.
func (t *Tuning) carriedTo(numbers []stage.Number) (values, dropped []Value) {
	values = valuesOf(numbers)
	byName := map[stage.NumberName]*Value{}
	for i := range values {
		byName[values[i].NumberName] = &values[i]
	}
	for _, old := range t.Unwritten() {
		switch v := byName[old.NumberName]; {
		case v != nil && v.Value == old.Now:
		case v != nil && v.Value == old.Value && (!v.Whole || old.Now == math.Floor(old.Now)):
			v.Now = old.Now
		default:
			dropped = append(dropped, old)
		}
	}
	return values, dropped
}
