package timeline

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"stagerun/internal/data"
)

// valueWriter makes random values, and writes them in each of the ways that TOML has.
type valueWriter struct{ *rand.Rand }

func (w valueWriter) value(depth int) data.Value {
	switch kind := w.IntN(5); {
	case depth == 0 || kind == 0:
		return data.Number(w.IntN(100))
	case kind <= 2:
		list := data.List{}
		for range w.IntN(4) {
			list = append(list, w.value(depth-1))
		}
		return list
	}
	return w.table(depth)
}

func (w valueWriter) table(depth int) data.Table {
	table := data.Table{}
	for _, key := range []string{"", "a", "a.b", "b"} {
		if w.IntN(5) < 2 {
			table = append(table, data.Entry{Key: key, Value: w.value(depth - 1)})
		}
	}
	return table
}

func (w valueWriter) key(name string) string {
	quote := []string{`"`, "'"}[w.IntN(2)]
	return quote + name + quote
}

func (w valueWriter) inline(value data.Value) string {
	var items []string
	switch value := value.(type) {
	case data.List:
		for _, item := range value {
			items = append(items, w.inline(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case data.Table:
		return "{" + strings.Join(w.assignments("", value), ", ") + "}"
	}
	return fmt.Sprint(value)
}

func (w valueWriter) assignments(prefix string, table data.Table) (lines []string) {
	for _, entry := range table {
		if inner, ok := entry.Value.(data.Table); ok && len(inner) > 0 && w.IntN(2) == 0 {
			lines = append(lines, w.assignments(prefix+w.key(entry.Key)+".", inner)...)
		} else {
			lines = append(lines, prefix+w.key(entry.Key)+" = "+w.inline(entry.Value))
		}
	}
	w.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return lines
}

// body is the lines under a header.
func (w valueWriter) body(header string, table data.Table) string {
	var plain data.Table
	var below string
	for _, entry := range table {
		path := header + "." + w.key(entry.Key)
		inner, isTable := entry.Value.(data.Table)
		list, _ := entry.Value.(data.List)
		switch headed := w.IntN(2) == 0; {
		case headed && isTable:
			below += "[" + path + "]\n" + w.body(path, inner)
		case headed && len(list) > 0 && !slices.ContainsFunc(list, func(v data.Value) bool { _, ok := v.(data.Table); return !ok }):
			for _, item := range list {
				below += "[[" + path + "]]\n" + w.body(path, item.(data.Table))
			}
		default:
			plain = append(plain, entry)
		}
	}
	return strings.Join(w.assignments("", plain), "\n") + "\n" + below
}

func TestArgsArriveWholeHoweverTheyAreWritten(t *testing.T) {
	for seed := range uint64(3000) {
		w := valueWriter{rand.New(rand.NewPCG(seed, 0))}
		want, text := []data.Table{w.table(2 + w.IntN(3)), w.table(2 + w.IntN(3))}, ""
		for _, args := range want {
			text += "[[event]]\npattern = 'a.lua'\n[event.args]\n" + w.body("event.args", args)
		}
		stage, err := Parse("stage.toml", []byte(text))
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
		if got := []data.Table{stage.Events[0].Args, stage.Events[1].Args}; !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\ngot  %v\nwant %v\n%s", seed, got, want, text)
		}
	}
}
