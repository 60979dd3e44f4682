package script

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/script/sandbox/compile"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/formula"
)

// A resume's commands must together stay within what bullets.Store.HasRoom promises.
const (
	maxCommands  = 8
	maxTaskShots = bullets.FewBullets / maxCommands
)

// plainFields are those for which, within their ranges, no value is refused that another would not be.
var plainFields = []string{"speed", "angle", "x", "y", "drift_x", "drift_y", "radius", "turn", "accel", "drag", "homing", "size", "alpha", "spin", "stretch"}

// literal is a table that is written out in the source. It is never made, so it can only be given to change, look or volley.
type literal struct {
	// keys is all that the constructor has, and values is for those that are filled in so far.
	keys, values []lua.LValue
}

func (*literal) String() string       { return "table" }
func (*literal) Type() lua.LValueType { return lua.LTTable }

func (t *taskTracer) fillLiteral(a *activation, table *literal, key, value lua.LValue) *literal {
	keys := table.keys
	if keys == nil {
		keys = compile.NotesOf(a.fn.Proto).Shape(a.pc - 1).Keys
	}
	if len(table.values) >= len(keys) || keys[len(table.values)] != key || value == lua.LNil || hasIdentity(value) {
		t.reject("it makes a table with more than a few named numbers, strings or booleans")
	}
	t.bill.FillTable(key, len(table.values) == 0)
	return &literal{keys, append(slices.Clip(table.values), value)}
}

func (t *taskTracer) command(e effect) {
	if t.commands++; t.commands > maxCommands {
		t.reject("it fires or changes more than %d times between two waits", maxCommands)
	}
	t.effects = append(t.effects, e)
}

// entry is a named field of a table that is given to a method.
type entry struct {
	name  string
	value lua.LValue
	// sample is what one task has there. It is nil for what is computed in a literal.
	sample lua.LValue
}

func (t *taskTracer) entries(value lua.LValue) (all []entry) {
	if table, ok := value.(*literal); ok {
		for i, value := range table.values {
			all = append(all, entry{name: table.keys[i].String(), value: value})
		}
	} else {
		table := t.list(value)
		names := t.values[t.source(table, sourceKey{how: namesAccess}, nil)].String()
		for names != "" {
			var name string
			name, names, _ = strings.Cut(names, "\x00")
			sample, _ := sandbox.PeekField(table.sample.(*lua.LTable), name)
			all = append(all, entry{name, t.current(t.unbilledSource(table, sourceKey{how: fieldAccess, name: name}, nil)), sample})
		}
	}
	t.bill.Work += fieldCost * len(all)
	return all
}

// fixed gives an entry's one value, and leaves to Lua the tasks that find another there.
func (t *taskTracer) fixed(e entry) lua.LValue {
	switch e.value.(type) {
	case term, *choice:
		// A range cannot tell 0 from -0.
		if e.sample == nil || e.sample == lua.LNumber(0) {
			t.reject("it gives %.40s a value that may vary", e.name)
		}
		t.limited(term(t.asNumber(e.value)), numberOf(e.sample), numberOf(e.sample), "before its next wait it gives "+e.name+" a value that varies")
		return e.sample
	}
	return e.value
}

// dryRead has the API's own reader take a constant, and bills what that does.
func (t *taskTracer) dryRead(value lua.LValue, name string, read func(call, lua.LValue)) {
	switch value.(type) {
	case lua.LNumber, lua.LString, lua.LBool:
		if t.h.compiler.dryWork = 0; dryRun(t.h, func(c call) { read(c, value) }) {
			t.bill.Work += t.h.compiler.dryWork
			return
		}
	}
	t.reject("what it gives for %.40s is not a number, a string or a boolean that is known and right", name)
}

// change is change or look.
func (t *taskTracer) change(name string, args []lua.LValue) {
	e, known := effect{kind: changeEffect, change: &taskChange{}}, liveFields
	if name == "look" {
		known = lookFields
	}
	for _, field := range t.entries(argument(args, 1)) {
		if known[field.name] == nil {
			t.reject("it calls %s with %.40s", name, field.name)
		}
		t.setting(&e, field, known[field.name])
	}
	if name == "change" {
		t.bill.Work += settingCost * len(e.values)
		t.steered, t.moved = true, true
	}
	if t.ease(&e, args[2:]); !dryRun(t.h, func(c call) { checkGlide(c, true, e.change.fields.has) }) {
		t.within(term(e.ticks), 0, 0)
	}
	t.command(e)
}

