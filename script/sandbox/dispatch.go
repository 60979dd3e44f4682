package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/layout"
)

// dispatch bills each instruction and hands it to gopher-lua, until base returns or the thread pauses. gopher-lua's own
// loop can bill only through a context, which costs as much as a simple instruction does.
func (t *Thread) dispatch(base *layout.Frame) {
	state, vm := t.state, t.vm
	last := state.LastFrame()
	if last == nil || last.Fn.IsG {
		library.interpret(state.Lua(), base)
		return
	}
	state.Frame = last
	for frame, code := last, last.Fn.Proto.Code; ; {
		i := compile.Instruction(code[frame.Pc])
		frame.Pc++
		op, finished := i.Op(), false
		switch {
		case lua.OP_ADD <= op && op <= lua.OP_DIV:
			finished = t.combineNumbers(frame, i)
		case op == lua.OP_MOVE:
			state.Reg.Set(frame.LocalBase+i.A(), state.Reg.Array[frame.LocalBase+i.B()])
			finished = true
		case op == lua.OP_LOADK:
			state.Reg.Set(frame.LocalBase+i.A(), frame.Fn.Proto.Constants[i.Bx()])
			finished = true
		case op == lua.OP_GETGLOBAL:
			finished = t.readGlobal(frame, i)
		case op == lua.OP_GETUPVAL:
			state.Reg.Set(frame.LocalBase+i.A(), VariableOf(frame.Fn, i.B()).Value())
			finished = true
		case op == lua.OP_RETURN:
			vm.budget -= t.upvalueSearch() + (state.Reg.Top-frame.Base+max(frame.NRet, 0))/(2*valuesPerUnit)
		case op == lua.OP_CALL:
			callee := state.Reg.Array[frame.LocalBase+i.A()]
			t.beforeCall(callee)
			plain := plainOf(callee)
			finished = plain != nil && t.callPlain(frame, i, plain)
		case variableCost>>op&1 != 0:
			finished = t.inspect(frame, i)
		}
		// This is charge, which the compiler would not inline.
		if vm.budget--; vm.budget < 0 {
			t.abort(workLimit)
		}
		if finished {
			continue
		}
		if op == lua.OP_CALL {
			callee := frame.LocalBase + i.A()
			fn, _ := state.Reg.Array[callee].(*lua.LFunction)
			if count := t.argumentCount(i, callee); fn != nil && fn.IsG && state.CanCallGo(callee, count, i.C()-1) {
				if yielded := state.CallGo(fn, callee, count, i.C()-1); yielded {
					return
				}
				continue
			}
		}
		if layout.Handlers[op](state.Lua(), uint32(i), base) == 1 {
			return
		}
		if lua.OP_CALL <= op && op <= lua.OP_RETURN {
			frame = state.Frame
			code = frame.Fn.Proto.Code
		}
	}
}
