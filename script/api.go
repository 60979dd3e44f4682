package script

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/internal/input"
	"stagerun/sim"
)

// functions is some API functions by name. A test holds Annotations and the manual to them.
type functions map[string]func(call) int

func (h *Host) globals() functions {
	return functions{
		"wait": h.luaWait, "await": h.luaAwait, "task": h.luaTask, "signal": h.luaSignal, "now": h.luaNow,
		"bullet": h.luaBullet, "laser": h.luaLaser, "emitter": h.luaEmitter, "enemy": h.luaEnemy, "boss": h.luaBoss,
		"circle": h.luaCircle, "rect": h.luaRect, "ray": h.luaRay,
		"on_hit": h.register(onHit), "on_graze": h.register(onGraze), "on_shoot": h.register(onShoot),
		"aim": h.luaAim, "sin": luaSin, "cos": luaCos, "atan2": luaAtan2, "random": h.luaRandom, "difficulty": h.luaDifficulty,
	}
}

func (h *Host) kindMethods() functions {
	return functions{"fire": h.luaFire, "ring": h.luaRing, "fan": h.luaFan, "volley": h.luaVolley, "derive": h.luaDerive}
}

func (h *Host) enemyKindMethods() functions {
	return functions{"spawn": h.luaSpawn, "derive": h.luaDeriveEnemy}
}

func (h *Host) regionMethods() functions {
	return functions{"bullets": h.luaBullets, "clear": h.luaClear}
}

func (h *Host) handleMethods() functions {
	return functions{
		"alive": h.luaAlive, "position": h.luaPosition, "motion": h.luaMotion, "members": h.luaMembers,
		"set": h.luaSet, "rotate": h.luaRotate, "teleport": h.luaTeleport, "look": h.luaLook, "attach": h.luaAttach,
		"kill": h.luaKill, "task": h.luaOwnedTask, "move": h.luaMove, "health": h.luaHealth, "cancel": h.luaCancel,
	}
}

// readings is the fields of a read-only global.
type readings map[string]func(*sim.World) lua.LValue

var playerReadings = readings{
	"x":      func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Position.X) },
	"y":      func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Position.Y) },
	"lives":  func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Lives) },
	"bombs":  func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Bombs) },
	"power":  func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Power) },
	"score":  func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Score) },
	"hits":   func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Hits) },
	"grazes": func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Grazes) },
	"focus":  func(w *sim.World) lua.LValue { return lua.LBool(w.Player.Keys&input.Focus != 0) },
}

var fieldReadings = readings{
	"left":   func(w *sim.World) lua.LValue { return lua.LNumber(w.Settings.Field().Min.X) },
	"right":  func(w *sim.World) lua.LValue { return lua.LNumber(w.Settings.Field().Max.X) },
	"bottom": func(w *sim.World) lua.LValue { return lua.LNumber(w.Settings.Field().Min.Y) },
	"top":    func(w *sim.World) lua.LValue { return lua.LNumber(w.Settings.Field().Max.Y) },
}

func (h *Host) defineAPI() {
	for name, fn := range h.globals() {
		h.vm.Define(name, h.vm.Function(name, h.bind(name, fn)))
	}
	h.kindMeta = h.methods("kind", h.kindMethods())
	h.enemyMeta = h.methods("enemy kind", h.enemyKindMethods())
	h.regionMeta = h.methods("region", h.regionMethods())
	h.vm.State().SetMetatable(handle{}, h.methods("handle", h.handleMethods()))
	h.player, h.field = h.defineReadOnly("player", playerReadings), h.defineReadOnly("field", fieldReadings)
}

func (h *Host) bind(name string, fn func(call) int) lua.LGFunction {
	return func(L *lua.LState) int { return fn(call{h, L, name}) }
}

func (h *Host) methods(what string, methods functions) *lua.LTable {
	members := make(map[string]lua.LValue, len(methods))
	for name, fn := range methods {
		members[name] = h.vm.Function(name, h.bind(name, fn))
	}
	return h.metatable(what, h.vm.Members(what, members))
}

func (h *Host) metatable(what string, index lua.LValue) *lua.LTable {
	meta := h.vm.State().CreateTable(0, 3)
	meta.RawSetString("__index", index)
	meta.RawSetString("__metatable", lua.LFalse)
	meta.RawSetString("__newindex", h.vm.Function(what, h.bind(what, func(c call) int {
		c.refuse("its fields cannot be assigned; methods such as set and teleport change things, and a local or a table keeps your own data")
		return 0
	})))
	return meta
}

func (h *Host) defineReadOnly(what string, fields readings) *lua.LUserData {
	index := h.bind(what, func(c call) int { return c.results(fields.read(c, c.L.Get(2))) })
	data := &lua.LUserData{Metatable: h.metatable(what, h.vm.Function(what, index))}
	h.vm.Define(what, data)
	return data
}

func (r readings) read(c call, key lua.LValue) lua.LValue {
	name := c.textValue(key, "a field's name")
	read := r[name]
	if read == nil {
		c.refuse("%s", unknownField(name, slices.Collect(maps.Keys(r))))
	}
	return read(c.h.world)
}

func (h *Host) luaNow(c call) int { return c.numbers(float64(h.world.Tick)) }

func (h *Host) luaAim(c call) int {
	x, y, player := c.finite(c.L.Get(1), "x"), c.finite(c.L.Get(2), "y"), h.world.Player.Position
	return c.numbers(detmath.Atan2Deg(float64(player.Y)-y, float64(player.X)-x))
}

func luaSin(c call) int { return c.numbers(detmath.SinDeg(c.finite(c.L.Get(1), "degrees"))) }
func luaCos(c call) int { return c.numbers(detmath.CosDeg(c.finite(c.L.Get(1), "degrees"))) }

func luaAtan2(c call) int {
	return c.numbers(detmath.Atan2Deg(c.finite(c.L.Get(1), "y"), c.finite(c.L.Get(2), "x")))
}

func (h *Host) luaRandom(c call) int {
	low, high := c.finite(c.L.Get(1), "low"), c.finite(c.L.Get(2), "high")
	return c.numbers(low + float64((high-low)*h.random().Float64()))
}

func (h *Host) luaDifficulty(c call) int {
	return c.results(c.L.Get(1 + h.pickDifficulty(c, c.L.GetTop())))
}

func (h *Host) pickDifficulty(c call, choices int) int {
	if choices != 4 {
		c.refuse("give four values: for easy, normal, hard and lunatic")
	}
	return int(h.config.Difficulty)
}
