package script

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/agenda"
	"stagerun/script/sandbox"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
)

const (
	maxTasks = 200_000
	// taskCost and the other costs are what Go work counts for in the instruction budget.
	taskCost = 50
)

var tooManyTasks = fmt.Sprintf("too many tasks: the limit is %d alive at once", maxTasks)

// task is a Lua function that can wait. It is also its own handle in Lua.
type task struct {
	// thread is nil once the task has ended.
	thread *sandbox.Thread
	serial uint64
	// A parked task is at a point, and has its registers in numbers and objects.
	point   *point
	numbers []float64
	objects []lua.LValue
	// owner, if any, ends the task by dying. Its tasks form a list.
	owner base.Ref
	// hasSiblings is true if it has ever had company there.
	hasSiblings  bool
	newer, older *task
	event        *Event
	// index is its place in the event's tasks.
	index int
	// obstacle is why its next resume needs Lua, if that is known.
	obstacle *obstacle
	// awaited, if any, must all be dead before the task goes on.
	awaited   base.Ref
	cancelled bool
	// sleeps is true if its last resume ended in wait.
	sleeps bool
	// reusable is true of a roomyTask of which no script has the handle.
	reusable bool
}

func (*task) String() string       { return "task" }
func (*task) Type() lua.LValueType { return lua.LTUserData }

func (t *task) ended() bool { return t.thread == nil }

// ownerKey is one thing as a number, which a map finds sooner than a struct.
type ownerKey uint64

func keyOf(owner base.Ref) ownerKey { return ownerKey(owner.Class)<<32 | ownerKey(owner.First) }

func bySerial(a, b *task) int { return cmp.Compare(a.serial, b.serial) }

// awaitKey is a signal's name in a scope, a task, or one bullet or enemy.
type awaitKey struct {
	scope base.Scope
	thing lua.LValue
}

func (h *Host) spawnTask(owner base.Ref, fn *lua.LFunction, args ...lua.LValue) *task {
	e := h.event
	h.serial++
	h.live++
	t := h.newTask(owner, fn, args)
	t.serial, t.event, t.index = h.serial, e, len(e.tasks)
	e.tasks = append(e.tasks, t)
	if owner.Count > 0 {
		if t.older = h.owned[keyOf(owner)]; t.older != nil {
			t.older.newer, t.older.hasSiblings, t.hasSiblings = t, true, true
		}
		h.owned[keyOf(owner)] = t
		h.world.Of(owner.Class).Watch(owner)
	}
	h.wake(t)
	return t
}

// wake resumes a task as soon as tasks run: later in this step, or else in the next.
func (h *Host) wake(t *task) {
	switch now := h.world.Tick; {
	case h.acting:
		h.ready = append(h.ready, t)
	case h.sleeping.Taken(now):
		h.sleeping.Add(now+1, t)
	default:
		h.sleeping.Add(now, t)
	}
}

func (h *Host) takeDue() {
	if h.sleeping.Crowded() {
		h.sleeping.Prune((*task).ended)
	}
	h.ready = h.sleeping.Take(h.world.Tick, h.ready)
	due, kept, last, isSorted := h.ready, 0, uint64(0), true
	for _, t := range due {
		if t.ended() {
			h.reuse(t)
			continue
		}
		isSorted = isSorted && t.serial > last
		due[kept], kept, last = t, kept+1, t.serial
	}
	clear(due[kept:])
	if h.ready = due[:kept]; !isSorted {
		slices.SortFunc(h.ready, bySerial)
	}
}

func (h *Host) resumeReady() error {
	for i := 0; i < len(h.ready); {
		if t := h.ready[i]; t.point != nil && t.point.wait.rests() {
			t.obstacle = &t.point.wait.obstacle
		} else if t.point != nil {
			done, needsLua := h.resumeParked(h.ready[i:])
			if i += done; !needsLua {
				continue
			}
		}
		if err := h.resume(h.ready[i]); err != nil {
			return err
		}
		i++
	}
	clear(h.ready)
	h.ready = h.ready[:0]
	return nil
}

func (h *Host) resume(t *task) error {
	if t.thread == nil || t.awaited.Count > 0 && h.awaitMember(t) {
		return nil
	}
	if t.owner.Count > 0 && !h.world.Alive(t.owner) {
		h.endTask(t)
		return nil
	}
	started := h.enter(t.event, t)
	why := t.obstacle
	t.sleeps, t.obstacle = false, nil
	done, err := t.thread.Resume()
	h.task, t.point = nil, nil
	if h.Costs != nil && why != nil && why.reason != "" {
		h.noteUncompiled(*why, time.Since(started))
	}
	if done || t.cancelled {
		h.endTask(t)
	} else if t.sleeps && h.compilesFor(t.owner) {
		h.park(t)
	}
	return h.leave(started, err)
}

func (h *Host) endTask(t *task) {
	if t.thread == nil {
		return
	}
	t.thread.Release()
	clear(t.objects[:cap(t.objects)])
	t.thread, t.point = nil, nil
	h.live--

	e, last := t.event, len(t.event.tasks)-1
	e.tasks[t.index], e.tasks[last].index = e.tasks[last], t.index
	e.tasks[last], e.tasks = nil, e.tasks[:last]
	if t.owner.Count > 0 {
		h.disown(t)
	}
	h.notify(awaitKey{thing: t})
	h.noteIfQuiet(e)
}

func (h *Host) disown(t *task) {
	if t.older != nil {
		t.older.newer = t.newer
	}
	switch {
	case t.newer != nil:
		t.newer.older = t.older
	case t.older != nil:
		h.owned[keyOf(t.owner)] = t.older
	default:
		delete(h.owned, keyOf(t.owner))
	}
	t.newer, t.older = nil, nil
}

func (h *Host) notify(key awaitKey) {
	if len(h.awaiting) == 0 {
		return
	}
	for _, t := range h.awaiting[key] {
		h.wake(t)
	}
	delete(h.awaiting, key)
}

func (h *Host) listen(key awaitKey, t *task) {
	h.awaiting[key] = agenda.AppendLive(h.awaiting[key], t, (*task).ended)
}

// awaitMember has a task wait for the first live member of what it awaits, and is false if there is none.
func (h *Host) awaitMember(t *task) bool {
	for ; t.awaited.Count > 0; t.awaited.First, t.awaited.Count = t.awaited.First+1, t.awaited.Count-1 {
		if first := t.awaited.Member(0); h.world.Alive(first) {
			h.world.Of(first.Class).Watch(first)
			h.listen(awaitKey{thing: handle{Ref: first}}, t)
			return true
		}
	}
	return false
}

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
