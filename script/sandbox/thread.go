package sandbox

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// Thread is a call that can pause.
type Thread struct {
	vm *VM
	// registers is the size of the value stack when it was last billed.
	registers int
	// ownNesting is the nesting of the thread's own loop, the only one that can pause. It is 0 in VM.Call.
	ownNesting int
	// pendingResults is the number of results that the paused call is expected to give.
	pendingResults int
	failure        *failure
	// origin is the line that started the thread.
	origin sourceLine
	// startedBy is the whole stack of that line, if the VM keeps calls.
	startedBy *Calls

	started, paused, busy, released bool
	// index is the thread's place in VM.threads.
	index int32

	// A thread has a state only while it needs one. A copied thread has a saved stack, a fifth of the size, until it is
	// first resumed, and most threads with a stand-in have neither.
	state *layout.Thread
	saved *layout.Stack
	// standIn, if any, knows the stack.
	standIn StandIn
}

func threadOf(state *lua.LState) *Thread { return (*Thread)(state.Context().(*meter)) }

func (vm *VM) thread() *Thread {
	if last := len(vm.idle) - 1; last >= 0 {
		t := vm.idle[last]
		vm.idle, t.released = vm.idle[:last], false
		return t
	}
	if vm.spareThreads > 0 {
		vm.spareThreads--
	} else {
		vm.allowance -= threadBytes
	}
	t := &Thread{vm: vm, index: int32(len(vm.threads)), registers: FirstRoom}
	vm.threads = append(vm.threads, t)
	return t
}

// attach gives the thread an empty state.
func (t *Thread) attach() {
	if vm, last := t.vm, len(t.vm.states)-1; last >= 0 {
		t.state, vm.states = vm.states[last], vm.states[:last]
	} else {
		t.state = new(layout.Thread)
		t.state.Init(&vm.group)
	}
	t.state.Context = (*meter)(t)
}

func (t *Thread) detach() {
	t.state.Reset()
	t.vm.states, t.state = append(t.vm.states, t.state), nil
}

// restore makes a copied thread ready to run.
func (t *Thread) restore() {
	if t.saved != nil {
		t.attach()
		t.state.Restore(t.saved)
		t.saved = nil
	}
}

// stack is for reading only.
func (t *Thread) stack() layout.Stack {
	if t.saved != nil {
		return *t.saved
	}
	stack := layout.FirstStack()
	if t.state != nil {
		stack = t.state.Stack()
	}
	if t.standIn != nil {
		stack.Replace(t.standIn.AppendStack(nil, nil))
	}
	return stack
}

// Start prepares a call, which the first Resume begins.
func (vm *VM) Start(fn lua.LValue, args ...lua.LValue) *Thread {
	t := vm.StartWith(nil, len(args))
	t.attach()
	t.push(fn)
	for _, arg := range args {
		t.push(arg)
	}
	return t
}

// StartWith is Start for a stand-in that has the function and its arguments, which must fit in FirstRoom.
func (vm *VM) StartWith(standIn StandIn, arguments int) *Thread {
	t := vm.thread()
	t.origin, t.startedBy, t.standIn = sourceLine{}, nil, standIn
	if vm.running != nil {
		t.origin = vm.running.callerInFile()
		if vm.keepsCalls {
			t.startedBy = vm.running.startingCalls()
		}
	}
	vm.budget -= callCost + arguments
	vm.allowance -= arguments * slotBytes
	return t
}

// Resume runs the thread until it pauses or ends. An error is a *diag.Error, and ends the thread.
func (t *Thread) Resume() (done bool, err error) {
	t.restore()
	if t.standIn != nil {
		t.catchUp()
	}
	t.ownNesting = t.vm.nesting + 1
	err = t.run()
	done = !t.paused || t.released
	if t.released {
		t.recycle()
	}
	return done, err
}

// Release ends the thread, wherever it is, and hands it back for reuse. A running thread goes on until it pauses.
func (t *Thread) Release() {
	if !t.released {
		if t.released = true; !t.busy {
			t.recycle()
		}
	}
}

func (t *Thread) recycle() {
	if t.restore(); t.state != nil {
		t.detach()
	}
	t.standIn = nil
	t.started, t.paused, t.failure, t.registers = false, false, nil, FirstRoom
	t.vm.idle = append(t.vm.idle, t)
}

