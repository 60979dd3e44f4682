package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/sim/base"
)

const tooManyShapes = "the tasks that wait here hold too many different strings or kinds of values"

func (h *Host) compilesFor(owner base.Ref) bool {
	return owner.Count > 0 && owner.Class != base.Enemies && !h.interpretsAll
}

func (h *Host) waitAt(proto *lua.FunctionProto, pc int) *waitSite {
	if h.compiler == nil {
		h.compiler = &taskCompiler{assigned: map[string]bool{}}
	}
	return h.compiler.waitAt(waitKey{proto, pc})
}

// roomyTask has room for the registers of most tasks in the same allocation. All that a compiled resume reads is in its
// first three cache lines.
type roomyTask struct {
	objects [2]lua.LValue
	numbers [8]float64
	task
}

func (c *taskCompiler) emptyTask() (t *task) {
	if last := len(c.spare) - 1; last >= 0 {
		t, c.spare = c.spare[last], c.spare[:last]
		*t = task{numbers: t.numbers, objects: t.objects}
		return t
	}
	roomy := &roomyTask{}
	roomy.task.numbers, roomy.task.objects = roomy.numbers[:0], roomy.objects[:0]
	return &roomy.task
}

// reuse is for a task that has ended, and has just left the one list in which it was waiting.
func (h *Host) reuse(t *task) {
	if t.reusable {
		h.compiler.spare = append(h.compiler.spare, t)
	}
}

// newTask parks the task of a bullet before it begins, so that it may never need a Lua stack.
func (h *Host) newTask(owner base.Ref, fn *lua.LFunction, args []lua.LValue) *task {
	if !h.compilesFor(owner) || fn.IsG || fn.Env == nil || fn.Proto.IsVarArg != 0 || max(int(fn.Proto.NumUsedRegisters), len(args)) >= sandbox.FirstRoom {
		return &task{thread: h.vm.Start(fn, args...), owner: owner}
	}
	wait := h.waitAt(fn.Proto, 0)
	if wait.rests() {
		return &task{thread: h.vm.Start(fn, args...), owner: owner, obstacle: &wait.obstacle}
	}
	t := h.compiler.emptyTask()
	t.owner, t.reusable = owner, true
	var values [sandbox.FirstRoom]lua.LValue
	if h.parkAt(t, wait, append(append(values[:0], fn), args...), nil, sandbox.FirstRoom) {
		t.thread = h.vm.StartWith(t, len(args))
	} else {
		t.thread = h.vm.Start(fn, args...)
	}
	return t
}

// park is for a task of a bullet that has just called wait.
func (h *Host) park(t *task) {
	proto, pc := t.thread.PausedAt()
	if proto == nil {
		return
	}
	wait := h.waitAt(proto, pc)
	if wait.rests() {
		t.obstacle = &wait.obstacle
		return
	}
	values, frames, room, reason := t.thread.PlainStack()
	if reason != "" {
		wait.refuse(t, reason)
		return
	}
	var copied [sandbox.FirstRoom]lua.LValue
	own := append(copied[:0], values...)
	for register, variable := range t.thread.Captured() {
		own[register] = &lua.LFunction{Proto: capturing, Upvalues: []*lua.Upvalue{variable}}
	}
	if h.parkAt(t, wait, own, frames, room) {
		t.thread.SetStandIn(t)
	}
}

func (w *waitSite) refuse(t *task, reason string) {
	t.obstacle = &w.obstacle
	w.lose(w.because(reason))
}

// parkAt is false if the wait has too many points.
func (h *Host) parkAt(t *task, wait *waitSite, values []lua.LValue, frames []sandbox.Frame, room int) bool {
	shape := &h.compiler.shape
	shape.class, shape.room, shape.frames, shape.registers = t.owner.Class, room, append(shape.frames[:0], frames...), shape.registers[:0]
	for i := range shape.frames {
		shape.frames[i].Fn, shape.frames[i].Parent = nil, nil
	}
	t.numbers, t.objects = t.numbers[:0], t.objects[:0]
	for _, value := range values {
		register := h.typeOf(value, t.owner)
		if shape.registers = append(shape.registers, register); register.kind.isNumeric() {
			t.numbers = append(t.numbers, numberOf(value))
		} else if register.kind.isObject() {
			t.objects = append(t.objects, value)
		}
	}
	if t.point = wait.pointFor(shape); t.point == nil {
		wait.refuse(t, tooManyShapes)
	}
	return t.point != nil
}

// AppendStack implements sandbox.StandIn.
func (t *task) AppendStack(values []lua.LValue, frames []sandbox.Frame) ([]lua.LValue, []sandbox.Frame) {
	values, numbers, objects := slices.Grow(values, len(t.point.registers)), t.numbers, t.objects
	for _, register := range t.point.registers {
		value := register.constant
		switch kind := register.kind; {
		case kind == numberValue:
			value, numbers = lua.LNumber(numbers[0]), numbers[1:]
		case kind == flagValue:
			value, numbers = lua.LBool(numbers[0] != 0), numbers[1:]
		case kind == ownBullet:
			value = handle{Ref: t.owner}
		case kind == capturedValue:
			value, objects = sandbox.VariableOf(objects[0].(*lua.LFunction), 0).Value(), objects[1:]
		case kind.isObject():
			value, objects = objects[0], objects[1:]
		}
		values = append(values, value)
	}
	for _, frame := range t.point.frames {
		frame.Fn = values[frame.Base].(*lua.LFunction)
		frames = append(frames, frame)
	}
	return values, frames
}
