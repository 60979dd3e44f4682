package luagen

import (
	"fmt"
	"strconv"
	"strings"
)

// In a form, "$" and a letter stand for a random part: see fill.
var (
	leaves = [kinds][]string{
		number:   {"0", "1", "2", "3", "-1", "7", "0.5", "-2.25", "0x10", "1e2", "0.1", "127", "128", "010"},
		text:     {`""`, `"a"`, `"b c"`, `"10"`, `"010"`, `" 0x1F "`, `"1e1"`, `"(a(b))c"`, `'Key=val, x1=2.5'`, `[[a.b-c]]`, `"\65\t%"`},
		anything: {"nil", "true", "false", "$n", "$s"},
		list:     {"{1}", "{3, 1, 2}"},
		record:   {"{x = 1, y = 2}"},
		box:      {"box(1)", "box(2)"},
		function: {"trace"},
	}
	forms = [kinds][]string{
		number: {
			"($n + $n)", "($n - $n)", "($n * $n)", "$n + $n * $n", "$n - $n - $n", "($n / 4)", "($n % 3)", "($n % -2.5)", "(- $n)",
			"(whole($n) % 5) ^ 2", "(-2 ^ 2)", "#$L", "#$S", "$R.x", `$R["y"]`, "$L[1]", "$B.n", "$B.other", "$B[$i]",
			"($F($n, $n))", "(trace($n))", "($a and $n or $n)", "(($a or $n) and $n)", "(not $a and $n or $n)",
			`select("#", $v)`, `(" 010 " + $n)`, `($n * "0x2")`, `(-"2")`, "(tonumber($s) or $n)", "math.max($t, $t)", "math.min($t, $t, $t)",
			"math.floor($n)", "math.ceil($n)", "math.abs($n)", "math.fmod($t, 3)", "(math.modf($n))", "($B($v))", "table.maxn($l)",
			"($S:byte($i) or 0)", "($S:find($p) or 0)",
		},
		text: {
			"short($s .. $s)", "short($s .. $t .. $s)", "($t .. $t)", "$S:sub($i)", "$S:sub($i, $i)", "$S:upper()", "string.lower($s)",
			"$S:reverse()", "short($S:rep($i))", "short(($S:gsub($p, $g)))", "($S:match($p) and $s or $s)", "type($a)", "tostring($t)",
			"tostring($b)", "text($a)", `short(table.concat({$t, $s, $t}, $s))`, "($a and $s or $s)", "string.char(65, 97 + #$S % 26)",
			`string.format("%$wd|%$wx", $t, math.abs($t))`, `string.format("%$wf", $t)`, `string.format("%$wg%%", $t / 7 + 1)`,
			`string.format("%$we", $t)`, `short(string.format("%$ws %q", $s, $s))`, `string.format("%$wo", math.abs($t))`,
		},
		anything: {
			"$n", "$s", "$l", "$r", "$f", "($a and $a)", "($a or $a)", "($a and $a or $a)", "(($a or $a) and $a)", "(not $a)", "$c", "$c",
			"$R.z", "$R[ $s ]", "rawget($b, $s)", "(select(2, $a, $a, $v))", "(trace($v))", "(getmetatable($b) == Box)", "rawequal($a, $a)",
		},
		list: {"{$n, $n}", "{$n; $n, k = $m}", "{$n, some($l)}", "{$n, (unpack($l))}", "{$n, $S:byte(1, 3)}", "{$+, $n}", "{$+, some($l)}", "{$+, k = $m}"},
		record: {
			"{x = $n, y = $n}", "{y = $n, z = $a, x = $n}", `{["x"] = $n, y = $n, $v}`, "{$a, x = $n, [ $s ] = $a, y = $n,}", "($a and $r or $r)",
		},
		box: {
			"box($t)", "($b + $b)", "($t - $b)", "($b * $t)", `("3" / $b)`, "($b % $t)", "($t ^ $b)", "(- $b)", "($s .. $b)",
			"($s .. $t .. $b .. $s .. $s)", "($B:grow($n))",
		},
		function: {"$d", "$d", "($a and $f or $f)"},
	}
	comparisons = []string{
		"($n < $n)", "($n <= $n)", "($n > $n)", "($n >= $n)", "($a == $a)", "($a ~= $a)", "($s < $s)", "($s >= $s)",
		"($b < $b)", "($b <= $b)", "($b > $b)", "($b == $b)", "($c and $c)", "($c or $c)", "(not $c)", "($a or $c)",
	}
	// These give any number of values.
	calls = []string{
		"$F($n, $n, $v)", "trace($v)", "unpack($l)", "unpack($l, $i, $i)", "select(-1, $a, $v)", "$B($v)", "$B:grow($n, $v)",
		"$S:find($p, $i)", "$S:find($s, $i, true)", "$S:match($p)", "$S:gsub($p, $g, $i)", "$S:byte($i, $i)", "pcall($f, $n, $n)",
		"assert($n, $s)", "math.frexp($t)",
	}
	patternItems = []string{
		"a", "b", ".", "%a", "%d", "%s", "%w", "%W", "%l", "%u", "%p", "%x", "[a-c]", "[^%s]", "[%d.]", "[]a-]", "%.", "%%",
	}
	replacements = []string{`"x"`, `"<%0>"`, `"%1%%"`, `""`, `{a = "A", b = false, ["1"] = 2}`, "text", "trace", "function() end"}
)

