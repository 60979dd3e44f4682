package sandbox

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
)

// mostCalls is how many calls of one thread a stack keeps, and how many of the threads that started it.
const mostCalls = 24

// Call is one line of a call stack.
type Call struct {
	Function, Path string
	Line           int
	// StartedTask is true if the call before it is the outermost of a task that this line started.
	StartedTask bool
}

// Calls is a call stack, innermost first, packed so that it can be a key. Each call is four fields that end in a zero byte.
type Calls string

// KeepCalls makes each thread that starts from now on remember the calls that started it. Scripts cannot tell.
func (vm *VM) KeepCalls() { vm.keepsCalls = true }

// KeepsCalls reports whether KeepCalls was called.
func (vm *VM) KeepsCalls() bool { return vm.keepsCalls }

// CallsOf gives the calls under way, and those that started their thread. It bills nothing.
func CallsOf(state *lua.LState) Calls { return threadOf(state).calls("") }

func (t *Thread) calls(firstMark string) Calls {
	packed := make([]byte, 0, 256)
	for frame, depth := t.state.Frame, 0; frame != nil && depth < mostCalls; frame, depth = frame.Parent, depth+1 {
		if isScript(frame) && chunkOf(frame.Fn).isFile() {
			at := lineOf(frame)
			for _, field := range [...]string{firstMark, compile.NotesOf(frame.Fn.Proto).Name, at.path} {
				packed = append(append(packed, field...), 0)
			}
			packed, firstMark = append(strconv.AppendInt(packed, int64(at.line), 10), 0), ""
		}
	}
	if t.startedBy != nil {
		packed = append(packed, *t.startedBy...)
	}
	return Calls(packed)
}

// startingCalls is cut short, as a task that starts the next one would make it grow without end.
func (t *Thread) startingCalls() *Calls {
	calls, fields := t.calls("task"), 0
	for i := range len(calls) {
		if calls[i] != 0 {
			continue
		}
		if fields++; fields == 4*mostCalls {
			return new(calls[:i+1])
		}
	}
	return &calls
}

// List unpacks the calls.
func (c Calls) List() (list []Call) {
	for fields := strings.Split(string(c), "\x00"); len(fields) > 4; fields = fields[4:] {
		line, _ := strconv.Atoi(fields[3]) // It was packed from a number.
		list = append(list, Call{Function: fields[1], Path: fields[2], Line: line, StartedTask: fields[0] != ""})
	}
	return list
}
