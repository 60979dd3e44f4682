package sandbox

import (
	"io"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
	"stagerun/script/sandbox/layout"
	"stagerun/script/sandbox/numeral"
)

func baseFunctions() map[string]builtin {
	return map[string]builtin{
		"assert":       (*Thread).assert,
		"error":        (*Thread).errorCall,
		"getmetatable": (*Thread).getmetatable,
		"setmetatable": (*Thread).setmetatable,
		"next":         (*Thread).next,
		"print":        (*Thread).printCall,
		"select":       (*Thread).selectCall,
		"tonumber":     (*Thread).tonumber,
		"unpack":       (*Thread).unpack,
		"tostring":     func(t *Thread) int { return t.result(t.tostring(t.value(1))) },
		"type":         func(t *Thread) int { return t.result(typeNames[t.value(1).Type()]) },
		"pairs":        func(t *Thread) int { return t.result(library.next, t.table(), lua.LNil) },
		"ipairs":       func(t *Thread) int { return t.result(library.ipairsStep, t.table(), lua.LNumber(0)) },
		"rawequal": func(t *Thread) int {
			t.beforeCompare(t.value(1))
			return t.result(lua.LBool(t.arg(1) == t.value(2)))
		},
		"rawget": func(t *Thread) int {
			if viewedEnv(t.table()) != nil {
				return t.readView()
			}
			t.vm.use(t.table(), t.arg(2))
			t.charge(lookupCost(t.arg(2)) + largeMapCost(layout.TableOf(t.table())))
			return t.result(RawGet(t.table(), t.value(2)))
		},
		"rawset": func(t *Thread) int {
			if viewedEnv(t.table()) != nil {
				t.writeView()
			} else {
				t.set(t.table(), t.value(2), t.value(3))
			}
			return t.result(t.arg(1))
		},
	}
}

var typeNames = func() (names [lua.LTTable + 1]lua.LValue) {
	for kind := range names {
		names[kind] = lua.LString(lua.LValueType(kind).String())
	}
	return names
}()

func (t *Thread) assert() int {
	if lua.LVIsFalse(t.value(1)) {
		if t.arg(2) == lua.LNil {
			t.raise("assertion failed!")
		}
		t.raise(t.text(2))
	}
	t.charge(t.count() / valuesPerUnit)
	return t.count()
}

func (t *Thread) errorCall() int {
	value, level := t.arg(1), t.integerOr(2, 1)
	if isText(value) && level > 0 {
		frame := t.state.Frame
		// A call that a tail call replaced still counts as a level, but has no position.
		for ; level > 0 && frame != nil; frame = frame.Parent {
			t.charge(1)
			level -= 1 + frame.TailCalls
		}
		if level < 0 {
			frame = nil
		}
		t.throw(t.failureAt(frame, t.text(1)))
	}
	t.throw(&failure{value: value, at: t.caller(), detail: func() string { return describeError(value) }})
	return 0
}

func describeError(value lua.LValue) string {
	if table, ok := value.(*lua.LTable); ok && isText(table.RawGetString("message")) {
		value = table.RawGetString("message")
	}
	if isText(value) {
		return toText(value)
	}
	return "error was called with a " + TypeName(value) + " value"
}

// getmetatable shows only the metatables that scripts set.
func (t *Thread) getmetatable() int {
	switch value := t.value(1); value.Type() {
	case lua.LTTable:
		return t.result(t.state.Lua().GetMetatable(value))
	case lua.LTString, lua.LTUserData:
		return t.result(lua.LFalse)
	}
	return t.result(lua.LNil)
}

func (t *Thread) setmetatable() int {
	table, metatable := t.table(), t.arg(2)
	if t.count() < 2 || metatable != lua.LNil && metatable.Type() != lua.LTTable {
		t.badArgument(2, "nil or table expected")
	}
	if t.metamethod(table, "__metatable") != lua.LNil {
		t.raise("cannot change a protected metatable")
	}
	table.Metatable = metatable
	return t.result(table)
}

func (t *Thread) next() int {
	table, key := layout.TableOf(t.table()), t.arg(2)
	if env := viewedEnv(table.Lua()); env != nil {
		// The one element of the globals is no global.
		if table = &env.globals; key.Type() != lua.LTString {
			key = lua.LNumber(1)
		}
	}
	key, value := t.entryAfter(table, key)
	if key == lua.LNil {
		return t.result(key)
	}
	return t.result(key, value)
}

func (t *Thread) ipairsStep() int {
	index := t.integer(2) + 1
	if value := element(t.table(), index); value != lua.LNil {
		return t.result(lua.LNumber(index), value)
	}
	return 0
}

func (t *Thread) tostring(value lua.LValue) lua.LValue {
	if _, ok := value.(lua.LString); ok {
		return value
	}
	if handler := t.metamethod(value, "__tostring"); handler != lua.LNil {
		return t.call(handler, value)
	}
	return t.newString(t.textOf(value))
}

func (t *Thread) printCall() int {
	var line []byte
	for n := range t.count() {
		text := t.tostring(t.arg(n + 1))
		if !isText(text) {
			t.raise("'tostring' must return a string to 'print'")
		}
		if n > 0 {
			line = append(line, '\t')
		}
		line = t.add(line, toText(text))
	}
	t.charge(printCost + 4*len(line))
	if t.vm.printed += len(line) + 1; t.vm.printed > maxPrinted {
		t.abort(printLimit)
	}
	if keep := t.vm.options.OnPrint; keep != nil {
		keep(line)
	}
	if w := t.vm.options.Print; w != nil {
		// A failed write must not change what the script does.
		_, _ = io.WriteString(w, diag.PlainLines(string(line))+"\n")
	}
	return 0
}

func (t *Thread) selectCall() int {
	count := t.count() - 1
	if text, ok := t.arg(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return t.result(lua.LNumber(count))
	}
	first := t.integer(1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		t.badArgument(1, "index out of range")
	}
	t.charge(count / valuesPerUnit)
	return max(count-first+1, 0)
}

func (t *Thread) tonumber() int {
	base := t.integerOr(2, 10)
	if base == 10 {
		if number, ok := t.toNumber(t.value(1)); ok {
			return t.result(lua.LNumber(number))
		}
		return t.result(lua.LNil)
	}
	text := t.text(1)
	if base < 2 || base > 36 {
		t.badArgument(2, "base out of range")
	}
	t.charge(formatCost + len(text)/valuesPerUnit)
	text = strings.ToLower(strings.Trim(text, numeral.Space))
	if base == 16 {
		text = strings.TrimPrefix(text, "0x")
	}
	number, err := strconv.ParseInt(text, base, 64)
	if err != nil {
		return t.result(lua.LNil)
	}
	return t.result(lua.LNumber(number))
}

func (t *Thread) unpack() int {
	table := t.table()
	first, last := t.integerOr(2, 1), t.integerOr(3, length(table))
	t.expectResults(last - first + 1)
	for i := first; i <= last; i++ {
		t.push(element(table, i))
	}
	return max(last-first+1, 0)
}
