package timeline

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"stagerun/internal/data"
)

// value converts a node of any type. What it reports and cannot convert becomes false.
func (n node) value() data.Value {
	switch raw := n.raw.(type) {
	case string:
		return data.String(raw)
	case bool:
		return data.Bool(raw)
	case int64:
		// The largest integers round up to 2^63, which converts back differently on each CPU.
		if rounded := float64(raw); rounded < 1<<63 && int64(rounded) == raw {
			return data.Number(rounded)
		}
		n.report("%s: Lua's numbers cannot hold %d exactly; put it in quotes to pass it as text", n.name, raw)
	case float64:
		if !math.IsNaN(raw) && !math.IsInf(raw, 0) {
			return data.Number(raw)
		}
		n.mustBe("a finite number")
	case map[string]any:
		table := make(data.Table, 0, len(raw))
		for _, key := range slices.Sorted(maps.Keys(raw)) {
			entry := n.get(key)
			entry.name = fmt.Sprintf("%s.%s", n.name, key)
			table = append(table, data.Entry{Key: key, Value: entry.value()})
		}
		return table
	case []any:
		list := data.List{}
		for _, item := range n.items() {
			list = append(list, item.value())
		}
		return list
	default:
		n.report("%s: Lua has no dates or times of day; put it in quotes to pass it as text", n.name)
	}
	return data.Bool(false)
}
