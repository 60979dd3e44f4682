package script

import (
	"maps"
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/script/sandbox"
	"stagerun/sim"
)

// function is an API function. It is given its host at each call, so that all hosts and their copies share it.
type function func(*Host, call) int

// functions is some API functions by name. A test holds Annotations and the manual to them.
type functions map[string]function

func globalFunctions() functions {
	return functions{
		"wait": (*Host).luaWait, "await": (*Host).luaAwait, "task": (*Host).luaTask, "signal": (*Host).luaSignal,
		"now": (*Host).luaNow, "bullet": (*Host).luaBullet, "laser": (*Host).luaLaser, "emitter": (*Host).luaEmitter,
		"enemy": (*Host).luaEnemy, "boss": (*Host).luaBoss, "circle": (*Host).luaCircle, "rect": (*Host).luaRect,
		"ray": (*Host).luaRay, "on_hit": register(onHit), "on_graze": register(onGraze), "on_shoot": register(onShoot),
		"aim": (*Host).luaAim, "sin": luaSin, "cos": luaCos, "atan2": luaAtan2,
		"random": (*Host).luaRandom, "difficulty": (*Host).luaDifficulty, "elapsed": (*Host).luaElapsed,
		"broadcast": (*Host).luaBroadcast, "drop": (*Host).luaDrop, "stop_time": (*Host).luaStopTime, "on_bomb": register(onBomb),
		"sound": (*Host).luaSound,
		"say":   (*Host).luaSay, "shake": (*Host).luaShake, "show": (*Host).luaShow,
	}
}

func kindMethods() functions {
	return functions{
		"fire": (*Host).luaFire, "ring": (*Host).luaRing, "fan": (*Host).luaFan, "volley": (*Host).luaVolley,
		"derive": (*Host).luaDerive, "between": (*Host).luaBetween,
	}
}

func enemyKindMethods() functions {
	return functions{
		"spawn": (*Host).luaSpawn, "derive": (*Host).luaDeriveEnemy,
	}
}

func regionMethods() functions {
	return functions{
		"bullets": (*Host).luaBullets, "clear": (*Host).luaClear,
	}
}

func handleMethods() functions {
	return functions{
		"alive": (*Host).luaAlive, "position": (*Host).luaPosition, "motion": (*Host).luaMotion, "members": (*Host).luaMembers,
		"set": (*Host).luaSet, "rotate": (*Host).luaRotate, "teleport": (*Host).luaTeleport, "look": (*Host).luaLook,
		"attach": (*Host).luaAttach, "kill": (*Host).luaKill, "task": (*Host).luaOwnedTask, "move": (*Host).luaMove,
		"health": (*Host).luaHealth, "cancel": (*Host).luaCancel,
		"change": (*Host).luaChange, "velocity": (*Host).luaVelocity, "detach": (*Host).luaDetach, "hurt": (*Host).luaHurt,
	}
}

// readings is the fields of a read-only global.
type readings map[string]func(*sim.World) lua.LValue

var fieldReadings = readings{
	"left":   func(w *sim.World) lua.LValue { return lua.LNumber(w.Settings.Field().Min.X) },
	"right":  func(w *sim.World) lua.LValue { return lua.LNumber(w.Settings.Field().Max.X) },
	"bottom": func(w *sim.World) lua.LValue { return lua.LNumber(w.Settings.Field().Min.Y) },
	"top":    func(w *sim.World) lua.LValue { return lua.LNumber(w.Settings.Field().Max.Y) },
}

// luaAPI is the engine's globals and metatables. It never changes, and all hosts share it.
type luaAPI struct {
	api                             *sandbox.API
	kindMeta, enemyMeta, regionMeta *lua.LTable
	player, field, phase, shared    *lua.LUserData
}

// laterGlobals are the names added since version 1, which its scripts may use for themselves.
var laterGlobals = []string{"sound", "elapsed", "broadcast", "drop", "stop_time", "on_bomb", "phase", "shared", "say", "shake", "show"}

