package script

import (
	"math"
	"slices"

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

// literal is a table that is written out in the source. It is never made, so it can only be given to change or look.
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
	if len(table.values) >= len(keys) || keys[len(table.values)] != key || value.Type() != lua.LTNumber {
		t.reject("it makes a table with more than a few named numbers")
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

// change is change or look.
func (t *taskTracer) change(name string, args []lua.LValue) {
	table, ok := argument(args, 1).(*literal)
	if !ok {
		t.reject("it calls %s with a table that is not written in the call", name)
	}
	e, known := effect{kind: changeEffect, change: &taskChange{}}, liveFields
	if name == "look" {
		known = lookFields
	} else {
		t.bill.Work += settingCost * len(table.values)
		t.steered, t.moved = true, true
	}
	for i, value := range table.values {
		key := table.keys[i].String()
		if known[key] == nil || !slices.Contains(plainFields, key) {
			t.reject("it calls %s with %.40s", name, key)
		}
		field := numberNames[key]
		low, high := field.Range()
		e.values = append(e.values, t.within(value, max(low, -hugeAngle), min(high, hugeAngle)))
		e.change.fields = append(e.change.fields, given{name: key, Setting: base.Setting{Field: field}})
		t.bill.Work += fieldCost
	}
	if t.ease(&e, args[2:]); !dryRun(t.h, func(c call) { checkGlide(c, true, e.change.fields.has) }) {
		t.within(term(e.ticks), 0, 0)
	}
	t.command(e)
}

// fire is a call of fire, ring or fan.
func (t *taskTracer) fire(a *activation, in compile.Instruction, k *object, name string, args []lua.LValue) {
	firstValue := map[string]int{"fire": 5, "ring": 6, "fan": 7}[name]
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
	if name != "fire" {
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