func (t *taskTracer) setting(e *effect, from entry, read func(call, *settings, lua.LValue, string)) {
	field, isPlain := numberNames[from.name], slices.Contains(plainFields, from.name)
	if from.name == "color" {
		field, isPlain = base.Hue, true
	}
	if isPlain && from.value.Type() == lua.LTNumber {
		low, high := field.Range()
		e.values = append(e.values, t.within(from.value, max(low, -hugeAngle), min(high, hugeAngle)))
		e.change.fields = append(e.change.fields, given{name: from.name, Setting: base.Setting{Field: field}})
		return
	}
	var all settings
	t.dryRead(t.fixed(from), from.name, func(c call, value lua.LValue) { read(c, &all, value, from.name) })
	for _, g := range all {
		e.values, e.change.fields = append(e.values, t.builder.Number(g.Value)), append(e.change.fields, g)
	}
}

func (t *taskTracer) move(args []lua.LValue) {
	e := effect{kind: changeEffect, values: []formula.Term{t.measure(argument(args, 1)), t.measure(argument(args, 2))}}
	e.change = &taskChange{fields: settings{{name: "x", Setting: base.Setting{Field: base.X}}, {name: "y", Setting: base.Setting{Field: base.Y}}}}
	if t.ease(&e, args[3:]); argument(args, 4) == lua.LNil {
		e.course.Ease.Curve = base.Smooth
	}
	t.within(term(e.ticks), math.SmallestNonzeroFloat64, base.MaxTicks)
	t.bill.Work += settingCost * len(e.values)
	t.steered, t.moved = true, true
	t.command(e)
}

// formation is the table of a volley.
func (t *taskTracer) formation(table lua.LValue) *bullets.Formation {
	f, entries := bullets.Single, t.entries(table)
	for _, e := range entries {
		value, read := t.fixed(e), formationFields[e.name]
		if number, ok := value.(lua.LNumber); !ok || number > base.MaxBullets || read == nil {
			t.reject("it calls volley with %.40s", e.name)
		}
		t.dryRead(value, e.name, func(c call, value lua.LValue) { read(c, &f, value, e.name) })
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e entry) bool { return e.name == name })
	}
	if !dryRun(t.h, func(c call) { checkFormation(c, has) }) {
		t.reject("it calls volley with half of a layer")
	}
	return &f
}

// fire is a call of fire, ring, fan or volley.
func (t *taskTracer) fire(a *activation, in compile.Instruction, k *object, name string, args []lua.LValue) {
	firstValue := map[string]int{"fire": 5, "ring": 6, "fan": 7, "volley": 6}[name]
	switch {
	case firstValue == 0:
		t.reject("it calls %s", name)
	case in.Op() != lua.OP_CALL || in.C() != 1:
		t.reject("it uses what %s returns", name)
	case len(args) < firstValue || len(args) > firstValue+k.values || !sandbox.IsInFile(a.fn):
		t.reject("it calls %s with too few or too many arguments, or from loaded text", name)
	}
	shot := &taskShot{kind: k.source, x: t.measure(args[1]), y: t.measure(args[2]), isFan: name == "fan", path: t.path, line: t.line}
	shot.count, shot.spread = t.term(lua.LNumber(1), ""), t.term(lua.LNumber(0), "")
	if name == "volley" {
		shot.formation = t.formation(args[5])
		shot.count = t.within(lua.LNumber(shot.formation.Count()), 0, maxTaskShots)
	} else if name != "fire" {
		shot.count = t.within(args[5], 0, maxTaskShots)
	}
	if shot.isFan {
		shot.spread = t.measure(args[6])
	}
	e := effect{kind: fireEffect, shot: shot, a: t.measure(args[3]), b: t.within(args[4], -hugeAngle, hugeAngle), values: make([]formula.Term, k.values)}
	for i := range e.values {
		value := argument(args, firstValue+i)
		if value == lua.LNil {
			value = lua.LNumber(0)
		}
		e.values[i] = t.within(value, -math.MaxFloat32, math.MaxFloat32)
	}
	t.bill.FindCaller()
	t.needRegisters(a, in.A()+len(args)+2)
	t.command(e)
}
