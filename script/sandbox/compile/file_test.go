package compile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	lua "github.com/yuin/gopher-lua"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestRefusedAtLoad(t *testing.T) {
	for _, c := range [][2]string{
		{"\nx = = 1", `:2: syntax error near "="`},
		{"\nif a != b then end", `:2: syntax error near "!" (write "~=" for "!=")`},
		{"x += 1", `:1: syntax error near "+" (write "x = x + 1"`},
		{"\nwhile x do\nf()\n", `:2: syntax error: this "do" is never closed`},
		{"\nx =", `:2: syntax error: the file ends in the middle`},
		{"\nx = 'abc\n", `:2: syntax error: unterminated string`},
		{"\nx = [[abc\n\n", `:2: syntax error: unterminated multiline string`},
		{"x = “a”", `:1: syntax error: only strings and comments`},
		{"\xff\xfex\x00", `:1: the file is UTF-16`},
		{"x = 1e+ ", `:1: malformed number`},
		{"\nbreak", `:2: break is outside a loop`},
		{"while x do f(function() break end) end", `:1: break is outside a loop`},
		{"do ::a:: end\ngoto a", `:2: goto a has no visible label`},
		{"goto a local x ::a:: print(x)", `:1: goto a jumps into the scope of a local`},
		{"repeat goto a local x ::a:: until x", `:1: goto a jumps into the scope of a local`},
		{"::a::\n::a::", `:2: the block already has a label "a"`},
		{"function f() return ... end", `:1: "..." is outside a function that takes it`},
		{"\nrequire = print", `:2: require cannot be replaced`},
		{strings.Repeat(" ", 5<<20), `: the file is larger than the limit of 4 MiB`},
		{"x = " + strings.Repeat("{", 3e6), `:1: blocks and brackets nest deeper than the limit of 200`},
		{"x = " + strings.Repeat("#", 3e6), `:1: the file has more than the limit of 500000 tokens`},
		{"x = 1" + strings.Repeat("+1", 20_000), `:1: an expression is longer or deeper than the limit of 1000`},
		{"f" + strings.Repeat("()", 20_000), `:1: an expression is longer or deeper than the limit of 1000`},
		{"if " + strings.Repeat("not ", 20_000) + "x then end", `:1: an expression is longer or deeper than the limit of 1000`},
		{"f(1" + strings.Repeat(",1", 300) + ")", `:1: the statement needs more than the limit of 250 values`},
		{"a" + strings.Repeat(",a", 100_000) + "=1", `:1: the statement needs more than the limit of 250 values`},
		{numbered("local a%d ", 201), `:1: a function has more than the limit of 200 local variables`},
		{numbered("a%d=x ", 3000), `:1: a function uses more than the limit of 2000 globals`},
		{strings.Repeat("a", 201) + "=1", `:1: a name is longer than the limit of 200`},
		{"while x do " + strings.Repeat("f()", 70_000) + " end", `:1: a loop or branch is longer than the limit`},
	} {
		if _, err := File("a.lua", []byte(c[0]), Host{}); err == nil || !strings.HasPrefix(err.Error(), "a.lua"+c[1]) {
			t.Errorf("%.60q\ngave %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestLongChainsOfElseifLoad(t *testing.T) {
	if _, err := File("a.lua", []byte("if x then "+numbered("elseif x == %d then ", 3000)+"end"), Host{}); err != nil {
		t.Error(err)
	}
}

func TestNames(t *testing.T) {
	got, err := File("a.lua", []byte(`local s = require "shapes"
		x = math.floor(y) + s.z
		function math.clamp(y) return y, x end
		x { size = 1, 2,
			["life"] = s { mine = 3 } } x "bell"`), Host{Require: &lua.LFunction{}})
	want := Names{
		Requires: []Reference{{"shapes", 1}},
		Reads:    []Reference{{"math", 2}, {"math.floor", 2}, {"y", 2}, {"x", 3}},
		Writes:   []string{"math.clamp", "x"},
		Fields:   []Field{{"x", "size", 4}, {"x", "life", 5}},
		Literals: []Literal{{"x", "bell", 5}},
	}
	if diff := cmp.Diff(want, got.Names); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
