package bulletml

import (
	"slices"
	"strings"
)

const (
	lineWidth = 118
	indent    = "  "
)

// table is a Lua table constructor. With isText, it is only its head.
type table struct {
	// head is what comes before the brace, such as a key or a function's name.
	head   string
	isText bool
	fields []table
	items  []table
	// namedDepth is the depth of the steps that a text names.
	namedDepth int
}

func text(lua string) table { return table{head: lua, isText: true} }

func keyed(key string, value *expr) table { return text(key + " = " + value.amount()) }

func step(fields ...table) table { return table{fields: fields} }

func (t table) after(head string) table {
	t.head = head + t.head
	return t
}

// list is the steps as one value.
func list(steps []table) table {
	if len(steps) == 1 && steps[0].head == "" {
		return steps[0]
	}
	return table{items: steps}
}

func (t table) equal(other table) bool {
	return t.head == other.head && t.isText == other.isText &&
		slices.EqualFunc(t.fields, other.fields, table.equal) && slices.EqualFunc(t.items, other.items, table.equal)
}

func (t table) depth() int {
	deepest := t.namedDepth
	for _, part := range slices.Concat(t.fields, t.items) {
		deepest = max(deepest, 1+part.depth())
	}
	return deepest
}

// tall tables take several lines however short they are, so that a list reads downward.
func (t table) tall() bool {
	return len(t.items) > 2 || slices.ContainsFunc(t.fields, table.tall) ||
		slices.ContainsFunc(t.items, func(item table) bool { return len(item.items) > 0 })
}

func (t table) oneLine() string {
	switch {
	case t.isText:
		return t.head
	case len(t.fields)+len(t.items) == 0:
		return t.head + "{}"
	}
	var parts []string
	for _, part := range slices.Concat(t.fields, t.items) {
		parts = append(parts, part.oneLine())
	}
	return t.head + "{ " + strings.Join(parts, ", ") + " }"
}

// write gives the table at an indentation, with no end of line. Short fields share a line.
func (t table) write(out *strings.Builder, margin string) {
	if !t.tall() {
		if line := t.oneLine(); t.isText || len(margin)+len(line) <= lineWidth {
			out.WriteString(margin + line)
			return
		}
	}
	const shortField = 36
	out.WriteString(margin + t.head + "{")
	width := lineWidth
	for i, part := range slices.Concat(t.fields, t.items) {
		short := i < len(t.fields) && part.isText && len(part.head) <= shortField
		if width += len(part.head) + len(", "); short && width <= lineWidth {
			out.WriteString(" " + part.head + ",")
			continue
		}
		out.WriteString("\n")
		part.write(out, margin+indent)
		out.WriteString(",")
		if width = lineWidth; short {
			width = len(margin+indent) + len(part.head)
		}
	}
	out.WriteString("\n" + margin + "}")
}
