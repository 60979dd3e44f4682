package script

import (
	"slices"

	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"

	lua "github.com/yuin/gopher-lua"
)

const (
	kindCost     = 100
	kindBytes    = 600
	largestShape = 10_000
)

// kind is a bullet, laser or emitter kind. It keeps the Lua that it was made from, for derive and for late links.
type kind struct {
	// Kind has memory of its own, so that the world keeps no Lua value alive through it.
	*bullets.Kind
	fields fields[*kind]
	style  scene.Restyle
	beam   bullets.Beam
	// life is as the script gave it: a laser's warning comes on top.
	life         int
	hasLife      bool
	hasImmune    bool
	values       []string
	steps        *lua.LTable
	steer, place *lua.LFunction
	// unlinked is true while its steps hold a function that stands for something defined later.
	unlinked      bool
	compiledBytes int
}

func measureField(field func(*kind) *float64) func(call, *kind, lua.LValue, string) {
	return numberField(-base.MaxMagnitude, base.MaxMagnitude, field)
}

func formulaField(field func(*kind) **lua.LFunction) func(call, *kind, lua.LValue, string) {
	return func(c call, k *kind, value lua.LValue, name string) {
		if *field(k) = nil; value != lua.LFalse {
			*field(k) = c.functionValue(value, name)
		}
	}
}

// motionFields is what bullets and lasers have in common.
var motionFields = lifted(lookFields, func(k *kind) *scene.Restyle { return &k.style }).and(fields[*kind]{
	"turn":      measureField(func(k *kind) *float64 { return &k.Turn }),
	"accel":     measureField(func(k *kind) *float64 { return &k.Accel }),
	"accel_x":   measureField(func(k *kind) *float64 { return &k.AccelX }),
	"accel_y":   measureField(func(k *kind) *float64 { return &k.AccelY }),
	"min_speed": measureField(func(k *kind) *float64 { return &k.MinSpeed }),
	"max_speed": measureField(func(k *kind) *float64 { return &k.MaxSpeed }),
	"drag":      numberField(0, 1, func(k *kind) *float64 { return &k.Drag }),
	"homing":    numberField(0, 180, func(k *kind) *float64 { return &k.Homing }),
	"delay":     ticksField(func(k *kind) *int { return &k.Delay }),
	"harmless":  flagField(func(k *kind) *bool { return &k.Harmless }),
	"steer":     formulaField(func(k *kind) **lua.LFunction { return &k.steer }),
	"place":     formulaField(func(k *kind) **lua.LFunction { return &k.place }),
	"immune": func(c call, k *kind, value lua.LValue, name string) {
		k.Immune, k.hasImmune = c.flag(value, name), true
	},
	"life": func(c call, k *kind, value lua.LValue, name string) {
		if k.life, k.hasLife = 0, true; value != lua.LFalse {
			if k.life = c.ticks(value, name); k.life == 0 {
				c.refuse("life must be at least 1, or false for no limit")
			}
		}
	},
	"edge": func(c call, k *kind, value lua.LValue, name string) {
		k.Edge = bullets.Edge(c.choice(value, name, bullets.EdgeNames))
	},
	"bounces": func(c call, k *kind, value lua.LValue, name string) {
		k.Bounces = int(c.number(value, name, 1, 255))
	},
	"steps": func(c call, k *kind, value lua.LValue, name string) {
		if k.steps = nil; value != lua.LFalse {
			k.steps = c.table(value, name)
		}
	},
	"values": readValueNames,
})

var bulletFields = motionFields.and(fields[*kind]{
	"radius": numberField(0, largestShape, func(k *kind) *float64 { return &k.Radius }),
	"damage": numberField(0, base.MaxMagnitude, func(k *kind) *float64 { return &k.Damage }),
	"pierce": flagField(func(k *kind) *bool { return &k.Pierce }),
})

var laserFields = motionFields.and(fields[*kind]{
	"warning": ticksField(func(k *kind) *int { return &k.beam.Warning }),
	"grow":    ticksField(func(k *kind) *int { return &k.beam.Grow }),
	"form": func(c call, k *kind, value lua.LValue, name string) {
		k.beam.Form = scene.Form(c.choice(value, name, scene.FormNames))
	},
	"width": func(c call, k *kind, value lua.LValue, name string) {
		k.Radius = c.number(value, name, 0, 2*largestShape) / 2
	},
	"length": func(c call, k *kind, value lua.LValue, name string) {
		k.beam.Length = float32(c.number(value, name, 1, base.MaxMagnitude))
	},
	"trail": func(c call, k *kind, value lua.LValue, name string) {
		k.beam.Trail = int(c.number(value, name, 1, base.MaxTrail))
	},
})

