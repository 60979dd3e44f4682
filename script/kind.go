package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/formula"
	"stagerun/sim/scene"
)

const (
	kindCost  = 100
	kindBytes = 600
)

// kind is a bullet, laser or emitter kind. It keeps the Lua that it was made from, for derive and for late links.
type kind struct {
	// Kind has memory of its own, so that the world keeps no Lua value alive through it.
	*bullets.Kind
	fields             fields[*kind]
	given              settings
	beam               bullets.Beam
	steps              *lua.LTable
	steer, place, path *lua.LFunction
	// unlinked is true while its steps hold a function that stands for something defined later.
	unlinked      bool
	compiledBytes int
	namesSound    bool
}

func formulaField(field func(*kind) **lua.LFunction) func(call, *kind, lua.LValue, string) {
	return func(c call, k *kind, value lua.LValue, name string) {
		if *field(k) = nil; value != lua.LFalse {
			*field(k) = c.functionValue(value, name)
		}
	}
}

func kindSettings(names ...string) fields[*kind] {
	return lifted(settingFields.only(names...), func(k *kind) *settings { return &k.given })
}

// motionFields is what bullets and lasers have in common.
var motionFields = kindSettings(
	"shape", "color", "size", "glow", "alpha", "layer", "length", "turn", "accel", "accel_x", "accel_y", "min_speed", "max_speed", "drag",
	"homing", "harmless", "immune", "life", "edge", "bounces",
).and(fields[*kind]{
	"delay": ticksField(func(k *kind) *int { return &k.Delay }),
	"steer": formulaField(func(k *kind) **lua.LFunction { return &k.steer }),
	"place": formulaField(func(k *kind) **lua.LFunction { return &k.place }),
	"steps": func(c call, k *kind, value lua.LValue, name string) {
		if k.steps = nil; value != lua.LFalse {
			k.steps = c.table(value, name)
		}
	},
	"values": readValueNames,
	"sound": func(c call, k *kind, value lua.LValue, name string) {
		k.Sound, k.namesSound = c.sound(value, name), true
	},
})

var bulletFields = motionFields.and(kindSettings("radius", "damage", "pierce", "walls", "spin", "stretch"))

var laserFields = motionFields.and(kindSettings("width")).and(fields[*kind]{
	"warning": ticksField(func(k *kind) *int { return &k.beam.Warning }),
	"grow":    ticksField(func(k *kind) *int { return &k.beam.Grow }),
	"path":    formulaField(func(k *kind) **lua.LFunction { return &k.path }),
	"form": func(c call, k *kind, value lua.LValue, name string) {
		k.beam.Form = scene.Form(c.choice(value, name, scene.FormNames))
	},
	"trail": func(c call, k *kind, value lua.LValue, name string) {
		k.beam.Trail = int(c.number(value, name, 1, base.MaxTrail))
	},
	"segments": func(c call, k *kind, value lua.LValue, name string) {
		k.beam.Segments = int(c.number(value, name, 1, base.MaxTrail))
	},
})

var emitterFields = motionFields.only("steps", "values", "turn", "life", "sound")

func readValueNames(c call, k *kind, value lua.LValue, name string) {
	k.Values = nil
	for _, item := range c.list(value, name) {
		text := c.textValue(item, "each of values")
		if _, builtIn := formulaInputs[text]; builtIn || slices.Contains(k.Values, text) {
			c.refuse("values: a bullet already has %.40q", text)
		}
		if k.Values = append(k.Values, text); len(k.Values) > base.MaxValues {
			c.refuse("values: the limit is %d for a kind", base.MaxValues)
		}
	}
}

func (h *Host) luaBullet(c call) int {
	return h.defineKind(c, 1, kind{Kind: new(bullets.DefaultKind()), fields: bulletFields})
}

func (h *Host) luaLaser(c call) int {
	k := kind{Kind: new(bullets.DefaultKind()), fields: laserFields, beam: bullets.Beam{Warning: unset, Grow: unset}}
	k.Beam = &bullets.Beam{}
	return h.defineKind(c, 1, k)
}

func (h *Host) luaEmitter(c call) int {
	k := kind{Kind: new(bullets.DefaultKind()), fields: emitterFields}
	k.Emitter, k.Radius = true, 0
	return h.defineKind(c, 1, k)
}

