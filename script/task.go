package script

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/agenda"
	"stagerun/script/sandbox"
	"stagerun/sim/base"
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
