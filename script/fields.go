package script

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/base"
)

const fieldCost = 10

// fields says how to read each named field of a table into a T.
type fields[T any] map[string]func(c call, into T, value lua.LValue, name string)

// read reads the named fields of a table in the order that they were written, and returns its list part.
func (f fields[T]) read(c call, table *lua.LTable, into T) (list []lua.LValue) {
	return f.readWithValues(c, table, into, nil, nil)
}

// readWithValues is read for a table that may also name some values of a kind. A field comes first if it has the same name.
func (f fields[T]) readWithValues(c call, table *lua.LTable, into T, values []string, given *settings) (list []lua.LValue) {
	for key, value := range sandbox.Entries(table) {
		c.h.vm.Charge(c.L, fieldCost)
		name, named := key.(lua.LString)
		switch read := f[string(name)]; {
		case named && read != nil:
			read(c, into, value, string(name))
		case named && slices.Contains(values, string(name)):
			readValue(c, given, value, values, string(name))
		case named && given != nil && name == "values":
			if len(fields[T]{}.readWithValues(c.inside("values"), c.table(value, "values"), into, values, given)) > 0 {
				c.refuse("values takes new numbers by name, as in { name = 2 }")
			}
		case named:
			c.refuse("%s", unknownField(string(name), append(f.names(), values...)))
		case key != lua.LNumber(len(list)+1):
			c.refuse("item %d of the list is nil", len(list)+1)
		default:
			list = append(list, value)
		}
	}
	return list
}

// readValue gives the setting a name that no field has.
func readValue(c call, s *settings, value lua.LValue, values []string, name string) {
	readNumber(base.FirstValue+base.Field(slices.Index(values, name)))(c, s, value, "values."+name)
}

func unknownField(name string, known []string) string {
	return fmt.Sprintf("unknown field %.40q%s", name, hint(name, known))
}

// readNamed is read for a table that has no list part.
func (f fields[T]) readNamed(c call, table *lua.LTable, into T) {
	if list := f.read(c, table, into); len(list) > 0 {
		c.refuse("every field needs a name, as in { name = value }; %s has none", describe(list[0]))
	}
}

func (f fields[T]) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f fields[T]) and(more fields[T]) fields[T] {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func (f fields[T]) only(names ...string) fields[T] {
	some := fields[T]{}
	for _, name := range names {
		some[name] = f[name]
	}
	return some
}

// lifted reads the fields of a part of a T.
func lifted[T, Part any](f fields[Part], part func(T) Part) fields[T] {
	whole := fields[T]{}
	for name, read := range f {
		whole[name] = func(c call, into T, value lua.LValue, name string) { read(c, part(into), value, name) }
	}
	return whole
}

// list reads a table that is a plain list.
func (c call) list(value lua.LValue, name string) []lua.LValue {
	return fields[struct{}]{}.read(c.inside(name), c.table(value, name), struct{}{})
}

func numberField[T any](low, high float64, field func(T) *float64) func(call, T, lua.LValue, string) {
	return func(c call, into T, value lua.LValue, name string) { *field(into) = c.number(value, name, low, high) }
}

func ticksField[T any](field func(T) *int) func(call, T, lua.LValue, string) {
	return func(c call, into T, value lua.LValue, name string) { *field(into) = c.ticks(value, name) }
}

func flagField[T any](field func(T) *bool) func(call, T, lua.LValue, string) {
	return func(c call, into T, value lua.LValue, name string) { *field(into) = c.flag(value, name) }
}