func (g *generator) expression(k kind, depth int) string {
	if depth > 0 && !g.chance(4) {
		return g.fill(pick(g, forms[k]...), depth-1)
	}
	if name := g.visible(k); name != "" && !g.chance(3) {
		return name
	}
	return g.fill(pick(g, leaves[k]...), 0)
}

func (g *generator) fill(form string, depth int) string {
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(form, "$")
		if out.WriteString(plain); !found {
			return out.String()
		}
		out.WriteString(g.part(rest[0], depth))
		form = rest[1:]
	}
}

func (g *generator) part(code byte, depth int) string {
	if k := strings.IndexByte("nsalrbf", code); k >= 0 {
		return g.expression(kind(k), depth)
	}
	// A capital is the same in a shape that can be indexed or called.
	if k := strings.IndexByte("NSALRBF", code); k >= 0 {
		return "(" + g.expression(kind(k), depth) + ")"
	}
	switch code {
	case 't':
		return g.fill("tame($n)", depth)
	case 'i':
		return strconv.Itoa(g.random.IntN(9) - 3)
	case 'c':
		if depth == 0 {
			return g.fill("($n < $n)", 0)
		}
		return g.fill(pick(g, comparisons...), depth-1)
	case 'm':
		return g.multiple(depth)
	case 'v':
		return g.values(depth)
	case 'd':
		return "function" + g.functionBody(depth)
	case 'p':
		return `"` + pick(g, "", "", "^") + g.pattern(2) + pick(g, "", "", "", "$") + `"`
	case 'g':
		return pick(g, replacements...)
	case 'w':
		return pick(g, "", "", "-", "0", "+", " ", "#", "+0") + pick(g, "", "3", "12") + pick(g, "", ".0", ".2", ".10")
	case '+':
		// Constructors store their items fifty at a time.
		count := pick(g, 2, 48, 49, 50, 51, 99, 100, 101)
		return g.repeat(count, count, ", ", func() string { return g.expression(number, 0) })
	}
	panic(fmt.Sprintf("no part %c", code))
}

func (g *generator) multiple(depth int) string {
	if g.varargs && g.chance(3) {
		return pick(g, "...", "...", "(...)")
	}
	if depth == 0 {
		return g.fill("trace($a, $a)", 0)
	}
	return g.fill(pick(g, calls...), depth-1)
}

// values gives a list of at least one expression.
func (g *generator) values(depth int) string {
	return g.repeat(1, 3, ", ", func() string {
		if g.chance(3) {
			return g.multiple(depth)
		}
		return g.expression(anything, depth)
	})
}

func (g *generator) pattern(depth int) string {
	return g.repeat(1, 3, "", func() string {
		switch {
		case depth > 0 && g.chance(4):
			return "(" + g.pattern(depth-1) + ")"
		case g.chance(10):
			return pick(g, "()", "%b()", "%f[%w]", "(.)%1")
		}
		return pick(g, patternItems...) + pick(g, "", "", "*", "+", "-", "?")
	})
}