// Call runs a function to its end, and gives its first result. An error is a *diag.Error.
func (vm *VM) Call(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	t := vm.Start(fn, args...)
	defer t.Release()
	t.ownNesting = 0
	if err := t.run(); err != nil {
		return lua.LNil, err
	}
	return t.arg(1), nil
}

func (t *Thread) run() (err error) {
	vm := t.vm
	outer, nesting := vm.running, vm.nesting
	vm.running, t.busy, t.paused = t, true, false
	defer func() {
		vm.running, vm.nesting, t.busy = outer, nesting, false
		if cause := recover(); cause != nil {
			vm.endDiversion()
			failed, ok := cause.(*failure)
			if !ok {
				failed = &failure{at: t.caller(), message: fmt.Sprint("internal error: ", cause)}
			}
			err = t.report(failed)
		}
	}()
	if t.started {
		loop(t.state.Lua(), nil)
	} else {
		t.started = true
		t.checkCallable(t.arg(1))
		t.state.Lua().Call(t.state.Reg.Top-1, lua.MultRet)
	}
	if t.paused {
		t.dropLeftovers()
		for range t.pendingResults {
			t.push(lua.LNil)
		}
	}
	return nil
}

// Yield pauses the thread. A Go function returns what Yield returns, and gives Lua no results.
func (vm *VM) Yield(state *lua.LState) int {
	t := threadOf(state)
	if vm.nesting != t.ownNesting {
		name := vm.NameOf(t.state.Frame.Fn)
		t.raiseHidden("cannot wait here", func() string { return "cannot " + name + " " + t.whyCannotPause() })
	}
	t.paused, t.pendingResults, t.state.Parent = true, t.state.Frame.NRet, vm.api.root.Lua()
	return state.Yield()
}

// whyCannotPause says what keeps the thread from pausing.
func (t *Thread) whyCannotPause() string {
	for frame := t.state.Frame.Parent; frame != nil; frame = frame.Parent {
		switch {
		case t.vm.NameOf(frame.Fn) == "require":
			return "while a file is loading; do it in a function that the file returns"
		case frame.Fn.IsG && isOperator(t.vm.NameOf(frame.Fn)):
			return "in a metamethod"
		case frame.Fn.IsG:
			return "in a function that " + t.vm.NameOf(frame.Fn) + " calls"
		}
		switch current(frame).Op() {
		case lua.OP_CALL, lua.OP_TAILCALL:
		case lua.OP_TFORLOOP:
			return "in the iterator of a for loop"
		default:
			return "in a metamethod"
		}
	}
	return "outside a task, as in a callback or at the top of a file; start one with task(fn)"
}

// current is the instruction that a Lua frame is running.
func current(frame *layout.Frame) compile.Instruction {
	return compile.Instruction(frame.Fn.Proto.Code[frame.Pc-1])
}

// loop stands in for gopher-lua's interpreter loop, which runs until base returns. Each call from Go, and so each
// metamethod and iterator, gets a loop of its own; a call from Lua does not.
func loop(state *lua.LState, base *layout.Frame) {
	t := threadOf(state)
	if t.vm.nesting++; t.vm.nesting > maxNesting {
		t.abort(nestingLimit)
	}
	t.charge(callCost)
	t.checkStack()
	if base != nil && base.Fn.IsG {
		library.interpret(state, base)
	} else {
		for !t.attempt(base) {
			t.charge(errorCost)
		}
	}
	t.vm.nesting--
}

// attempt runs the interpreter, and gives false if a pcall at or above base caught an error and is ready to go on.
func (t *Thread) attempt(base *layout.Frame) bool {
	nesting := t.vm.nesting
	defer func() {
		if f := t.failure; f != nil && (base == nil || f.catcher.Index >= base.Index) {
			_ = recover()
			t.vm.nesting = nesting
			t.catch(f)
		}
	}()
	t.dispatch(base)
	return true
}

// call runs a function from a library function, and gives its first result.
func (t *Thread) call(fn lua.LValue, args ...lua.LValue) lua.LValue {
	t.checkCallable(fn)
	t.push(fn)
	for _, arg := range args {
		t.push(arg)
	}
	state := t.state.Lua()
	state.Call(len(args), 1)
	result := state.Get(-1)
	state.Pop(1)
	return result
}

func (t *Thread) checkCallable(fn lua.LValue) {
	if _, ok := fn.(*lua.LFunction); !ok && t.metamethod(fn, "__call").Type() != lua.LTFunction {
		t.raise("attempt to call a " + TypeName(fn) + " value")
	}
}
