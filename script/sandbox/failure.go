package sandbox

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

const (
	longestMessage = 2000
	// stackEnds is how many calls a report shows at each end of a deep stack.
	stackEnds = 6
)

type sourceLine struct {
	path string
	line int
}

// failure is a Lua error on its way up the Go stack.
type failure struct {
	// value is what pcall gives.
	value   lua.LValue
	catcher *layout.Frame

	at      sourceLine
	message string
	// detail, if set, replaces the message. Scripts never see it, so its wording is free to improve.
	detail func() string
	// notes is the call stack of another thread, in which the error began.
	notes []string
}

// isScript tells a script's frame from one of the library or the host.
func isScript(frame *layout.Frame) bool { return frame.Fn.Env != nil }

func lineOf(frame *layout.Frame) sourceLine {
	proto := frame.Fn.Proto
	return sourceLine{proto.SourceName, proto.DbgSourcePositions[max(frame.Pc-1, 0)]}
}

// Caller gives the nearest line of a file, or else the line that loaded the running code or started the thread.
func Caller(state *lua.LState) (path string, line int) {
	at := threadOf(state).callerInFile()
	return at.path, at.line
}

func (t *Thread) callerInFile() sourceLine {
	at := t.origin
	for frame := t.state.Frame; frame != nil; frame = frame.Parent {
		if isScript(frame) {
			chunk := chunkOf(frame.Fn)
			if chunk.isFile() {
				return lineOf(frame)
			}
			at = chunk.loadedAt
		}
		t.vm.budget--
	}
	return at
}

func (t *Thread) caller() sourceLine {
	for frame := t.state.Frame; frame != nil; frame = frame.Parent {
		if isScript(frame) {
			return lineOf(frame)
		}
		t.vm.budget--
	}
	return t.origin
}

// Raise fails the calling line. pcall sees only short, which must never change; a report shows detail.
func (vm *VM) Raise(state *lua.LState, short, detail string) {
	t := threadOf(state)
	t.charge(errorCost + len(detail))
	t.raiseHidden(short, func() string { return detail })
}

// Abort fails the calling line in a way that pcall cannot catch.
func (vm *VM) Abort(state *lua.LState, message string) { threadOf(state).abort(message) }

// Fail passes on the error of a Call or Resume that a Go function made. pcall cannot catch it.
func (vm *VM) Fail(state *lua.LState, err error) {
	var inner *diag.Error
	if !errors.As(err, &inner) {
		vm.Abort(state, err.Error())
	}
	panic(&failure{at: sourceLine{inner.Path, inner.Line}, message: inner.Message, notes: inner.Notes})
}

func (t *Thread) abort(message string) {
	panic(&failure{at: t.caller(), message: message})
}

func (t *Thread) raiseHidden(short string, detail func() string) {
	t.throw(&failure{value: lua.LString(short), at: t.caller(), detail: detail})
}

// raise fails a library function with one of Lua 5.1's own messages.
func (t *Thread) raise(message string) {
	var caller *layout.Frame
	if t.state.Frame != nil {
		caller = t.state.Frame.Parent
	}
	t.throw(t.failureAt(caller, message))
}

// failureAt makes a failure whose text starts with the frame's position, if it has one.
func (t *Thread) failureAt(frame *layout.Frame, message string) *failure {
	if frame == nil || !isScript(frame) {
		return &failure{value: lua.LString(message), at: t.caller(), message: message}
	}
	at := lineOf(frame)
	return &failure{value: t.newString(diag.Place(at.path, at.line) + ": " + message), at: at, message: message}
}

func (t *Thread) throw(f *failure) {
	for frame := t.state.Frame; frame != nil && f.catcher == nil; frame = frame.Parent {
		t.vm.budget--
		if frame.Fn == library.pcall {
			f.catcher, t.failure = frame, f
		}
	}
	panic(f)
}

// catch continues a pcall at its second return statement, with the error in its first variable.
func (t *Thread) catch(f *failure) {
	t.vm.budget -= t.state.OpenUpvalues()/4 + t.state.FrameRoom()/128
	t.state.Unwind(f.catcher)
	t.state.Lua().SetTop(0)
	t.push(f.value)
	f.catcher.Pc, t.failure = library.pcallFailed, nil
}

func (t *Thread) report(f *failure) *diag.Error {
	if f.detail != nil {
		f.message = f.detail()
	}
	if len(f.message) > longestMessage {
		f.message = f.message[:longestMessage] + "..."
	}
	notes := append(f.notes, t.callStack()...) //nolint:gocritic // The failure is spent.
	if hidden := len(notes) - 2*stackEnds; hidden > 1 {
		notes = append(append(notes[:stackEnds:stackEnds], "..."), notes[stackEnds+hidden:]...)
	}
	return &diag.Error{Path: f.at.path, Line: f.at.line, Message: f.message, Notes: notes}
}

func (t *Thread) callStack() []string {
	var notes []string
	for frame := t.state.Frame; frame != nil; frame = frame.Parent {
		if isScript(frame) {
			at := lineOf(frame)
			notes = append(notes, fmt.Sprintf("in %s (%s)", compile.NotesOf(frame.Fn.Proto).Name, diag.Place(at.path, at.line)))
		}
	}
	if t.origin.path != "" && t.ownNesting != 0 {
		notes = append(notes, "in a task started at "+diag.Place(t.origin.path, t.origin.line))
	}
	return notes
}
