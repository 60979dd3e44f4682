package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/sim"
	"stagerun/sim/base"
	"stagerun/sim/rules"
	"stagerun/sim/scene"
)

const standInRadius, standInHealth = 24, 1000

// luaBoss gives the boss of the fight under way. Outside one it makes a stand-in, so that any phase also runs alone.
func (h *Host) luaBoss(c call) int {
	if boss := h.world.Enemies.Find(h.world.Boss.ID); boss != nil {
		return c.results(handle{Ref: boss.Ref()})
	}
	if h.event == h.playerPattern {
		return c.results(lua.LNil)
	}
	if e := h.event; !h.world.Alive(e.standIn) {
		kind := rules.NewEnemyKind(standInRadius, BossLooks(scene.Sigil, new(scene.Colors["violet"]), standInRadius))
		e.standIn = h.spawn(c, kind, base.Pose{Position: scene.Vec{Y: h.world.Settings.Height / 4}}, nil).Ref
	}
	return c.results(handle{Ref: h.event.standIn})
}

// standInOwner is the event whose stand-in boss an enemy is, or nil.
func (h *Host) standInOwner(ref base.Ref) *Event {
	if e := h.members[ref].event; e != nil && e.standIn == ref {
		return e
	}
	return nil
}

// exposed gives a stand-in its health, once a script cares about that. Until then a pattern plays on under fire.
func (h *Host) exposed(id scene.ID) scene.ID {
	if e := h.world.Enemies.Find(id); e != nil && e.Health == 0 && h.standInOwner(e.Ref()) != nil {
		e.Health = standInHealth
	}
	return id
}

var phaseReadings = readings{
	"health": func(w *sim.World) lua.LValue {
		if w.Boss.ID == 0 {
			return lua.LNumber(standInHealth)
		}
		return lua.LNumber(w.Boss.Phase.Health)
	},
	"time_left": func(w *sim.World) lua.LValue {
		if w.Boss.Phase.Ticks == 0 {
			return lua.LNil
		}
		return lua.LNumber(w.Boss.Started + w.Boss.Phase.Ticks - w.Tick)
	},
}

func phaseMethods() functions { return functions{"finish": (*Host).luaFinish} }

// luaFinish ends the phase with this step. Outside a fight it ends the event, which is a phase being tried alone.
func (h *Host) luaFinish(c call) int {
	c.needSelf(h.phase, "phase")
	failed := c.has(2) && !c.flag(c.arg(2), "captured")
	switch boss := &h.world.Boss; {
	case boss.Phase.Name != "":
		h.world.FinishPhase(failed)
	case boss.ID == 0 && h.event != h.playerPattern && !slices.Contains(h.finished, h.event):
		h.finished = append(h.finished, h.event)
	}
	return 0
}
