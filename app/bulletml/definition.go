package bulletml

import (
	"maps"
	"slices"
	"strconv"
)

// deepestSteps leaves room below the engine's limit for the steps of clock.lua.
const deepestSteps = 90

// definition is one named thing in the Lua: a kind, or the steps of an action or a fire.
type definition struct {
	*translation
	variant
	name string
	// label is the element's own, and stem the nearest one around it.
	label, stem string
	value       table
	depth       int
	// values is the bullet's values that its steps use, and includes is the named steps among them.
	values   map[string]bool
	includes []*definition
	// plain is the kind for the bullets that it fires with no label and no action.
	plain *definition
	// open is true while it is being translated. A use in that time is a recursion, so it is declared early.
	open, declaredEarly, used bool
}

// variant is an element as one sort of thread runs it. A clocked thread keeps time and applies changes through clock.lua.
type variant struct {
	element *element
	clocked bool
}

// define translates an element once. What it uses is defined before it.
func (t *translation) define(v variant, stem string, translate func(*definition) table) *definition {
	if d := t.defined[v]; d != nil {
		d.declaredEarly = d.declaredEarly || d.open
		return d
	}
	d := &definition{translation: t, variant: v, label: v.element.label, stem: stem, values: map[string]bool{}, open: true}
	t.defined[v] = d
	if d.name = t.labelNames[v.element]; d.name == "" || t.defined[variant{v.element, !v.clocked}] != nil {
		d.name = t.prefix + t.names.fresh(stem, v.element.name)
	}
	d.value, d.open = translate(d), false
	if d.depth = d.value.depth(); len(t.problems) == 0 && d.depth > deepestSteps {
		t.fail(v.element, "its repeats and references are nested past the limit of %d", deepestSteps)
	}
	t.order = append(t.order, d)
	return d
}

// use is how steps name a definition.
func (d *definition) use() table {
	if d.used = true; d.open {
		return text("function() return " + d.name + " end")
	}
	return text(d.name)
}

func (d *definition) declare(params paramSet) {
	for _, index := range params.list() {
		d.values[paramName(index)] = true
	}
}

func (t *translation) defineSteps(e *element, clocked bool) *definition {
	return t.define(variant{e, clocked && e.name == "action"}, e.label, func(d *definition) table {
		d.declare(e.params)
		return list(d.contents(e))
	})
}

func (d *definition) include(e *element) table {
	included := d.defineSteps(e, d.clocked)
	d.includes = append(d.includes, included)
	name := included.use()
	name.namedDepth = included.depth
	return name
}

func (d *definition) kindOf(bullet *element) table {
	switch {
	case bullet.label != "":
		return d.defineKind(bullet, bullet.label).use()
	case len(bullet.body) > 0:
		return d.defineKind(bullet, d.stem+"_bullet").use()
	case d.plain == nil:
		d.plain = d.defineKind(bullet, d.stem+"_shot")
	}
	return d.plain.use()
}

func (t *translation) defineKind(bullet *element, stem string) *definition {
	return t.define(variant{bullet, fallsBehind(bullet)}, stem, func(d *definition) table {
		d.declare(paramsOf(bullet.body))
		kind := table{head: "bullet ", fields: t.looks.next(threadOf(bullet.body...))}
		translate := d.steps
		if d.clocked {
			translate = d.lateActions
		}
		if steps := translate(bullet.body); len(steps) > 0 {
			kind.fields = append(kind.fields, table{head: "steps = ", items: steps})
		}
		return kind
	})
}

// defineEmitter runs the top actions side by side.
func (t *translation) defineEmitter(clocked bool) *definition {
	return t.define(variant{&element{name: "emitter"}, clocked}, "source", func(d *definition) table {
		var steps []table
		for _, top := range t.tops {
			run := table{fields: []table{text("fork = true")}, items: []table{d.refer(top, nil)}}
			if clocked {
				run.items = append(run.items, text("clock.finish"))
			}
			if len(t.tops) == 1 {
				run = run.items[0]
			}
			steps = append(steps, run)
		}
		return table{head: "emitter ", fields: []table{{head: "steps = ", items: steps}}}
	})
}

// finished is the value to write. A kind lists the values that its steps use, which a recursion settles only at the end.
func (d *definition) finished() table {
	if d.element.name == "action" || d.element.name == "fire" {
		return d.value
	}
	used := map[string]bool{}
	d.collectValues(used, map[*definition]bool{})
	values := table{head: "values = "}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		values.fields = append(values.fields, text(strconv.Quote(name)))
	}
	if d.clocked {
		values.head += "clock.values "
	} else if len(used) == 0 {
		return d.value
	}
	kind := d.value
	kind.fields = slices.Insert(kind.fields, max(len(kind.fields)-1, 0), values)
	return kind
}

func (d *definition) collectValues(into map[string]bool, seen map[*definition]bool) {
	if !seen[d] {
		seen[d] = true
		maps.Copy(into, d.values)
		for _, included := range d.includes {
			included.collectValues(into, seen)
		}
	}
}
