package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
)

// A local that a closure has captured stays in the task's thread, where the closure finds it. Its register in a trace
// stands for the variable, which is read and assigned like any upvalue.

// stepCapturing is stepTask, with the values of captured locals in the registers that the instruction reads.
func (t *taskTracer) stepCapturing(a *activation) (condition term, other *activation) {
	if t.captured == 0 {
		return t.stepTask(a)
	}
	pc := a.pc
	in := compile.Instruction(a.fn.Proto.Code[pc])
	leaves := in.Op() == lua.OP_RETURN || in.Op() == lua.OP_TAILCALL
	if leaves || in.Op() == lua.OP_CLOSE {
		t.bill.SearchCaptured(t.captured)
	}
	type use struct {
		register, source int
		variable         *object
		assigns          bool
	}
	var uses []use
	for register, value := range a.registers {
		variable, ok := value.(*object)
		if !ok || variable.kind != capturedValue {
			continue
		}
		reads, assigns := in.Uses(register)
		name := compile.NotesOf(a.fn.Proto).Captured(pc, register)
		if leaves || (in.Op() == lua.OP_CLOSE || in.Op() == lua.OP_CALL) && register >= in.A() || name == "" {
			t.fetch(a)
			t.reject("it leaves the scope of a local that a function made inside it uses")
		}
		if reads || assigns {
			source := t.source(variable, sourceKey{how: upvalueAccess, name: name}, nil)
			if uses = append(uses, use{register, source, variable, assigns}); reads {
				a.registers[register] = t.current(source)
			}
		}
	}
	condition, other = t.stepTask(a)
	for _, u := range uses {
		if u.assigns {
			t.assign(u.source, a.registers[u.register])
		}
		if a.registers[u.register] = u.variable; other != nil {
			other.registers[u.register] = u.variable
		}
	}
	return condition, other
}
