package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
)

// settingCost is what one field of one member counts for in the instruction budget.
const settingCost = 10

// fixedNames is the fields of a kind that a live bullet keeps.
var fixedNames = []string{"delay", "steps", "steer", "place", "form", "warning", "grow", "trail", "path", "segments"}

// liveFields reads what can change about a bullet, a laser or an emitter. checkChange then says whether it has that.
var liveFields = func() fields[*settings] {
	all := fields[*settings]{}
	for _, name := range slices.Concat(bulletFields.names(), laserFields.names(), courseNames, driftNames) {
		if read := settingFields[name]; read != nil {
			all[name] = read
		}
	}
	return all
}()

// checkChange refuses the fields that bullets with a rule do not have, or on which a change would have no effect.
func checkChange(c call, rule *bullets.Rule, beam *bullets.Beam, changes settings) {
	has, what := bulletFields, "a bullet"
	if beam != nil {
		checkLength(c, beam, changes)
		has, what = laserFields, "a laser"
	} else if rule.Emitter {
		has, what = emitterFields, "an emitter"
	}
	changed := *rule
	for _, g := range changes {
		everyOneHas := g.Field <= base.Y || g.Field >= base.FirstValue || rule.Emitter && g.Field.IsLook()
		switch isDrift := slices.Contains(driftNames, g.name); {
		case has[g.name] == nil && !everyOneHas || isDrift && rule.Emitter:
			c.refuse("%s has no %s", what, g.name)
		case g.Field == base.Damage && rule.Damage == 0:
			c.refuse("only the player's shots have damage, and a bullet cannot become one")
		case rule.HasFormula(g.Field), isDrift && rule.Place != nil:
			c.refuse("a formula of the kind gives %s before each move; change one of its values instead", g.name)
		case g.formula == nil && g.Field != base.Damage:
			changed.Set(g.Setting)
		}
	}
	if !changes.has("bounces") {
		changed.Bounces = 0
	}
	if !changes.has("min_speed") || !changes.has("max_speed") {
		changed.MinSpeed = changed.MaxSpeed
	}
	checkRule(c, &changed)
}

func (h *Host) luaChange(c call) int {
	things, table := c.things(), c.table(c.arg(2), "fields")
	if things.Class == base.Enemies {
		return h.changeEnemy(c, things.Ref, table)
	}
	rule, beam := h.world.Store(things.Class).Describe(things.Ref)
	if rule == nil {
		c.checkDeadChange(table)
		return 0
	}
	for _, name := range fixedNames {
		if sandbox.RawGet(table, lua.LString(name)) != lua.LNil && !slices.Contains(rule.Values, name) {
			c.refuse("%s is fixed once a bullet is fired; its steps and formulas can read values, which can change", name)
		}
	}
	changes := h.noChanges()
	if list := liveFields.readWithValues(c, table, changes, rule.Values, changes); len(list) > 0 {
		c.refuse("every field needs a name, as in { name = value }; %s has none", describe(list[0]))
	}
	checkChange(c, rule, beam, *changes)
	ease := c.ease(3, base.Linear)
	checkGlide(c, ease.Ticks > 0, changes.has)
	return h.change(c, things.Ref, changes.plain(c), ease)
}

// checkDeadChange refuses what no live bullet would take, so that a mistake does not hide behind a bullet that died early.
// The kind is gone, so any other name that has a number may be one of its values.
func (c call) checkDeadChange(table *lua.LTable) {
	changes := c.h.noChanges()
	for key, value := range sandbox.Entries(table) {
		c.h.vm.Charge(c.L, fieldCost)
		name := c.textValue(key, "a field's name")
		if read := liveFields[name]; read != nil {
			read(c, changes, value, name)
		} else if _, isNumber := sandbox.ToNumber(value); !isNumber && name != "values" {
			c.refuse("%s", unknownField(name, liveFields.names()))
		}
	}
	changes.plain(c)
	c.ease(3, base.Linear)
}

// checkGlide refuses a speed that a glide to a point would override.
func checkGlide(c call, eased bool, has func(name string) bool) {
	if !eased || !has("x") && !has("y") {
		return
	}
	for _, name := range [...]string{"speed", "boost", "drift_x", "drift_y"} {
		if has(name) {
			c.refuse("an eased x or y glides to a point and stops there, so %s must come in a later change", name)
		}
	}
}

func (h *Host) change(c call, ref base.Ref, changes []base.Setting, ease base.Ease) int {
	h.vm.Charge(c.L, settingCost*len(changes)*int(ref.Count))
	h.world.Of(ref.Class).Change(ref, changes, ease)
	h.checkWorld(c.L)
	return 0
}

func (h *Host) luaLook(c call) int {
	things := c.things()
	changes := h.noChanges()
	lookFields.readNamed(c, c.table(c.arg(2), "look"), changes)
	if things.Class == base.Bullets && (changes.has("spin") || changes.has("stretch")) {
		if rule, beam := h.world.Bullets.Describe(things.Ref); beam != nil {
			checkChange(c, rule, beam, *changes)
		}
	}
	h.world.Of(things.Class).Change(things.Ref, changes.plain(c), c.ease(3, base.Linear))
	h.checkWorld(c.L)
	return 0
}

func (h *Host) luaMove(c call) int {
	things, to := c.things(), c.point(2)
	if !c.has(4) {
		c.mismatch(4, "ticks", "a number")
	}
	ease := c.ease(4, base.Smooth)
	ease.Ticks = max(ease.Ticks, 1)
	return h.change(c, things.Ref, []base.Setting{{Field: base.X, Value: float64(to.X)}, {Field: base.Y, Value: float64(to.Y)}}, ease)
}
