// Package luagen writes random Lua 5.1 programs, to compare the sandbox with the reference interpreter.
//
// A program ends soon, and prints nothing that Lua leaves unspecified: no address, no order of pairs, no length of a
// table with holes, no sign of a zero or a NaN. Variables keep to one kind of value so that most programs run to their end.
package luagen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Prelude defines what every program uses. Call run with the program as a function body. The host defines pause.
const Prelude = `
function text(v)
  if type(v) == "table" or type(v) == "function" then return type(v) end
  if v ~= v then return "nan" end
  if v == 0 then return "0" end
  if type(v) == "string" then return (v:gsub("^[%w.]+:%d+: ", "@"):gsub("[^ -~]", function(c) return "\\" .. c:byte() end)) end
  return tostring(v)
end
function show(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = text((select(i, ...))) end
  print(table.concat(parts, " "))
end
function trace(...) show(...) return ... end
function tame(n) if n ~= n or n > 1e9 or n < -1e9 or n == 0 then return 0 end return n end
function whole(n) return tame(math.floor(tame(n))) end
function short(s) return (s:gsub("%z", "0"):sub(1, 40)) end
function some(l) return unpack(l, 1, math.min(#l, 120)) end
function keep(f) kept[#kept + 1] = f end
function spend() fuel = fuel - 1 return fuel < 0 end
function dump(t)
  local entries = {}
  for k, v in pairs(t) do entries[#entries + 1] = text(k) .. "=" .. text(v) end
  table.sort(entries)
  return table.concat(entries, ",")
end
Box = {}
function box(n) return setmetatable({n = n}, Box) end
local function unbox(v) return type(v) == "table" and v.n or tonumber(v) or #v end
for _, event in ipairs{"add", "sub", "mul", "div", "mod", "pow", "concat"} do
  Box["__" .. event] = function(a, b) show(event, a, b) return box(tame(unbox(a) - 2 * unbox(b))) end
end
function Box.__unm(a) return box(tame(-a.n)) end
function Box.__eq(a, b) show("eq") return a.n == b.n end
function Box.__lt(a, b) show("lt") return a.n < b.n and 1 end
function Box.__call(self, ...) return self.n, ... end
function Box.__tostring(self) return "box" .. text(self.n) end
function Box.__newindex(self, k, v) show("newindex", k, v) end
Box.__index = setmetatable({}, {__index = function(_, k) return #text(k) end})
function Box.__index:grow(by, ...) self.n = tame(self.n + by) return self, ... end
function run(program)
  fuel, gn, gm, gs, ga, gr = 60, 1, 2, "g", nil, {x = 1, y = 2}
  kept = {}
  local ok = trace(pcall(program, 1, nil, "three"))
  for _, f in ipairs(kept) do show(f()) end
  show(gn, gm, gs, ga, dump(gr))
  return ok
end
`

type kind int

const (
	number kind = iota
	text
	anything
	// A list is a sequence of numbers, never empty.
	list
	// A record has numbers in x and y, and anything elsewhere.
	record
	// A box has a metatable.
	box
	// A function takes two numbers and any more values, and returns a number and any more values.
	function
	kinds
)

type variable struct {
	name string
	kind kind
}

type generator struct {
	random    *rand.Rand
	variables []variable
	names     int
	// statements is how many more may be written.
	statements      int
	inLoop, varargs bool
}

// Program gives the body of a vararg function.
func Program(seed uint64) string {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), statements: 30, varargs: true}
	g.variables = []variable{{"gn", number}, {"gm", number}, {"gs", text}, {"ga", anything}, {"gr", record}}
	var program strings.Builder
	for k := range kinds {
		program.WriteString(g.declare(k, 0) + ";\n")
	}
	program.WriteString(g.block(3, 10))
	for _, v := range g.variables {
		if v.kind == list || v.kind == record || v.kind == box {
			v.name = "dump(" + v.name + ")"
		}
		fmt.Fprintf(&program, "show(%s)\n", v.name)
	}
	return program.String()
}

func (g *generator) chance(oneIn int) bool { return g.random.IntN(oneIn) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

// visible picks a variable of a kind, or gives "".
func (g *generator) visible(k kind) string {
	var names []string
	for _, v := range g.variables {
		if v.kind == k {
			names = append(names, v.name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return pick(g, names...)
}

// newName sometimes shadows a variable of the same kind.
func (g *generator) newName(k kind) string {
	if name := g.visible(k); name != "" && g.chance(5) {
		return name
	}
	g.names++
	return fmt.Sprintf("%c%d", "nsalrbf"[k], g.names)
}

func (g *generator) repeat(least, most int, separator string, item func() string) string {
	items := make([]string, least+g.random.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, separator)
}
