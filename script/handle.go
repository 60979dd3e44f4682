package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/sim"
)

// What a change to one member of a group counts for in the instruction budget.
const memberCost = 2

// handle is a bullet, a group or an enemy in Lua. It is a value, so two handles to one thing are equal.
type handle struct {
	sim.Ref
	group bool
}

func (h handle) String() string {
	switch {
	case h.group:
		return "group"
	case h.Class == sim.Enemies:
		return "enemy"
	}
	return "bullet"
}

func (handle) Type() lua.LValueType { return lua.LTUserData }

// things is the bullet, group or enemy before the colon.
func (c call) things() handle {
	self := c.L.Get(1)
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
func (c call) pose() (sim.Pose, bool) {
	thing := c.things()
	if thing.group {
		c.refuse("a group has many; ask each of group:members()")
	}
	return c.h.world.Pose(thing.Ref)
}

func (c call) enemy(position int, name string) sim.ID {
	thing, ok := c.L.Get(position).(handle)
	if !ok || thing.Class != sim.Enemies {
		c.mismatch(position, name, "an enemy")
	}
	return thing.First
}

func (h *Host) luaAlive(c call) int {
	if t, ok := c.L.Get(1).(*task); ok {
		return c.results(lua.LBool(t.thread != nil && !t.cancelled && (t.owner.Count == 0 || h.world.Alive(t.owner))))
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

func (h *Host) luaSet(c call) int {
	things := c.things()
	course := sim.Course{HasSpeed: c.has(2), HasAngle: c.has(3), Ease: c.ease(4, sim.Linear)}
	if course.HasSpeed {
		course.Speed = c.measure(c.L.Get(2), "speed")
	}
	if course.HasAngle {
		course.Angle = c.angle(3, "angle")
	}
	h.world.SetCourse(things.Ref, course)
	return 0
}

func (h *Host) luaRotate(c call) int {
	things := c.things()
	h.world.SetCourse(things.Ref, sim.Course{Angle: c.angle(2, "degrees"), HasAngle: true, Rotates: true, Ease: c.ease(3, sim.Linear)})
	return 0
}

func (h *Host) luaTeleport(c call) int {
	h.world.Teleport(c.things().Ref, c.point(2))
	return 0
}

func (h *Host) luaKill(c call) int {
	h.world.Kill(c.things().Ref)
	return 0
}

func (h *Host) luaLook(c call) int {
	things := c.things()
	var change sim.Restyle
	lookFields.readNamed(c, c.table(c.L.Get(2), "look"), &change)
	h.world.Restyle(things.Ref, change)
	return 0
}

func (h *Host) luaAttach(c call) int {
	things, orbit := c.things(), sim.Orbit{Owner: c.enemy(2, "owner")}
	if things.Class == sim.Enemies && orbit.Owner == things.First {
		c.refuse("an enemy cannot be attached to itself")
	}
	if c.has(3) {
		orbit.Radius = c.measure(c.L.Get(3), "radius")
	}
	if c.has(4) {
		orbit.Angle = c.angle(4, "angle")
	}
	if c.has(5) {
		orbit.Turn = c.measure(c.L.Get(5), "turn")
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
				return c.results(t)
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

func (c call) handles(refs []sim.Ref) int {
	const handleBytes = 32
	c.h.vm.Hold(c.L, handleBytes*len(refs))
	list := c.L.CreateTable(len(refs), 0)
	for i, ref := range refs {
		list.RawSetInt(i+1, handle{Ref: ref})
	}
	return c.results(list)
}
