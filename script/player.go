package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/replay/input"
	"stagerun/sim"
	"stagerun/sim/rules"
	"stagerun/sim/scene"
)

var playerReadings = readings{
	"x":            func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Position.X) },
	"y":            func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Position.Y) },
	"lives":        func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Lives) },
	"bombs":        func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Bombs) },
	"power":        func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Power) },
	"score":        func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Score) },
	"hits":         func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Hits) },
	"grazes":       func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Grazes) },
	"invulnerable": func(w *sim.World) lua.LValue { return lua.LNumber(w.Player.Invulnerable) },
	"left":         keyReading(input.Left), "right": keyReading(input.Right), "up": keyReading(input.Up), "down": keyReading(input.Down),
	"focus": keyReading(input.Focus), "shoot": keyReading(input.Shoot), "bomb": keyReading(input.Bomb),
}

func keyReading(key input.Keys) func(*sim.World) lua.LValue {
	return func(w *sim.World) lua.LValue { return lua.LBool(w.Player.Keys&key != 0) }
}

func playerMethods() functions {
	return functions{
		"push": (*Host).luaPush, "teleport": (*Host).luaTeleportPlayer, "freeze": (*Host).luaFreeze,
		"scale_speed": (*Host).luaScaleSpeed, "give": (*Host).luaGive,
	}
}

func (c call) needSelf(self *lua.LUserData, name string) {
	if c.arg(1) != self {
		c.refuse("call it with a colon, as in %s:%s(...)", name, c.name)
	}
}

func (h *Host) luaPush(c call) int {
	c.needSelf(h.player, "player")
	h.vm.Charge(c.L, h.world.Census().Enemies)
	h.world.PushPlayer(scene.Vec{X: float32(c.measure(c.arg(2), "dx")), Y: float32(c.measure(c.arg(3), "dy"))})
	h.world.Spend(0, h.origin(c.L), nil)
	h.checkWorld(c.L)
	return 0
}

func (h *Host) luaTeleportPlayer(c call) int {
	c.needSelf(h.player, "player")
	h.world.TeleportPlayer(c.point(2))
	return 0
}

func (h *Host) luaFreeze(c call) int {
	c.needSelf(h.player, "player")
	h.world.FreezePlayer(c.ticks(c.arg(2), "ticks"))
	return 0
}

func (h *Host) luaScaleSpeed(c call) int {
	const most = 100
	c.needSelf(h.player, "player")
	h.world.ScaleSpeed(float32(c.within(2, "factor", -most, most)), c.ticks(c.arg(3), "ticks"))
	return 0
}

func giftField(field func(*rules.Gift) *int) func(call, *rules.Gift, lua.LValue, string) {
	return func(c call, gift *rules.Gift, value lua.LValue, name string) {
		*field(gift) = int(c.measure(value, name))
	}
}

var giftFields = fields[*rules.Gift]{
	"lives":        giftField(func(g *rules.Gift) *int { return &g.Lives }),
	"bombs":        giftField(func(g *rules.Gift) *int { return &g.Bombs }),
	"power":        giftField(func(g *rules.Gift) *int { return &g.Power }),
	"invulnerable": ticksField(func(g *rules.Gift) *int { return &g.Invulnerable }),
	"score": func(c call, g *rules.Gift, value lua.LValue, name string) {
		g.Score = int64(c.number(value, name, -1e15, 1e15))
	},
}

func (h *Host) luaGive(c call) int {
	c.needSelf(h.player, "player")
	var gift rules.Gift
	giftFields.readNamed(c, c.table(c.arg(2), "what"), &gift)
	h.world.Give(gift)
	return 0
}

func (h *Host) luaStopTime(c call) int {
	h.world.TimeStopped = c.ticks(c.arg(1), "ticks")
	return 0
}
