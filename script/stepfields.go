package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/base"
	"stagerun/sim/bullets"
)

// stepFields is every key of a step. It is filled in init, as reading a step leads back to it.
var stepFields fields[*stepReader]

func init() {
	all := lifted(liveFields, func(d *stepReader) *settings { return &d.settings }).and(fields[*stepReader]{
		"speed": changeField(base.Speed, bullets.Absolute), "boost": changeField(base.Speed, bullets.Own), "climb": changeField(base.Speed, bullets.Last),
		"angle": changeField(base.Angle, bullets.Absolute), "rotate": changeField(base.Angle, bullets.Own),
		"aim": changeField(base.Angle, bullets.Aimed), "sweep": changeField(base.Angle, bullets.Last),
		"drift_x": changeField(base.DriftX, bullets.Absolute), "drift_y": changeField(base.DriftY, bullets.Absolute),
		"wait": readCount, "over": readCount, "times": readCount,
		"vanish": readTrue, "forever": readTrue,
		"fork": flagField(func(d *stepReader) *bool { return &d.fork }),
		"fire": func(_ call, d *stepReader, value lua.LValue, _ string) { d.fire = value },
		"with": readAssignments, "set": readAssignments,
		"await": func(c call, d *stepReader, value lua.LValue, name string) { d.Signal = c.textValue(value, name) },
		"ease": func(c call, d *stepReader, value lua.LValue, name string) {
			d.Curve = base.Curve(c.choice(value, name, base.CurveNames))
		},
	}).and(lifted(formationFields, func(d *stepReader) *bullets.Formation { return &d.Formation }))
	// What length means depends on the sort of step, which is known only once all its keys are.
	all["length"] = func(_ call, d *stepReader, value lua.LValue, _ string) { d.length = value }

	stepFields = fields[*stepReader]{}
	for name, read := range all {
		stepFields[name] = func(c call, d *stepReader, value lua.LValue, name string) {
			d.given = append(d.given, name)
			read(c, d, value, name)
		}
	}
	// Any sort of step can have a sound, so it has no say in which sort this is.
	stepFields["sound"] = func(c call, d *stepReader, value lua.LValue, name string) { d.Sound = c.sound(value, name) }
}

func changeField(property base.Field, from bullets.Base) func(call, *stepReader, lua.LValue, string) {
	return func(c call, d *stepReader, value lua.LValue, name string) {
		number, what := c.measure, "speed, boost and climb"
		if property == base.Angle {
			number, what = c.finite, "angle, rotate, aim and sweep"
		}
		if d.Changes[property].Base != bullets.Unchanged {
			c.refuse("give only one of %s", what)
		}
		d.Changes[property] = bullets.Change{Base: from, Amount: d.compiler.amount(c, value, name, number)}
	}
}

func readCount(c call, d *stepReader, value lua.LValue, name string) {
	d.Count = d.compiler.amount(c, value, name, func(value lua.LValue, name string) float64 {
		return c.number(value, name, 0, base.MaxTicks)
	})
}

func readAssignments(c call, d *stepReader, value lua.LValue, name string) {
	d.with = c.table(value, name)
}

func readTrue(c call, _ *stepReader, value lua.LValue, name string) {
	if value != lua.LTrue {
		c.wrongType(value, name, "true")
	}
}
