package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
)

// Modulo is Lua 5.1's "%".
func Modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// isOperator tells the name of an operator or metamethod from that of a function.
func isOperator(name string) bool { return strings.IndexAny(name, "^%._") == 0 }

// arithmetic makes a binary operator. It serves "^" and "%", and the others when an operand is a string, which
// gopher-lua would convert by Go's rules.
func arithmetic(event string, cost int, apply func(a, b float64) float64) builtin {
	return func(t *Thread) int {
		left, right := t.arg(1), t.arg(2)
		if a, ok := t.toNumber(left); ok {
			if b, ok := t.toNumber(right); ok {
				t.charge(cost)
				return t.result(lua.LNumber(apply(a, b)))
			}
		}
		handler := t.binaryHandler(left, right, event)
		if handler == lua.LNil {
			t.refuseArithmetic(t.state.Frame.Parent, left, right)
		}
		return t.result(t.call(handler, left, right))
	}
}

var (
	power  = arithmetic("__pow", powerCost, detmath.Pow)
	modulo = arithmetic("__mod", 0, Modulo)
)

func stringMetamethods() map[string]builtin {
	return map[string]builtin{
		"__add":   arithmetic("__add", 0, func(a, b float64) float64 { return a + b }),
		"__sub":   arithmetic("__sub", 0, func(a, b float64) float64 { return a - b }),
		"__mul":   arithmetic("__mul", 0, func(a, b float64) float64 { return float64(a * b) }),
		"__div":   arithmetic("__div", 0, func(a, b float64) float64 { return a / b }),
		"__unm":   (*Thread).negateString,
		"__index": (*Thread).stringMethod,
	}
}

func (t *Thread) binaryHandler(left, right lua.LValue, event string) lua.LValue {
	if handler := t.metamethod(left, event); handler != lua.LNil {
		return handler
	}
	return t.metamethod(right, event)
}

func (t *Thread) negateString() int {
	number, ok := t.toNumber(t.arg(1))
	if !ok {
		t.refuse(t.state.Frame.Parent, arithmeticVerb, 0, t.arg(1))
	}
	return t.result(lua.LNumber(-number))
}

// stringMethod looks in the string library of the running script's Env.
func (t *Thread) stringMethod() int {
	t.charge(lookupCost(t.arg(2)))
	return t.result(RawGet(t.stringLibrary(), t.arg(2)))
}

// stringLibrary must not reach a script: it may be the shared one.
func (t *Thread) stringLibrary() *lua.LTable {
	if caller := t.state.Frame.Parent; caller != nil && isScript(caller) && envOf(caller.Fn).strings != nil {
		return envOf(caller.Fn).strings
	}
	return library.globals["string"].(*lua.LTable)
}

// concat joins its arguments from the right, as a chain of ".." does.
func (t *Thread) concat() int {
	last := t.count()
	right := t.arg(last)
	for n := last - 1; n > 0; n-- {
		left := t.arg(n)
		if isText(left) && isText(right) {
			end := n
			for n > 1 && isText(t.arg(n-1)) {
				n--
			}
			right = t.join(n, end, right)
			continue
		}
		handler := t.binaryHandler(left, right, "__concat")
		if handler == lua.LNil && isText(left) {
			t.refuse(t.state.Frame.Parent, "concatenate", n, right)
		} else if handler == lua.LNil {
			t.refuse(t.state.Frame.Parent, "concatenate", n-1, left)
		}
		right = t.call(handler, left, right)
	}
	return t.result(right)
}

func (t *Thread) join(first, last int, tail lua.LValue) lua.LValue {
	parts := make([]string, 0, 8)
	for n := first; n <= last; n++ {
		parts = append(parts, t.textOf(t.arg(n)))
	}
	parts = append(parts, t.textOf(tail))
	size := 0
	for _, part := range parts {
		size = min(size+len(part), maxStringBytes+1)
	}
	t.charge(len(parts))
	t.reserveString(size)
	return lua.LString(strings.Join(parts, ""))
}