func (h *Host) luaDerive(c call) int { return h.defineKind(c, 2, *receiver[*kind](c)) }

func (h *Host) defineKind(c call, position int, parent kind) int {
	h.vm.Charge(c.L, kindCost)
	h.vm.Hold(c.L, kindBytes)
	k := &parent
	k.Kind, k.given = new(*parent.Kind), slices.Clone(parent.given)
	if c.has(position) {
		k.fields.readNamed(c, c.table(c.arg(position), "the description"), k)
	}
	k.Steer, k.Place, k.compiledBytes = nil, nil, 0
	h.applySettings(c, k)
	k.defaultSound()
	if k.Beam != nil {
		k.finishLaser(c)
	}
	if k.steer != nil {
		k.Steer = h.compileFormula(c.inside("steer"), k.steer, k, "speed", "angle")
	}
	if k.place != nil {
		k.Place = h.compileFormula(c.inside("place"), k.place, k, "x", "y")
	}
	checkRule(c, &k.Rule)
	if k.Emitter && k.steps == nil {
		c.refuse("an emitter needs steps")
	}
	h.compileSteps(c, k, nil)
	return c.results(&lua.LUserData{Value: k, Metatable: h.kindMeta})
}

// applySettings gives a kind the fields that it and its parents were given.
func (h *Host) applySettings(c call, k *kind) {
	var lookFormulas []bullets.Setting
	k.Formulas, k.Life = nil, 0
	for _, g := range k.given {
		switch {
		case g.formula == nil && g.Field == base.Life:
			k.Life = int(g.Value)
		case g.formula == nil:
			k.Set(g.Setting)
		case g.Field.IsLook():
			lookFormulas = append(lookFormulas, h.compileSetting(c, g, k))
		default:
			if k.Formulas = append(k.Formulas, h.compileSetting(c, g, k)); g.Field == base.Damage {
				k.Damage = 1
			}
		}
	}
	shape := scene.Ball
	if k.Emitter {
		shape = scene.Invisible
	}
	looks := looksOf(k.given, shape, float64(1.5*k.Radius))
	keepsSize := k.given.has("size") && k.HasFormula(base.Radius)
	if k.Look, k.Looks = looks.Look, nil; looks != (base.Looks{Look: looks.Look}) || lookFormulas != nil || keepsSize {
		k.Looks = &bullets.KindLooks{Style: looks.Style, Spin: looks.Spin, Formulas: lookFormulas, KeepsSize: keepsSize}
	}
}

// compileSetting compiles the formula of a field, if it has one.
func (h *Host) compileSetting(c call, g given, k *kind) bullets.Setting {
	setting := bullets.Setting{Field: g.Field, Amount: bullets.Amount{Number: g.Value}}
	if g.formula != nil {
		if setting.Formula = h.compileFormula(c.inside(g.name), g.formula, k, g.name); g.Field.IsLook() && setting.Formula.Reads(formula.Random) {
			c.refuse("%s: the formula of a look cannot draw random numbers, as looks must change no result; put one in the kind's values", g.name)
		}
	}
	return setting
}

// checkRule refuses fields that contradict each other, or of which one would do nothing.
func checkRule(c call, r *bullets.Rule) {
	switch {
	case r.MinSpeed > r.MaxSpeed:
		c.refuse("min_speed is above max_speed")
	case r.Bounces > 0 && r.Edge != bullets.Bounce && !r.BouncesOffWalls:
		c.refuse(`bounces needs edge = "bounce" or walls = "bounce"`)
	case r.Pierce && r.Damage == 0:
		c.refuse("pierce is for the player's shots, which have damage")
	case r.BouncesOffWalls && r.Damage > 0:
		c.refuse("walls stop the player's shots; only bullets can bounce off them")
	case r.Place != nil && (r.Edge == bullets.Bounce || r.Edge == bullets.Wrap || r.BouncesOffWalls ||
		r.AccelX != 0 || r.AccelY != 0 || r.HasFormula(base.AccelX) || r.HasFormula(base.AccelY)):
		c.refuse("place alone says where a bullet is, so it cannot bounce, wrap, or have accel_x or accel_y")
	}
}
