package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/sim/base"
	"stagerun/sim/bullets"
)

// given is a field as a script gave it: a number, or a function that is to become a formula.
type given struct {
	name string
	base.Setting
	formula *lua.LFunction
}

// settings is the fields that have been read, for a kind, a step or a change. It has each name once.
type settings []given

// set replaces what has the name.
func (s *settings) set(name string, values ...given) {
	if s.has(name) {
		*s = slices.DeleteFunc(*s, func(g given) bool { return g.name == name })
	}
	*s = append(*s, values...)
}

func (s settings) index(name string) int {
	for i := range s {
		if s[i].name == name {
			return i
		}
	}
	return -1
}

func (s settings) find(name string) (given, bool) {
	if i := s.index(name); i >= 0 {
		return s[i], true
	}
	return given{}, false
}

func (s settings) has(name string) bool { return s.index(name) >= 0 }

// noChanges is an empty list for the fields of one call, in memory that the next call reuses.
func (h *Host) noChanges() *settings {
	h.changes = h.changes[:0]
	return &h.changes
}

// plain is for where no formula can stand. The list lasts until the next call.
func (s settings) plain(c call) []base.Setting {
	list := c.h.plainChanges[:0]
	for _, g := range s {
		if list = append(list, g.Setting); g.formula != nil {
			c.refuse("%s must be a number here; only a kind of bullet and its steps can have a formula", g.name)
		}
	}
	c.h.plainChanges = list
	return list
}

// numberNames is the fields that are numbers.
var numberNames = map[string]base.Field{
	"speed": base.Speed, "angle": base.Angle, "drift_x": base.DriftX, "drift_y": base.DriftY, "x": base.X, "y": base.Y,
	"radius": base.Radius, "width": base.Width, "length": base.Length, "turn": base.Turn, "accel": base.Accel,
	"accel_x": base.AccelX, "accel_y": base.AccelY, "drag": base.Drag, "min_speed": base.MinSpeed, "max_speed": base.MaxSpeed,
	"homing": base.Homing, "damage": base.Damage, "bounces": base.Bounces,
	"health": base.Health, "damage_rate": base.DamageRate, "bomb_rate": base.BombRate, "score": base.Score,
	"size": base.Size, "alpha": base.Alpha, "spin": base.Spin, "stretch": base.Stretch, "layer": base.Layer,
}

var flagNames = map[string]base.Field{
	"harmless": base.Harmless, "immune": base.Immune, "pierce": base.Pierce, "wall": base.Wall, "glow": base.Glow,
}

var wallsNames = []string{"stop", "bounce"}

var (
	lookNames   = []string{"shape", "color", "size", "glow", "alpha", "spin", "stretch", "layer"}
	courseNames = []string{"speed", "angle", "x", "y"}
	driftNames  = []string{"drift_x", "drift_y"}
)

func readNumber(field base.Field) func(call, *settings, lua.LValue, string) {
	low, high := field.Range()
	return func(c call, s *settings, value lua.LValue, name string) {
		g := given{name: name, Setting: base.Setting{Field: field}}
		if fn, ok := value.(*lua.LFunction); ok && field != base.Spin && field != base.Bounces {
			g.formula = fn
		} else if g.Value = c.number(value, name, low, high); field == base.Angle {
			g.Value = withoutHugeTurns(g.Value)
		}
		s.set(name, g)
	}
}

func readWith(field base.Field, read func(c call, value lua.LValue, name string) float64) func(call, *settings, lua.LValue, string) {
	return func(c call, s *settings, value lua.LValue, name string) {
		s.set(name, given{name: name, Setting: base.Setting{Field: field, Value: read(c, value, name)}})
	}
}

func readChoice(field base.Field, names []string) func(call, *settings, lua.LValue, string) {
	return readWith(field, func(c call, value lua.LValue, name string) float64 { return float64(c.choice(value, name, names)) })
}

// settingFields reads every field that something live can have. Each sort of thing takes some of them.
var settingFields = func() fields[*settings] {
	all := fields[*settings]{
		"edge": readChoice(base.Edge, bullets.EdgeNames), "walls": readChoice(base.Walls, wallsNames),
		"shape": readWith(base.Shape, readShape), "color": readColor,
		"life": readWith(base.Life, func(c call, value lua.LValue, name string) float64 {
			if value == lua.LFalse {
				return 0
			}
			ticks := c.ticks(value, name)
			if ticks == 0 {
				c.refuse("life must be at least 1, or false for no limit")
			}
			return float64(ticks)
		}),
		"damage_to": readWith(base.DamageTo, func(c call, value lua.LValue, name string) float64 {
			if value == lua.LFalse {
				return 0
			}
			return float64(c.h.exposed(c.enemyValue(value, name)))
		}),
	}
	for name, field := range numberNames {
		all[name] = readNumber(field)
	}
	for name, field := range flagNames {
		all[name] = readWith(field, func(c call, value lua.LValue, name string) float64 { return base.Number(c.flag(value, name)) })
	}
	return all
}()

var lookFields = settingFields.only(lookNames...)
