package bulletml

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The Lua that patterns lean on. Each paragraph of helpers is one function, which uses only those above it.
var (
	//go:embed lua/helpers.lua
	helpers string
	//go:embed lua/clock.lua
	clockModule string

	helperName = regexp.MustCompile(`local function (\w+\()`)
	readsRank  = regexp.MustCompile(`\brank\b`)
)

// translation is a document on its way to Lua.
type translation struct {
	*document
	names      names
	labelNames map[*element]string
	// prefix puts the names in a table, in a file with more of them than a Lua function can have locals.
	prefix  string
	looks   looks
	defined map[variant]*definition
	order   []*definition
	emitter *definition
	// winding is true if any turn follows BulletML's own rule.
	winding bool
	// clockKeys is what the clocked threads change.
	clockKeys map[string]bool
}

func translate(d *document) *translation {
	d.markRemembered()
	const mostLocals = 150
	t := newTranslation(d, "")
	if len(t.order) > mostLocals {
		t = newTranslation(d, "parts.")
	}
	return t
}

func newTranslation(d *document, prefix string) *translation {
	t := &translation{
		document: d, prefix: prefix, names: newNames(), labelNames: map[*element]string{},
		defined: map[variant]*definition{}, clockKeys: map[string]bool{},
	}
	clocked := interleave(d.tops)
	if tops := threadOf(d.tops...); tops.shows(direction) {
		t.winding = tops.markWinding() || clocked
	}
	var labeled []*element
	for _, e := range d.elements {
		if e.name == "bullet" {
			t.winding = threadOf(e.body...).markWinding() || t.winding
		}
		if e.label != "" && slices.Contains(grammar["bulletml"].children, e.name) {
			labeled, t.labelNames[e] = append(labeled, e), prefix+t.names.fresh(e.label, e.name)
		}
	}

	t.emitter = t.defineEmitter(clocked)
	t.emitter.used = true
	for _, e := range labeled {
		if e.name == "bullet" {
			t.defineKind(e, e.label)
		} else {
			t.defineSteps(e, t.defined[variant{e, true}] != nil)
		}
	}
	return t
}

func (t *translation) usesClock() bool {
	return slices.ContainsFunc(t.order, func(d *definition) bool { return d.clocked })
}

// pattern is the Lua file.
func (t *translation) pattern(sourceName string) string {
	body := t.definitions() +
		fmt.Sprintf("%s%s:fire(0, 128, args.emitter_speed or 0, 270)\n", indent, t.emitter.name)

	var opening string
	if readsRank.MatchString(body) {
		opening += indent + "local rank = args.rank or 0.5\n"
	}
	if strings.Contains(body, "rand()") {
		opening += indent + "local function rand() return args.rand or math.random() end\n"
	}
	if t.prefix != "" {
		opening += indent + "local parts = {}\n"
	}
	for _, d := range t.order {
		if d.declaredEarly && t.prefix == "" {
			opening += indent + "local " + d.name + "\n"
		}
	}
	if opening != "" {
		opening += "\n"
	}

	lua := "return function(args)\n" + opening + body + "end\n"
	for _, helper := range slices.Backward(strings.Split(strings.TrimSpace(helpers), "\n\n")) {
		if strings.Contains(lua, helperName.FindStringSubmatch(helper)[1]) {
			lua = helper + "\n\n" + lua
		}
	}
	if t.usesClock() {
		keys := table{head: "local clock = require(\"clock\").new "}
		for _, key := range slices.Sorted(maps.Keys(t.clockKeys)) {
			keys.fields = append(keys.fields, text(strconv.Quote(key)))
		}
		lua = keys.oneLine() + "\n\n" + lua
	}
	return fmt.Sprintf("-- Imported from the BulletML file %q.\n\n%s", sourceName, lua)
}

func (t *translation) definitions() string {
	var out strings.Builder
	for _, d := range t.order {
		if d.label != "" && t.prefix+d.label != d.name {
			fmt.Fprintf(&out, "%s-- The %s labeled %.100q.\n", indent, d.element.name, d.label)
		}
		head := d.name + " = "
		if !d.declaredEarly && t.prefix == "" {
			if head = "local " + head; !d.used {
				out.WriteString(indent + "---@diagnostic disable-next-line: unused-local\n")
			}
		}
		d.finished().after(head).write(&out, indent)
		out.WriteString("\n\n")
	}
	return out.String()
}
