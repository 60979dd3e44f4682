package sandbox

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/numeral"
)

// longestNumeral bounds the work of a conversion.
const longestNumeral = 400

// ToNumber converts a number, or a string that spells one.
func ToNumber(value lua.LValue) (float64, bool) {
	if number, ok := value.(lua.LNumber); ok {
		return float64(number), true
	}
	if text, ok := value.(lua.LString); ok && len(text) <= longestNumeral {
		return numeral.Parse(string(text))
	}
	return 0, false
}

// TypeName is what Lua's type gives.
func TypeName(value lua.LValue) string { return value.Type().String() }

func (t *Thread) toNumber(value lua.LValue) (float64, bool) {
	if text, ok := value.(lua.LString); ok {
		// Long runs of digits take the slow path of strconv.
		digits := min(len(text), longestNumeral)
		if t.charge(2*callCost + digits); digits > 19 || strings.ContainsAny(string(text), "eE") {
			t.charge(1000)
		}
	}
	return ToNumber(value)
}

// toText is tostring without metamethods. It shows no address.
func toText(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LNumber:
		return string(numeral.Append(make([]byte, 0, 24), float64(v)))
	case *lua.LTable, *lua.LFunction, *lua.LUserData:
		return TypeName(v)
	}
	return value.String()
}

// isText reports whether a value is a string or a number, which converts to one.
func isText(value lua.LValue) bool { return lua.LVCanConvToString(value) }

// textOf is toText, billed.
func (t *Thread) textOf(value lua.LValue) string {
	if _, ok := value.(lua.LNumber); ok {
		t.charge(formatCost / 2)
	}
	return toText(value)
}

func (t *Thread) metamethod(value lua.LValue, event string) lua.LValue {
	metatable := lua.LNil
	switch v := value.(type) {
	case *lua.LTable:
		metatable = v.Metatable
	case *lua.LUserData:
		metatable = v.Metatable
	case lua.LString:
	default:
		if v.Type() == lua.LTUserData {
			return t.state.Lua().GetMetaField(v, event)
		}
	}
	if table, ok := metatable.(*lua.LTable); ok {
		return table.RawGetString(event)
	}
	return lua.LNil
}

// reserveString bills a string that is about to be made.
func (t *Thread) reserveString(size int) {
	if size > maxStringBytes {
		t.abort(stringLimit)
	}
	t.hold(stringBytes + size)
}

// newString bills a string that has been made.
func (t *Thread) newString(text string) lua.LValue {
	t.reserveString(len(text))
	return lua.LString(text)
}

// substring copies part of a string, so that a short piece does not keep a long one alive.
func (t *Thread) substring(part string) lua.LValue { return t.newString(strings.Clone(part)) }

// add appends to a string under construction.
func (t *Thread) add(buffer []byte, text string) []byte {
	if len(buffer)+len(text) > maxStringBytes {
		t.abort(stringLimit)
	}
	t.charge(1 + len(text)/scannedPerUnit)
	return append(buffer, text...)
}

// The rest serves library functions, whose arguments count from 1.

func (t *Thread) count() int            { return t.state.Lua().GetTop() }
func (t *Thread) push(value lua.LValue) { t.state.Lua().Push(value) }

func (t *Thread) arg(n int) lua.LValue {
	register := n - 1
	if t.state.Frame != nil {
		register += t.state.Frame.LocalBase
	}
	if register >= t.state.Reg.Top {
		return lua.LNil
	}
	return t.state.Reg.Array[register]
}

func (t *Thread) result(values ...lua.LValue) int {
	for _, value := range values {
		t.push(value)
	}
	return len(values)
}

// expectResults bills the return of many values.
func (t *Thread) expectResults(count int) {
	if count > maxResults {
		t.abort(resultsLimit)
	}
	t.charge(max(count, 0))
}

func (t *Thread) badArgument(n int, problem string) {
	frame := t.state.Frame
	name := t.vm.NameOf(frame.Fn)
	if operandOf(frame.Parent, 0).Kind == "method" {
		n--
	}
	t.raise(fmt.Sprintf("bad argument #%d to '%s' (%s)", n, name[strings.IndexByte(name, '.')+1:], problem))
}

func (t *Thread) wrongType(n int, want string) {
	got := "no value"
	if n <= t.count() {
		got = TypeName(t.arg(n))
	}
	t.badArgument(n, want+" expected, got "+got)
}

func (t *Thread) value(n int) lua.LValue {
	if n > t.count() {
		t.badArgument(n, "value expected")
	}
	return t.arg(n)
}

func (t *Thread) number(n int) float64 {
	if number, ok := t.arg(n).(lua.LNumber); ok {
		return float64(number)
	}
	number, ok := t.toNumber(t.arg(n))
	if !ok {
		t.wrongType(n, "number")
	}
	return number
}

// integer truncates an argument. What C leaves to the CPU is defined: NaN is 0, and a large number stops at a bound
// that leaves room for sums in a 32-bit int.
func (t *Thread) integer(n int) int {
	const bound = 1<<30 - 1
	number := t.number(n)
	if math.IsNaN(number) {
		return 0
	}
	return int(max(-bound, min(number, bound)))
}

func (t *Thread) integerOr(n, fallback int) int {
	if t.arg(n) == lua.LNil {
		return fallback
	}
	return t.integer(n)
}

func (t *Thread) text(n int) string {
	if !isText(t.arg(n)) {
		t.wrongType(n, "string")
	}
	return t.textOf(t.arg(n))
}

// table is the first argument.
func (t *Thread) table() *lua.LTable {
	table, ok := t.arg(1).(*lua.LTable)
	if !ok {
		t.wrongType(1, "table")
	}
	return table
}
