package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
)

func layerField(field func(*bullets.Formation) *int) func(call, *bullets.Formation, lua.LValue, string) {
	return func(c call, f *bullets.Formation, value lua.LValue, name string) { *field(f) = c.count(value, name) }
}

func spanField(field func(*bullets.Formation) *float64) func(call, *bullets.Formation, lua.LValue, string) {
	return numberField(-base.MaxMagnitude, base.MaxMagnitude, field)
}

var formationFields = fields[*bullets.Formation]{
	"ring":          layerField(func(f *bullets.Formation) *int { return &f.Ring }),
	"fan":           layerField(func(f *bullets.Formation) *int { return &f.Fan }),
	"line":          layerField(func(f *bullets.Formation) *int { return &f.Line }),
	"stack":         layerField(func(f *bullets.Formation) *int { return &f.Stack }),
	"spray":         layerField(func(f *bullets.Formation) *int { return &f.Spray }),
	"spread":        spanField(func(f *bullets.Formation) *float64 { return &f.Spread }),
	"length":        spanField(func(f *bullets.Formation) *float64 { return &f.Length }),
	"gap":           spanField(func(f *bullets.Formation) *float64 { return &f.Gap }),
	"scatter":       spanField(func(f *bullets.Formation) *float64 { return &f.Scatter }),
	"speed_scatter": spanField(func(f *bullets.Formation) *float64 { return &f.SpeedScatter }),
	"offset":        spanField(func(f *bullets.Formation) *float64 { return &f.Offset }),
}

// checkFormation refuses half of a layer, which would pile bullets on one another or do nothing.
func checkFormation(c call, has func(name string) bool) {
	for _, pair := range [...][2]string{{"fan", "spread"}, {"line", "length"}, {"stack", "gap"}} {
		if has(pair[0]) != has(pair[1]) {
			c.refuse("%s and %s go together", pair[0], pair[1])
		}
	}
	if has("spray") && !slices.ContainsFunc([]string{"scatter", "speed_scatter"}, has) {
		c.refuse("spray needs scatter, speed_scatter or both")
	}
}

func (h *Host) luaFire(c call) int {
	k := receiver[*kind](c)
	c.need(4, "x, y, speed, angle")
	return h.fire(c, k, &bullets.Single, 6)
}

func (h *Host) luaRing(c call) int {
	k := receiver[*kind](c)
	c.need(5, "x, y, speed, angle, count")
	h.formation = bullets.Single
	h.formation.Ring = c.count(c.arg(6), "count")
	return h.fire(c, k, &h.formation, 7)
}

func (h *Host) luaFan(c call) int {
	k := receiver[*kind](c)
	c.need(6, "x, y, speed, angle, count, spread")
	h.formation = bullets.Single
	h.formation.Fan, h.formation.Spread = c.count(c.arg(6), "count"), c.measure(c.arg(7), "spread")
	return h.fire(c, k, &h.formation, 8)
}

func (h *Host) luaVolley(c call) int {
	k, table := receiver[*kind](c), c.table(c.arg(6), "formation")
	h.formation = bullets.Single
	formationFields.readNamed(c, table, &h.formation)
	checkFormation(c, hasField(table))
	return h.fire(c, k, &h.formation, 7)
}

func hasField(table *lua.LTable) func(string) bool {
	return func(name string) bool { return table.RawGetString(name) != lua.LNil }
}

// fire reads what every volley has: x, y, speed and angle.
func (h *Host) fire(c call, k *kind, formation *bullets.Formation, firstValue int) int {
	from := base.Pose{Position: c.point(2), Speed: c.measure(c.arg(4), "speed"), Angle: c.angle(5, "angle")}
	return c.handleResult(h.fireFrom(c, k, formation, from, firstValue))
}

// fireFrom reads the kind's values, from the argument firstValue on.
func (h *Host) fireFrom(c call, k *kind, formation *bullets.Formation, from base.Pose, firstValue int) handle {
	L, grouped := c.L, formation != &bullets.Single
	if k.unlinked {
		// Linking runs Lua, which may fire too.
		own := *formation
		formation = &own
		h.link(c, k)
	}
	v := bullets.Volley{
		Kind: k.Kind, Formation: formation, Position: from.Position,
		Speed: from.Speed, Angle: from.Angle,
		Origin: h.origin(L), Scope: h.event.scope, Random: h.event.volleys.Split(),
	}
	if len(k.Values) > 0 {
		v.Values = h.values[:len(k.Values)]
		for i, name := range k.Values {
			if v.Values[i] = 0; c.has(firstValue + i) {
				v.Values[i] = c.finite(c.arg(firstValue+i), name)
			}
		}
	}
	if extra := firstValue + len(k.Values); c.has(extra) {
		c.refuse("argument %d is one too many: this kind has %s", extra-1, diag.Count(len(k.Values), "value"))
	}
	ref := h.world.Store(k.Class()).Fire(&v)
	h.checkWorld(L)
	h.vm.Charge(L, int(ref.Count))
	if k.Emitter {
		h.vm.Charge(L, taskCost*int(ref.Count))
		for i := range ref.Count {
			h.addMember(ref.Member(i), nil)
		}
	}
	return handle{Ref: ref, group: grouped}
}
