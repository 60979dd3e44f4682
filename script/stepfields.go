package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/sim"
)

// stepFields is every key of a step. It is filled in init, as reading a step leads back to it.
var stepFields fields[*draft]

func init() {
	all := fields[*draft]{
		"speed": changeField(sim.Speed, sim.Absolute), "boost": changeField(sim.Speed, sim.Own), "climb": changeField(sim.Speed, sim.Last),
		"angle": changeField(sim.Angle, sim.Absolute), "rotate": changeField(sim.Angle, sim.Own),
		"aim": changeField(sim.Angle, sim.Aimed), "sweep": changeField(sim.Angle, sim.Last),
		"drift_x": changeField(sim.DriftX, sim.Absolute), "drift_y": changeField(sim.DriftY, sim.Absolute),
		"wait": readCount, "over": readCount, "times": readCount,
		"vanish": readTrue, "forever": readTrue,
		"fork": flagField(func(d *draft) *bool { return &d.fork }),
		"fire": func(_ call, d *draft, value lua.LValue, _ string) { d.fire = value },
		"with": readAssignments, "set": readAssignments,
		"await": func(c call, d *draft, value lua.LValue, name string) { d.Signal = c.textValue(value, name) },
		"ease": func(c call, d *draft, value lua.LValue, name string) {
			d.Curve = sim.Curve(c.choice(value, name, sim.CurveNames))
		},
	}.
		and(lifted(lookFields, func(d *draft) *sim.Restyle { return &d.Restyle })).
		and(lifted(formationFields, func(d *draft) *sim.Formation { return &d.Formation }))

	stepFields = fields[*draft]{}
	for name, read := range all {
		stepFields[name] = func(c call, d *draft, value lua.LValue, name string) {
			d.given = append(d.given, name)
			read(c, d, value, name)
		}
	}
}

func changeField(property sim.Property, base sim.Base) func(call, *draft, lua.LValue, string) {
	return func(c call, d *draft, value lua.LValue, name string) {
		number, what := c.measure, "speed, boost and climb"
		if property == sim.Angle {
			number, what = c.finite, "angle, rotate, aim and sweep"
		}
		if d.Changes[property].Base != sim.Unchanged {
			c.refuse("give only one of %s", what)
		}
		d.Changes[property] = sim.Change{Base: base, Amount: d.compiler.amount(c, value, name, number)}
	}
}

func readCount(c call, d *draft, value lua.LValue, name string) {
	d.Count = d.compiler.amount(c, value, name, func(value lua.LValue, name string) float64 {
		return c.number(value, name, 0, sim.MaxTicks)
	})
}

func readAssignments(c call, d *draft, value lua.LValue, name string) { d.with = c.table(value, name) }

func readTrue(c call, _ *draft, value lua.LValue, name string) {
	if value != lua.LTrue {
		c.wrongType(value, name, "true")
	}
}
