package script

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox"
	"stagerun/script/sandbox/compile"
	"stagerun/sim"
	"stagerun/sim/formula"
)

// object is a table, a function or a handle in a trace. It may be another one for each task.
type object struct {
	valueType
	source int
	sample lua.LValue
}

func (o *object) String() string       { return o.sample.String() }
func (o *object) Type() lua.LValueType { return o.sample.Type() }

// method is a method of a handle or a kind.
type method string

func (m method) String() string     { return string(m) }
func (method) Type() lua.LValueType { return lua.LTFunction }

// metamethodRegisters is what a call of __index takes above the registers in use: itself, its arguments and its result.
const metamethodRegisters = 4

// access traces an instruction that reads or assigns something outside the registers.
func (t *taskTracer) access(a *activation, in compile.Instruction) {
	switch in.Op() {
	case lua.OP_GETUPVAL:
		a.set(in.A(), t.current(t.upvalue(a, in.B())))
	case lua.OP_SETUPVAL:
		t.assign(t.upvalue(a, in.B()), a.registers[in.A()])
	case lua.OP_GETGLOBAL:
		name := a.fn.Proto.Constants[in.Bx()].String()
		env := t.values[t.source(a.self, sourceKey{how: envAccess}, nil)].(*object)
		a.set(in.A(), t.current(t.source(env, sourceKey{how: globalAccess, name: name}, nil)))
	case lua.OP_NEWTABLE:
		if in.B() > 0 {
			t.reject("it makes a list")
		}
		t.bill.NewTable()
		a.set(in.A(), &literal{})
	case lua.OP_GETTABLE:
		t.bill.Index()
		a.set(in.A(), t.element(t.list(a.registers[in.B()]), a.operand(in.C())))
	case lua.OP_LEN:
		a.set(in.A(), t.length(t.list(a.operand(in.B()))))
	case lua.OP_SETTABLE:
		t.reject("it assigns to a table with [ ]")
	case lua.OP_SETTABLEKS:
		if table, ok := a.registers[in.A()].(*literal); ok {
			a.registers[in.A()] = t.fillLiteral(a, table, a.operand(in.B()), a.operand(in.C()))
		} else {
			t.assignField(a.registers[in.A()], t.fieldName(a.operand(in.B())), a.operand(in.C()))
		}
	default:
		from := a.registers[in.B()]
		if a.set(in.A(), t.field(a, from, t.fieldName(a.operand(in.C())))); in.Op() == lua.OP_SELF {
			a.set(in.A()+1, from)
		}
	}
}

func (t *taskTracer) fieldName(key lua.LValue) string {
	if key.Type() != lua.LTString {
		t.reject("it indexes a table with [ ]")
	}
	return key.String()
}

func (t *taskTracer) upvalue(a *activation, index int) int {
	return t.source(a.self, sourceKey{how: upvalueAccess, name: a.fn.Proto.DbgUpvalues[index], index: index}, nil)
}

func (t *taskTracer) field(a *activation, from lua.LValue, name string) lua.LValue {
	o, isObject := from.(*object)
	if isObject && o.kind == tableValue {
		return t.current(t.source(o, sourceKey{how: fieldAccess, name: name}, nil))
	}
	if from.Type() == lua.LTNumber {
		t.reject("it uses %.40s of a number, or of an item of a list whose index varies", name)
	}
	t.bill.Work++
	if _, isMethod := handleMethods()[name]; isMethod && (from == theBullet{} || isObject && o.kind == enemyValue) {
		return method(name)
	}
	if _, isMethod := kindMethods()[name]; isMethod && isObject && o.kind == kindValue {
		return method(name)
	}
	var read func(*sim.World) lua.LValue
	switch h := t.h; from {
	case h.player:
		read = playerReadings[name]
	case h.field:
		read = fieldReadings[name]
	case h.shared:
		read = func(w *sim.World) lua.LValue {
			if slot := w.FindShared(name); slot >= 0 {
				return sharedValue(&w.Shared[slot])
			}
			return nil
		}
	}
	if read == nil {
		t.reject("it uses %.40s", name)
	}
	t.needRegisters(a, a.used+metamethodRegisters)
	t.bill.Enter()
	t.bill.Work += len(name) / bytesPerInstruction
	h := t.h
	key := sourceKey{how: worldAccess, name: name, index: slices.Index([]lua.LValue{h.player, h.field, h.shared}, from)}
	return t.current(t.source(nil, key, func(lua.LValue) (value lua.LValue, bill sandbox.Bill) {
		if from == h.shared {
			bill.Work = h.sharedSearchCost()
		}
		return read(h.world), bill
	}))
}