var sharedAPI = sync.OnceValue(func() *luaAPI {
	a := &luaAPI{api: sandbox.NewAPI()}
	for name, fn := range globalFunctions() {
		a.define(name, a.bind(name, fn))
	}
	a.kindMeta = a.methods("kind", kindMethods())
	a.enemyMeta = a.methods("enemy kind", enemyKindMethods())
	a.regionMeta = a.methods("region", regionMethods())
	a.api.SetHandleMetatable(a.methods("handle", handleMethods()))
	a.player, a.field = a.defineReadOnly("player", playerReadings, playerMethods()), a.defineReadOnly("field", fieldReadings, nil)
	a.phase = a.defineReadOnly("phase", phaseReadings, phaseMethods())
	meta := a.metatable("shared", a.bind("shared", (*Host).luaReadShared))
	meta.RawSetString("__newindex", a.bind("shared", (*Host).luaWriteShared))
	a.shared = &lua.LUserData{Metatable: meta}
	a.define("shared", a.shared)
	return a
})

func (a *luaAPI) define(name string, value lua.LValue) {
	if slices.Contains(laterGlobals, name) {
		a.api.Offer(name, value)
	} else {
		a.api.Define(name, value)
	}
}

func (a *luaAPI) bind(name string, fn function) *lua.LFunction {
	return a.api.Function(name, func(L *lua.LState) int {
		h := sandbox.HostOf[*Host](L)
		return fn(h, call{h, L, name})
	})
}

func (a *luaAPI) methods(what string, methods functions) *lua.LTable {
	members := make(map[string]lua.LValue, len(methods))
	for name, fn := range methods {
		members[name] = a.bind(name, fn)
	}
	return a.metatable(what, a.api.Members(what, members))
}

func (a *luaAPI) metatable(what string, index lua.LValue) *lua.LTable {
	meta := &lua.LTable{Metatable: lua.LNil}
	meta.RawSetString("__index", index)
	meta.RawSetString("__metatable", lua.LFalse)
	meta.RawSetString("__newindex", a.bind(what, func(_ *Host, c call) int {
		c.refuse("its fields cannot be assigned; methods such as change, set and teleport change things, and a local or a table keeps your own data")
		return 0
	}))
	return meta
}

func (a *luaAPI) defineReadOnly(what string, values readings, methods functions) *lua.LUserData {
	fields := maps.Clone(values)
	for name, fn := range methods {
		method := a.bind(name, fn)
		fields[name] = func(*sim.World) lua.LValue { return method }
	}
	index := a.bind(what, func(_ *Host, c call) int { return c.results(fields.read(c, c.arg(2))) })
	data := &lua.LUserData{Metatable: a.metatable(what, index)}
	a.define(what, data)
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

func (h *Host) luaNow(c call) int { return c.numbers(float64(h.config.Clock + h.world.Tick)) }

func (h *Host) luaElapsed(c call) int { return c.numbers(float64(h.world.Tick - h.event.started)) }

func (h *Host) luaAim(c call) int {
	x, y, player := c.finite(c.arg(1), "x"), c.finite(c.arg(2), "y"), h.world.Player.Position
	return c.numbers(detmath.Atan2Deg(float64(player.Y)-y, float64(player.X)-x))
}

func luaSin(_ *Host, c call) int { return c.numbers(detmath.SinDeg(c.finite(c.arg(1), "degrees"))) }
func luaCos(_ *Host, c call) int { return c.numbers(detmath.CosDeg(c.finite(c.arg(1), "degrees"))) }

func luaAtan2(_ *Host, c call) int {
	return c.numbers(detmath.Atan2Deg(c.finite(c.arg(1), "y"), c.finite(c.arg(2), "x")))
}

func (h *Host) luaRandom(c call) int {
	low, high := c.finite(c.arg(1), "low"), c.finite(c.arg(2), "high")
	return c.numbers(low + float64((high-low)*h.random().Float64()))
}

func (h *Host) luaDifficulty(c call) int {
	return c.results(c.arg(1 + h.pickDifficulty(c, c.L.GetTop())))
}

func (h *Host) pickDifficulty(c call, choices int) int {
	if choices != 4 {
		c.refuse("give four values: for easy, normal, hard and lunatic")
	}
	return h.config.Difficulty
}
