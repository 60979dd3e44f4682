package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
)

// startTask is task(fn, ...), with the function at argument first.
func (h *Host) startTask(c call, first int, owner base.Ref, leading ...lua.LValue) *task {
	fn := c.function(first, "fn")
	if h.live >= maxTasks {
		h.vm.Abort(c.L, tooManyTasks)
	}
	h.vm.Charge(c.L, taskCost+c.L.GetTop())
	var few [6]lua.LValue
	args := append(few[:0], leading...)
	for i := first + 1; i <= c.L.GetTop(); i++ {
		args = append(args, c.L.Get(i))
	}
	return h.spawnTask(owner, fn, args...)
}

func (c call) taskResult(t *task) int {
	if sandbox.DropsResults(c.L) {
		return c.results(lua.LNil)
	}
	t.reusable = false
	return c.results(t)
}

func (h *Host) luaTask(c call) int {
	var owner base.Ref
	if h.task != nil {
		owner = h.task.owner
	}
	return c.taskResult(h.startTask(c, 1, owner))
}

// waiter is the running task. Only a task can wait.
func (h *Host) waiter(c call) *task {
	if h.task == nil {
		c.refuse("only a task can wait, not a callback or the top of a file: start one with task(function() ... end)")
	}
	return h.task
}

func (h *Host) luaWait(c call) int {
	ticks := 1
	if c.has(1) {
		ticks = int(math.Ceil(c.within(1, "ticks", 0, base.MaxTicks)))
	}
	if ticks == 0 {
		return 0
	}
	t := h.waiter(c)
	// Yield raises an error where it cannot suspend, and then the task must not be due.
	results := h.vm.Yield(c.L)
	h.sleeping.Add(h.world.Tick+ticks, t)
	t.sleeps = true
	return results
}

func (h *Host) luaAwait(c call) int {
	t, key := h.waiter(c), awaitKey{thing: c.L.Get(1)}
	switch thing := key.thing.(type) {
	case lua.LString:
		key.scope = h.event.scope
		h.vm.Charge(c.L, len(thing)/bytesPerInstruction)
	case *task:
		if thing.thread == nil {
			return 0
		}
	case handle:
		if h.vm.Charge(c.L, int(thing.Count)); !h.world.Alive(thing.Ref) {
			return 0
		}
		results := h.vm.Yield(c.L)
		t.awaited = thing.Ref
		h.awaitMember(t)
		return results
	default:
		c.mismatch(1, "what", "a signal's name, a task, a bullet, a group or an enemy")
	}
	results := h.vm.Yield(c.L)
	h.listen(key, t)
	return results
}

func (c call) signalName() string {
	name := c.text(1, "name")
	if name == bullets.EdgeSignal {
		c.refuse("%q is the signal that a bullet gets at the edge of the field: choose another name", name)
	}
	return name
}

// luaBroadcast is a signal in every event, from the oldest on.
func (h *Host) luaBroadcast(c call) int {
	name := c.signalName()
	h.vm.Charge(c.L, 4*(h.world.Bullets.Broadcast(name)+h.world.Shots.Broadcast(name)+len(h.awaiting)))
	var scopes []base.Scope
	for key := range h.awaiting {
		if key.thing == lua.LString(name) {
			scopes = append(scopes, key.scope)
		}
	}
	for _, scope := range slices.Sorted(slices.Values(scopes)) {
		h.notify(awaitKey{scope, lua.LString(name)})
	}
	return 0
}

func (h *Host) luaSignal(c call) int {
	name := c.signalName()
	h.world.Bullets.Signal(h.event.scope, name)
	h.world.Shots.Signal(h.event.scope, name)
	h.notify(awaitKey{h.event.scope, lua.LString(name)})
	return 0
}

func (h *Host) luaCancel(c call) int {
	t, ok := c.L.Get(1).(*task)
	if !ok {
		c.refuse("only a task can be cancelled; a bullet or an enemy has kill")
	}
	// The running task cannot be unwound under its own feet, so it ends at its next wait.
	if t.cancelled = true; t != h.task {
		h.endTask(t)
	}
	return 0
}