func (t *taskTracer) assignField(to lua.LValue, name string, value lua.LValue) {
	if to == t.h.shared {
		t.reject("it assigns to shared.%.40s", name)
	}
	table, ok := to.(*object)
	if !ok || table.kind != tableValue {
		t.reject("it assigns to a field of %s", describe(to))
	}
	t.assign(t.source(table, sourceKey{how: ownFieldAccess, name: name}, nil), value)
}

// source gives the index of something that is read from an object, or from the world if that is nil, and bills it.
func (t *taskTracer) source(from *object, key sourceKey, ask func(lua.LValue) (lua.LValue, sandbox.Bill)) int {
	index := t.unbilledSource(from, key, ask)
	t.bill.Add(t.program.sources[index].bill)
	return index
}

func (t *taskTracer) unbilledSource(from *object, key sourceKey, ask func(lua.LValue) (lua.LValue, sandbox.Bill)) int {
	var sample lua.LValue
	s := source{sourceKey: key, ask: ask}
	if s.from = noSource; from != nil {
		s.from, sample = from.source, from.sample
	}
	index := slices.IndexFunc(t.program.sources, func(known source) bool { return known.sourceKey == s.sourceKey })
	if index < 0 {
		index = len(t.program.sources)
		sample, s.bill = s.read(sample)
		t.addSource(s, sample)
	}
	if t.program.sources[index].kind == unreadable {
		if s.name == "" {
			t.reject("it uses a table that has gaps, a metatable or keys of several sorts")
		}
		if s.how == globalAccess {
			t.reject("%.40s has no value, or is a built-in that the event has not used yet", s.name)
		}
		t.reject("%.40s has no value, or a metamethod gives it", s.name)
	}
	return index
}

func (t *taskTracer) addSource(s source, sample lua.LValue) (value lua.LValue) {
	index := len(t.program.sources)
	s.valueType, s.obstacle = t.h.typeOf(sample, t.sample.owner), obstacle{t.path, t.line, cmp.Or(s.name, "what a table holds") + " is not the same kind of thing for every task"}
	switch value = s.constant; {
	case s.kind.isNumeric():
		value = t.numeric(s.kind, t.input(taskInput{kind: sourceInput, index: index}))
	case s.kind.isObject():
		value = &object{s.valueType, index, sample}
	case s.kind == ownBullet:
		value = theBullet{}
	}
	t.program.sources, t.values = append(t.program.sources, s), append(t.values, value)
	return value
}

// current is the value of a source after the assignments on this way.
func (t *taskTracer) current(index int) lua.LValue {
	read := &t.program.sources[index]
	for _, stored := range slices.Backward(t.stores) {
		switch written := &t.program.sources[stored.to]; {
		case written.name != read.name || !read.kind.isNumeric():
		case stored.to == index || written.from == read.from && written.how == ownFieldAccess && read.how == fieldAccess:
			return t.numeric(read.kind, term(stored.term))
		case written.how == upvalueAccess && read.how == upvalueAccess || written.how == ownFieldAccess && read.how == fieldAccess:
			t.reject("it assigns to %.40s, and then reads what may be the same by another route", read.name)
		}
	}
	return t.values[index]
}

// assign keeps to the type that is there, so that no program's assumptions change while tasks run together.
func (t *taskTracer) assign(index int, value lua.LValue) {
	to := &t.program.sources[index]
	if !to.kind.isNumeric() || t.typeInTrace(value).kind != to.kind {
		t.reject("it assigns to %.40s, other than a number for a number or a boolean for a boolean", to.name)
	}
	t.h.compiler.assigned[to.name] = true
	t.stores = append(t.stores, store{index, t.asNumber(value)})
}

// within has Lua take over where a number is out of a range, as it is then an error or a special case.
func (t *taskTracer) within(value lua.LValue, low, high float64) formula.Term {
	return t.limited(value, low, high, "before its next wait it waits for 0 ticks, or uses a number or a count that is very large")
}

// known has Lua take over where a number is NaN.
func (t *taskTracer) known(value term, reason string) term {
	return term(t.limited(value, math.Inf(-1), math.Inf(1), reason))
}

func (t *taskTracer) limited(value lua.LValue, low, high float64, reason string) formula.Term {
	t.needNumbers([]lua.LValue{value})
	number := t.term(value, "an argument")
	if known, ok := value.(lua.LNumber); !ok || !(float64(known) >= low && float64(known) <= high) {
		if l := (limit{number, low, high, reason}); !slices.Contains(t.limits, l) {
			t.limits = append(t.limits, l)
			if !slices.Contains(t.program.limits, l) {
				t.program.limits = append(t.program.limits, l)
			}
		}
	}
	return number
}
