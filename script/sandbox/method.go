package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// knownMethods remembers the methods of the host's values that were last looked up. Their metatables never change.
type knownMethods [32]struct {
	metatable    *lua.LTable
	name, method lua.LValue
}

// readMethod does the lookup of thing:name(), if the thing is one of the host's values and has that method.
func (t *Thread) readMethod(frame *layout.Frame, i compile.Instruction, thing lua.LValue) bool {
	metatable := t.vm.api.handleMetatable
	if data, ok := thing.(*lua.LUserData); ok {
		metatable, _ = data.Metatable.(*lua.LTable)
	} else if thing.Type() != lua.LTUserData {
		return false
	}
	name := t.operand(frame, i.C())
	text, isName := name.(lua.LString)
	if !isName || metatable == nil {
		return false
	}
	known := &t.vm.methods[frame.Pc%len(t.vm.methods)]
	if known.metatable != metatable || !layout.Same(known.name, name) {
		members, ok := layout.TableOf(metatable).Strings["__index"].(*lua.LTable)
		if !ok {
			return false
		}
		known.metatable, known.name, known.method = metatable, name, layout.TableOf(members).Strings[string(text)]
	}
	if known.method == nil {
		return false
	}
	t.state.Reg.Set(frame.LocalBase+i.A(), known.method)
	t.state.Reg.Set(frame.LocalBase+i.A()+1, thing)
	return true
}
