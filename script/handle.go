package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// What a change to one member of a group counts for in the instruction budget.
const memberCost = 2

// handle is a bullet, a group or an enemy in Lua. It is a value, so two handles to one thing are equal.
type handle struct {
	base.Ref
	group bool
}

func (h handle) String() string {
	switch {
	case h.group:
		return "group"
	case h.Class == base.Enemies:
		return "enemy"
	}
	return "bullet"
}

func (handle) Type() lua.LValueType { return lua.LTUserData }

// things is the bullet, group or enemy before the colon.
func (c call) things() handle {
	self := c.arg(1)
	things, ok := self.(handle)
	if _, isTask := self.(*task); isTask {
		c.refuse("a task has only alive and cancel")
	} else if !ok {
		c.missingColon()
	}
	if things.Count > 1 {
		c.h.vm.Charge(c.L, memberCost*int(things.Count))
	}
	return things
}

// pose is that of the one thing before the colon.
func (c call) pose() (base.Pose, bool) {
	thing := c.thing()
	return c.h.world.Of(thing.Class).Pose(thing.First)
}

func (c call) thing() handle {
	thing := c.things()
	if thing.group {
		c.refuse("a group has many; ask each of group:members()")
	}
	return thing
}

func (c call) enemy(position int, name string) scene.ID { return c.enemyValue(c.arg(position), name) }

func (c call) enemyValue(value lua.LValue, name string) scene.ID {
	thing, ok := value.(handle)
	if !ok || thing.Class != base.Enemies {
		c.wrongType(value, name, "an enemy")
	}
	return thing.First
}

func (h *Host) isRunning(t *task) bool {
	return !t.ended() && !t.cancelled && (t.owner.Count == 0 || h.world.Alive(t.owner))
}

func (h *Host) luaAlive(c call) int {
	if t, ok := c.arg(1).(*task); ok {
		return c.results(lua.LBool(h.isRunning(t)))
	}
	return c.results(lua.LBool(h.world.Alive(c.things().Ref)))
}

func (h *Host) luaPosition(c call) int {
	if pose, alive := c.pose(); alive {
		return c.numbers(float64(pose.Position.X), float64(pose.Position.Y))
	}
	return c.results(lua.LNil)
}

func (h *Host) luaMotion(c call) int {
	if pose, alive := c.pose(); alive {
		return c.numbers(pose.Speed, detmath.WrapDeg(pose.Angle))
	}
	return c.results(lua.LNil)
}

func (h *Host) luaVelocity(c call) int {
	thing := c.thing()
	if move, alive := h.world.Of(thing.Class).LastMove(thing.First); alive {
		return c.numbers(float64(move.X), float64(move.Y))
	}
	return c.results(lua.LNil)
}

func (h *Host) luaDetach(c call) int {
	things := c.things()
	h.vm.Charge(c.L, settingCost*int(things.Count))
	h.world.Of(things.Class).Detach(things.Ref)
	return 0
}

func (h *Host) luaSet(c call) int {
	things := c.things()
	course := base.Course{HasSpeed: c.has(2), HasAngle: c.has(3), Ease: c.ease(4, base.Linear)}
	if course.HasSpeed {
		course.Speed = c.measure(c.arg(2), "speed")
	}
	if course.HasAngle {
		course.Angle = c.angle(3, "angle")
	}
	h.world.Of(things.Class).SetCourse(things.Ref, course)
	return 0
}

func (h *Host) luaRotate(c call) int {
	things := c.things()
	h.world.Of(things.Class).SetCourse(things.Ref, base.Course{Angle: c.angle(2, "degrees"), HasAngle: true, Rotates: true, Ease: c.ease(3, base.Linear)})
	return 0
}

func (h *Host) luaTeleport(c call) int {
	things := c.things()
	h.world.Of(things.Class).Teleport(things.Ref, c.point(2))
	return 0
}

func (h *Host) luaKill(c call) int {
	things := c.things()
	h.world.Of(things.Class).Kill(things.Ref)
	return 0
}

func (h *Host) luaAttach(c call) int {
	things, orbit := c.things(), base.Orbit{Owner: c.enemy(2, "owner")}
	if things.Class == base.Enemies && orbit.Owner == things.First {
		c.refuse("an enemy cannot be attached to itself")
	}
	if c.has(3) {
		orbit.Radius = c.measure(c.arg(3), "radius")
	}
	if c.has(4) {
		orbit.Angle = c.angle(4, "angle")
	}
	if c.has(5) {
		orbit.Turn = c.measure(c.arg(5), "turn")
	}
	h.vm.Charge(c.L, taskCost*int(things.Count))
	h.world.Attach(things.Ref, orbit)
	return 0
}

// luaOwnedTask starts a task for each live member, and returns the task of a single thing.
func (h *Host) luaOwnedTask(c call) int {
	things := c.things()
	c.function(2, "fn")
	for i := range things.Count {
		if member := things.Member(i); h.world.Alive(member) {
			if t := h.startTask(c, 2, member, handle{Ref: member}); !things.group {
				return c.taskResult(t)
			}
		}
	}
	return 0
}

func (h *Host) luaMembers(c call) int {
	things := c.things()
	h.refs = h.refs[:0]
	for i := range things.Count {
		if member := things.Member(i); h.world.Alive(member) {
			h.refs = append(h.refs, member)
		}
	}
	return c.handles(h.refs)
}

func (c call) handles(refs []base.Ref) int {
	const handleBytes = 32
	c.h.vm.Hold(c.L, handleBytes*len(refs))
	list := c.L.CreateTable(len(refs), 0)
	for i, ref := range refs {
		list.RawSetInt(i+1, handle{Ref: ref})
	}
	return c.results(list)
}