var emitterFields = motionFields.only("steps", "values", "turn", "life")

func readValueNames(c call, k *kind, value lua.LValue, name string) {
	k.values = nil
	for _, item := range c.list(value, name) {
		text := c.textValue(item, "each of values")
		if _, builtIn := formulaInputs[text]; builtIn || slices.Contains(k.values, text) {
			c.refuse("values: a bullet already has %.40q", text)
		}
		if k.values = append(k.values, text); len(k.values) > base.MaxValues {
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
	k := kind{Kind: new(bullets.DefaultKind()), fields: emitterFields, style: scene.Restyle{To: scene.Look{Shape: scene.Invisible}, Shape: true}}
	k.Emitter, k.Radius = true, 0
	return h.defineKind(c, 1, k)
}

func (h *Host) luaDerive(c call) int { return h.defineKind(c, 2, *receiver[*kind](c)) }

func (h *Host) defineKind(c call, position int, base kind) int {
	h.vm.Charge(c.L, kindCost)
	h.vm.Hold(c.L, kindBytes)
	k := &base
	k.Kind = new(*base.Kind)
	if c.has(position) {
		k.fields.readNamed(c, c.table(c.L.Get(position), "the description"), k)
	}
	k.Values, k.Life, k.Look = len(k.values), k.life, styledLook(k.style, scene.Ball, float64(1.5*k.Radius))
	if k.Beam != nil {
		k.finishLaser(c)
	}
	switch {
	case k.MinSpeed > k.MaxSpeed:
		c.refuse("min_speed is above max_speed")
	case k.Bounces > 0 && k.Edge != bullets.Bounce:
		c.refuse(`bounces needs edge = "bounce"`)
	case k.Pierce && k.Damage == 0:
		c.refuse("pierce is for the player's shots, which have damage")
	case k.place != nil && (k.Edge == bullets.Bounce || k.Edge == bullets.Wrap || k.AccelX != 0 || k.AccelY != 0):
		c.refuse("place alone says where a bullet is, so it cannot bounce, wrap, or have accel_x or accel_y")
	case k.Emitter && k.steps == nil:
		c.refuse("an emitter needs steps")
	}
	k.Steer, k.Place, k.compiledBytes = nil, nil, 0
	if k.steer != nil {
		k.Steer = h.compileFormula(c.inside("steer"), k.steer, k, "speed", "angle")
	}
	if k.place != nil {
		k.Place = h.compileFormula(c.inside("place"), k.place, k, "x", "y")
	}
	h.compileSteps(c, k, nil)
	return c.results(&lua.LUserData{Value: k, Metatable: h.kindMeta})
}

const unset = -1

// finishLaser fills in what depends on the form.
func (k *kind) finishLaser(c call) {
	const straightLength, looseLength, trail, warning, grow, life = 640, 80, 30, 45, 10, 60
	beam := k.beam
	orDefault := func(value *int, fallback int) {
		if *value == unset {
			*value = fallback
		}
	}
	switch {
	case beam.Form != scene.Straight && (beam.Warning != unset || beam.Grow != unset):
		c.refuse("only a straight laser has warning and grow; the others can have a delay")
	case beam.Form != scene.Curvy && beam.Trail != 0:
		c.refuse(`trail needs form = "curvy"`)
	case beam.Form == scene.Curvy && beam.Length != 0:
		c.refuse("a curvy laser has a trail, in ticks, in place of a length")
	}
	if beam.Form == scene.Straight {
		orDefault(&beam.Warning, warning)
		orDefault(&beam.Grow, grow)
		if !k.hasLife {
			k.Life = life
		}
		if k.Life > 0 {
			k.Life += beam.Warning
		}
	} else {
		beam.Warning, beam.Grow = 0, 0
	}
	if !k.hasImmune {
		k.Immune = beam.Form == scene.Straight
	}
	if beam.Length == 0 && beam.Trail == 0 {
		beam.Length = [...]float32{scene.Straight: straightLength, scene.Loose: looseLength, scene.Curvy: 0}[beam.Form]
		beam.Trail = [...]int{scene.Curvy: trail}[beam.Form]
	}
	k.Beam = &beam
}
