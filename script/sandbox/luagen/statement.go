package luagen

import (
	"fmt"
	"strings"
)

var (
	simpleStatements = []string{
		"show($v)", "show($v)", "show(dump($r), dump($l))", "pause()", "$F($n, $n, $v)", "$B:grow($n)",
		"do local l = $l table.insert(l, $t) end", "do local l = $l table.insert(l, 1, $t) show(#l) end",
		"do local l = $l if #l > 1 then show(table.remove(l)) end end", "do local l = $l if #l > 1 then show(table.remove(l, 1)) end end",
		"do local l = $l if #l > 1 then l[#l] = nil end end", "do local l = $l l[#l + 1] = 5 end",
		"do local l = $l for i, n in ipairs(l) do l[i] = tame(n) end table.sort(l) show(table.concat(l, ' ')) end",
		"do local l = {$t, $t, $t, $t} table.sort(l, function(a, b) return a > b end) show(unpack(l)) end",
		"do local t = {a = 1, b = 2, 3, 4} for k in pairs(t) do t[k] = nil end show(next(t)) end",
		"do local a, b, c = $v show(a, b, c) end", "do local a, b a, b, ga = $v show(a, b) end",
		"do local t, i = {}, 1 i, t[i], t = 2, $a, t show(i, dump(t)) end", "do local t, i = {}, 1 t[i], i = $a, 2 show(i, dump(t)) end",
		"for a, b in $S:gmatch($p) do show(a, b) end",
	}
	failures = []string{
		"error($s)", "error($s, 0)", "error($r)", "error()", "assert($c, $s)", "assert($c)", "local u; u = u + $n", "local u; u.x = 1",
		"local u = $r; u.none.x = 1", "local u = $r; u:none()", "local u = $r; show(u .. 'x')", "local u = true; show(#u)",
		"show($n < $s)", "show($r <= $l)", "local u = $r; u[nil] = 1", "local u = $r; show(-u)", "show(math.floor($r))", "local u = {}; show(2 ^ u)",
		"for i = 1, $r do end", "local u = 'x'; show(1 - u)", "show(('x'):rep())", "local u = false; (function() u() end)()",
	}
)

// block leaves its variables in scope.
func (g *generator) block(depth, most int) string {
	return g.repeat(0, most, "", func() string {
		if g.statements--; g.statements < 0 {
			return ""
		}
		return g.statement(depth) + ";\n"
	})
}

// scoped writes something that sees extra variables and keeps its own to itself.
func (g *generator) scoped(write func() string, extra ...variable) string {
	outer, inLoop, varargs := len(g.variables), g.inLoop, g.varargs
	g.variables = append(g.variables, extra...)
	code := write()
	g.variables, g.inLoop, g.varargs = g.variables[:outer], inLoop, varargs
	return code
}

func (g *generator) inner(depth int) string {
	return g.scoped(func() string { return g.block(depth-1, 3) + g.ending() })
}

func (g *generator) ending() string {
	switch {
	case g.inLoop && g.chance(3):
		return "break\n"
	case g.chance(30):
		return g.returnStatement()
	}
	return ""
}

func (g *generator) returnStatement() string {
	return g.fill(pick(g, "return $n\n", "return $n, $v\n", "return $F($n, $n, $v)\n", "return trace($n, $v)\n"), 1)
}

func (g *generator) declare(k kind, depth int) string {
	value, name := g.expression(k, depth), g.newName(k)
	g.variables = append(g.variables, variable{name, k})
	return "local " + name + " = " + value
}

func (g *generator) statement(depth int) string {
	choices := 12
	if depth <= 0 {
		choices = 7
	}
	switch g.random.IntN(choices) {
	case 0:
		return g.declare(kind(g.random.IntN(int(kinds))), 2)
	case 1:
		// The closure outlives the variable's block, however that is left.
		code := g.declare(number, 1)
		return code + fmt.Sprintf("; keep(function() %s = %[1]s + 1 return %[1]s, %s end)", g.variables[len(g.variables)-1].name, g.visible(number))
	case 2, 3, 4:
		return g.assignment()
	case 5, 6:
		return g.fill(pick(g, simpleStatements...), 2)
	case 7:
		code := "if " + g.condition() + " then\n" + g.inner(depth)
		code += g.repeat(0, 2, "", func() string { return "elseif " + g.condition() + " then\n" + g.inner(depth) })
		return code + g.repeat(0, 1, "", func() string { return "else\n" + g.inner(depth) }) + "end"
	case 8, 9:
		return g.scoped(func() string { return g.loop(depth) })
	case 10:
		name := g.newName(function)
		g.variables = append(g.variables, variable{name, function})
		return "local function " + name + g.functionBody(depth)
	}
	body := g.scoped(func() string {
		g.inLoop, g.varargs = false, false
		return "function()\n" + g.block(depth-1, 3) + g.fill(pick(g, failures...), 1) + " end"
	})
	return fmt.Sprintf(pick(g, "show(pcall(%s))", "show(xpcall(%s, text))", "show(pcall(pcall, %s))"), body)
}

func (g *generator) condition() string {
	return g.fill(pick(g, "$c", "$c", "$a", "false", "true", "nil"), 2)
}

func (g *generator) assignment() string {
	var values []string
	places := g.repeat(1, 3, ", ", func() string {
		k := kind(g.random.IntN(int(kinds)))
		place := g.visible(k)
		if g.chance(2) {
			k, place = number, pick(g, g.visible(number), g.visible(number), g.fill("$R.x", 1), g.fill("$L[1]", 1))
		} else if g.chance(5) {
			k, place = anything, g.fill(pick(g, "$R.z", "$R[ $s ]", "$B.other"), 1)
		}
		values = append(values, g.expression(k, g.random.IntN(3)))
		return place
	})
	if g.chance(8) {
		values = append(values, g.multiple(1))
	}
	return places + " = " + strings.Join(values, ", ")
}

func (g *generator) loop(depth int) string {
	const guard = "if spend() then break end\n"
	head, tail := "", "end"
	switch g.random.IntN(4) {
	case 0:
		head = "while " + g.condition() + " do\n"
	case 1:
		// The condition sees the body's variables, so the guard's break is the only jump past them.
		g.inLoop = true
		return "repeat\n" + guard + g.block(depth-1, 3) + "until " + g.condition()
	case 2:
		bounds, name := g.fill(pick(g, "1, 3", "$i, $i", "$t, $t, 0.5", "3, $t, -1", `"1", 2`), 1), g.newName(number)
		head, g.variables = "for "+name+" = "+bounds+" do\n", append(g.variables, variable{name, number})
	case 3:
		iterator := g.fill(pick(g, "ipairs($l)", "next, {$n, $n}", "function(n, i) if i < n then return i + 1, i * 2 end end, 3, 0"), 1)
		key, value := g.newName(number), g.newName(number)
		head, g.variables = "for "+key+", "+value+" in "+iterator+" do\n", append(g.variables, variable{key, number}, variable{value, number})
	}
	g.inLoop = true
	return head + pick(g, "", "", "if false then show(0) end\n") + guard + g.inner(depth) + tail
}

func (g *generator) functionBody(depth int) string {
	a, b := g.newName(number), g.newName(number)
	return g.scoped(func() string {
		g.inLoop, g.varargs = false, g.chance(2)
		parameters := a + ", " + b
		if g.varargs {
			parameters += ", ..."
		}
		return "(" + parameters + ")\nif spend() then return 0 end\n" + g.block(depth-1, 3) + g.returnStatement() + "end"
	}, variable{a, number}, variable{b, number})
}
