package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func stringFunctions() map[string]builtin {
	return map[string]builtin{
		"byte":    (*Thread).byteCall,
		"char":    (*Thread).char,
		"find":    (*Thread).find,
		"format":  (*Thread).format,
		"gmatch":  (*Thread).gmatch,
		"gsub":    (*Thread).gsub,
		"len":     func(t *Thread) int { return t.result(lua.LNumber(len(t.text(1)))) },
		"lower":   rewrite(func(text []byte) { switchCase(text, 'A') }),
		"match":   (*Thread).match,
		"rep":     (*Thread).rep,
		"reverse": rewrite(slices.Reverse[[]byte]),
		"sub":     func(t *Thread) int { return t.result(t.substring(span(t.text(1), t.integer(2), t.integerOr(3, -1)))) },
		"upper":   rewrite(func(text []byte) { switchCase(text, 'a') }),
	}
}

// absolute resolves a position that counts from the end.
func absolute(text string, position int) int {
	if position < 0 {
		return max(position+len(text)+1, 0)
	}
	return position
}

func span(text string, first, last int) string {
	first, last = max(absolute(text, first), 1), min(absolute(text, last), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func rewrite(change func(text []byte)) builtin {
	return func(t *Thread) int {
		text := []byte(t.text(1))
		t.charge(callCost + len(text)/scannedPerUnit)
		change(text)
		return t.result(t.newString(string(text)))
	}
}

// switchCase changes the 26 letters from a to the other case.
func switchCase(text []byte, a byte) {
	for i, c := range text {
		if c-a < 26 {
			text[i] ^= 'a' - 'A'
		}
	}
}

func (t *Thread) byteCall() int {
	text, first := t.text(1), t.integerOr(2, 1)
	part := span(text, first, t.integerOr(3, first))
	t.expectResults(len(part))
	for _, c := range []byte(part) {
		t.push(lua.LNumber(c))
	}
	return len(part)
}

func (t *Thread) char() int {
	text := make([]byte, t.count())
	t.charge(len(text))
	for i := range text {
		code := t.integer(i + 1)
		if code < 0 || code > 255 {
			t.badArgument(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return t.result(t.newString(string(text)))
}

func (t *Thread) rep() int {
	text, count := t.text(1), max(t.integer(2), 0)
	t.reserveString(int(min(int64(len(text))*int64(count), maxStringBytes+1)))
	// strings.Repeat may return part of a constant, and the census must not find two strings at one address.
	return t.result(lua.LString(strings.Clone(strings.Repeat(text, count))))
}
