package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/pattern"
)

// matcher prepares the first two arguments of a search.
func (t *Thread) matcher() *pattern.Matcher {
	t.charge(formatCost)
	return &pattern.Matcher{Subject: t.text(1), Pattern: t.text(2), Budget: &t.vm.budget}
}

func (t *Thread) search(m *pattern.Matcher, from int) bool {
	found, err := m.Find(from)
	t.charge(1)
	if err != nil {
		t.raise(err.Error())
	}
	return found
}

// capture gives a capture, or the whole match for the first one of a pattern that has none.
func (t *Thread) capture(m *pattern.Matcher, index int) lua.LValue {
	if index >= len(m.Captures) {
		if index > 0 {
			t.raise(pattern.ErrCaptureIndex.Error())
		}
		return t.substring(m.Subject[m.Start:m.End])
	}
	c := m.Captures[index]
	if c.End == pattern.Position {
		return lua.LNumber(c.Start + 1)
	}
	return t.substring(m.Subject[c.Start:c.End])
}

func (t *Thread) pushCaptures(m *pattern.Matcher, least int) int {
	count := max(len(m.Captures), least)
	for i := range count {
		t.push(t.capture(m, i))
	}
	return count
}

func (t *Thread) searchStart(subject string) int {
	return min(max(absolute(subject, t.integerOr(3, 1))-1, 0), len(subject))
}

func (t *Thread) find() int {
	m := t.matcher()
	from := t.searchStart(m.Subject)
	t.charge(len(m.Pattern) / scannedPerUnit)
	if lua.LVAsBool(t.arg(4)) || !strings.ContainsAny(m.Pattern, pattern.Specials) {
		found := m.FindPlain(from)
		if t.charge(1); !found {
			return t.result(lua.LNil)
		}
	} else if !t.search(m, from) {
		return t.result(lua.LNil)
	}
	return t.result(lua.LNumber(m.Start+1), lua.LNumber(m.End)) + t.pushCaptures(m, 0)
}

func (t *Thread) match() int {
	m := t.matcher()
	if !t.search(m, t.searchStart(m.Subject)) {
		return t.result(lua.LNil)
	}
	return t.pushCaptures(m, 1)
}

// gmatchState is how far an iterator of gmatch has come. It is the iterator's first upvalue.
type gmatchState struct {
	pattern.Matcher
	from int
}

func (*gmatchState) String() string       { return "gmatch" }
func (*gmatchState) Type() lua.LValueType { return lua.LTUserData }

// Relink implements Relinker.
func (g *gmatchState) Relink(c *Copy) { g.Budget, g.Captures = &c.VM.budget, nil }

func (t *Thread) gmatch() int {
	g := &gmatchState{Matcher: *t.matcher()}
	g.CaretIsPlain = true
	t.hold(closureBytes + tableBytes + 2*upvalueBytes)
	// The other upvalues show the census what the iterator keeps.
	iterator := t.state.Lua().NewClosure(library.gmatchStep, g, t.arg(1), t.arg(2))
	iterator.Env = nil
	return t.result(iterator)
}

func (t *Thread) gmatchStep() int {
	g := t.state.Frame.Fn.Upvalues[0].Value().(*gmatchState)
	if !t.search(&g.Matcher, g.from) {
		return 0
	}
	g.from = max(g.End, g.Start+1)
	return t.pushCaptures(&g.Matcher, 1)
}

func (t *Thread) gsub() int {
	m, replacement := t.matcher(), t.arg(3)
	most := t.integerOr(4, len(m.Subject)+1)
	if kind := replacement.Type(); !isText(replacement) && kind != lua.LTFunction && kind != lua.LTTable {
		t.badArgument(3, "string/function/table expected")
	}
	if strings.HasPrefix(m.Pattern, "^") {
		most = min(most, 1)
	}
	var out []byte
	count, copied := 0, 0
	for from := 0; count < most && t.search(m, from); count++ {
		out = t.replace(t.add(out, m.Subject[copied:m.Start]), m, replacement)
		copied, from = m.End, max(m.End, m.Start+1)
	}
	return t.result(t.newString(string(t.add(out, m.Subject[copied:]))), lua.LNumber(count))
}

func (t *Thread) replace(out []byte, m *pattern.Matcher, replacement lua.LValue) []byte {
	var value lua.LValue
	switch replacement.Type() {
	case lua.LTFunction:
		captures := make([]lua.LValue, max(len(m.Captures), 1))
		for i := range captures {
			captures[i] = t.capture(m, i)
		}
		value = t.call(replacement, captures...)
	case lua.LTTable:
		key := t.capture(m, 0)
		if t.beforeIndex(replacement, key) {
			t.divertIndex(replacement, key)
		}
		value = t.state.Lua().GetTable(replacement, key)
	default:
		return t.expand(out, m, t.textOf(replacement))
	}
	if lua.LVIsFalse(value) {
		return t.add(out, m.Subject[m.Start:m.End])
	}
	if !isText(value) {
		t.raise("invalid replacement value (a " + TypeName(value) + ")")
	}
	return t.add(out, t.textOf(value))
}

// expand fills in the "%1" of a replacement.
func (t *Thread) expand(out []byte, m *pattern.Matcher, template string) []byte {
	for {
		plain, rest, found := strings.Cut(template, "%")
		if out = t.add(out, plain); !found {
			return out
		}
		switch {
		case rest == "":
			t.raise("invalid use of '%' in replacement string")
		case rest[0] == '0':
			out = t.add(out, m.Subject[m.Start:m.End])
		case '1' <= rest[0] && rest[0] <= '9':
			out = t.add(out, t.textOf(t.capture(m, int(rest[0]-'1'))))
		default:
			out = t.add(out, rest[:1])
		}
		template = rest[1:]
	}
}
