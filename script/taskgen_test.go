package script

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// taskWriter writes a pattern whose bullets have random tasks: mostly what compiles, mixed with what does not.
type taskWriter struct {
	*rand.Rand
	// numbers and flags are the variables in scope that can be assigned.
	numbers, flags []string
	helpers, names int
	// faulty allows values that raise errors.
	faulty bool
}

const tasksInPattern = 4

func (w *taskWriter) one(choices ...string) string { return choices[w.IntN(len(choices))] }

// expand replaces each N with a number, C with a condition, S with a block, V with a numeric variable and F with a flag.
func (w *taskWriter) expand(depth int, choices ...string) string {
	var text strings.Builder
	for _, letter := range w.one(choices...) {
		switch letter {
		case 'N':
			text.WriteString(w.number(depth - 1))
		case 'C':
			text.WriteString(w.condition(depth - 1))
		case 'S':
			text.WriteString(w.block(depth - 1))
		case 'V':
			text.WriteString(w.one(w.numbers...))
		case 'F':
			text.WriteString(w.one(w.flags...))
		default:
			text.WriteRune(letter)
		}
	}
	return text.String()
}

func (w *taskWriter) number(depth int) string {
	switch n := w.IntN(100); {
	case n < 2 && w.faulty:
		return w.expand(depth, "(1 / V)", "(V * 1e30)", "math.sqrt(V)", "(V % V)", "(C and N or nil)", "(C and N or '2')", "(V ^ V)", "lost.x")
	case n < 2:
		return w.expand(depth, "list[N]", "names[#names]", "(select(2, 1, N))", "math.fmod(N, 3)", "tonumber('3')")
	case depth <= 0 || n < 30:
		return w.expand(0, "V", "V", "V", "V", "V", "V", "0", "-0", "1", "2", "0.5", "-3", "90", "player.x", "field.top", "shared.wind", "now()",
			"elapsed()", "level", "math.pi", "(b:position())", "math.random()", "math.random(3)", "math.random(-2, 2)", "config.inherited", "list[2]",
			"#list", "(b:motion())", "(b:velocity())")
	}
	return w.expand(depth, "(N + N)", "(N + N)", "(N - N)", "(N * N % 50)", "(N * 0)", "(N / 4)", "(- N)", "(N % 7)", "sin(N)", "cos(N)", "atan2(N, N)",
		"math.atan2(N, -1)", "math.floor(N)", "math.ceil(N)", "math.abs(N)", "math.min(N, N)", "math.max(N, N, N)", "math.sin(N)", "(cos(N) ^ 2)",
		"aim(N, N)", "aim(b:position())", "random(N, N)", "difficulty(N, 1, 2, 3)", "(C and N or N)", "clamp(N, -5, N)", "wave(N)", "twice(N)",
		"config:scaled(N)", "bump()", "math.max(pair(N))", "(foe:alive() and foe:position() or 0)", "list[math.floor(N) % #list + 1]",
		"math.random(N % 3, 5)", "math.random(N % 4 + 1)", "(list[N % 5] or 1)", "points[2].x", "points[math.floor(N) % 2 + 1].x")
}

func (w *taskWriter) condition(depth int) string {
	if depth <= 0 {
		return w.expand(0, "F", "F", "V < V", "V == 0", "player.left", "shared.angry", "mode == 'calm'", "b:alive()", "config.missing", "now() % 3 == 0")
	}
	return w.expand(depth, "N < N", "N <= N", "N > N", "N == N", "N ~= N", "math.floor(N) % 2 == 0", "not (C)", "(C and C)", "(C or C)", "F")
}

func (w *taskWriter) block(depth int) string {
	numbers, flags := w.numbers, w.flags
	defer func() { w.numbers, w.flags = numbers, flags }()
	var lines []string
	for range 1 + w.IntN(3) {
		lines = append(lines, w.statement(depth))
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}

func (w *taskWriter) declare(names *[]string) string {
	w.names++
	*names = append(slices.Clip(*names), fmt.Sprint("v", w.names))
	return fmt.Sprint("v", w.names)
}

func (w *taskWriter) statement(depth int) string {
	switch n := w.IntN(100); {
	case n < 8:
		value := w.number(2)
		return "local " + w.declare(&w.numbers) + " = " + value
	case n < 11:
		value := w.condition(1)
		return "local " + w.declare(&w.flags) + " = " + value
	case n < 17:
		return "local " + w.declare(&w.numbers) + ", " + w.declare(&w.numbers) + " = b:" + w.one("motion", "motion", "position", "velocity") + "()"
	case n < 21 && depth > 0:
		numbers := w.numbers
		head := w.expand(1, "1, 3", "3, 1, -1", "0, N % 3", "N % 2, -1, -0.75", "1, 0", "1, 2, N % 2 + 0.5")
		if head = w.declare(&w.numbers) + " = " + head; w.IntN(2) == 0 {
			index := w.numbers[len(w.numbers)-1]
			head = index + ", " + w.declare(&w.numbers) + " in ipairs(list)"
		}
		loop := "for " + head + " do" + w.block(depth-1) + w.one("", "wait() ") + "end"
		w.numbers = numbers
		return loop
	case n < 40 && depth > 0:
		return w.expand(depth, "if C then S end", "if C then S else S end", "if C then S elseif C then S end", "repeat S wait() until C",
			"while C do S wait() if C then break end end", "do local held, none, alias = config, nil, clamp S V = alias(held.gain, 0, 9) end",
			"for _, p in ipairs(points) do V = p.x S end", "do local function inner() S end S inner() wait() inner() end")
	case n < 46 && w.helpers > 0:
		return w.expand(2, fmt.Sprintf("helper%d(b, N)", w.IntN(w.helpers)), fmt.Sprintf("V = helper%d(b, N)", w.IntN(w.helpers)),
			fmt.Sprintf("V = N + relay(helper%d, b)", w.IntN(w.helpers)))
	case n < 52:
		return "if " + w.expand(1, "now() % 7 == 3", "math.random() < 0.1", "C and now() % 4 == 0") + " then " + w.expand(2,
			"print(V, 1 / V, F)", "print(V, V, b:motion())", "b:kill()", "do return 1 end", "signal('go')", "await('go')", "level = N % 9",
			"shared.wind = cos(N)", "mode = mode == 'calm' and 'wild' or 'calm'", "pcall(wait, 2)", "if last then last:cancel() end",
			"last = task(function() wait() b:rotate(5) wait(2) end)", "b:attach(foe, 9)", "other:set(1, N) other = b", "config.missing = C or nil",
			"list[#list % 5 + 1] = N", "list[4] = nil", "preset.max_speed = N % 3 + 2", "preset.drag = C and 0.1 or nil", "layers.ring = N % 3",
			"started[#started % 3 + 1] = task(bump) task(bump) print(started[1]:alive()) started[#started]:cancel()",
		) + " end"
	case n < 54 && w.faulty:
		// Late, so that a compiled resume is the first to meet the wrong table.
		return "if now() > 14 then " + w.one("b:change(wrong[1])", "b:look(wrong[1])", "b:change(wrong[2])", "spark:volley(0, 0, 1, 0, wrong[3])") + " end"
	case n < 60:
		return w.expand(2, "wait()", "wait()", "wait(2)", "wait(0)", "wait(N % 3)", "wait(1.5)")
	case n < 68:
		return w.expand(2, "spark:fire(N, N, N % 3, N)", "spark:ring(0, N, 1, N, 2)", "spark:fan(N, 9, 2, N, math.floor(N) % 3, N)",
			"marked:fire(N, 0, 1, N, N)", "b:change { speed = N % 3 }", "b:change({ turn = N % 5, accel = cos(N) / 9 }, N % 4)",
			"b:change { angle = N, x = N }", "b:change({ radius = 3 + cos(N) }, 3, 'smooth')", "if C and now() % 5 == 0 then b:kill() return 1 end",
			"b:look { alpha = N % 1 }", "b:change({ x = N, y = 9 }, N % 2)", "b:change { size = 2, speed = N % 2, drift_x = cos(N) }",
			"b:move(N, N, 3)", "b:move(N, N, N % 3, 'out')", "b:change(preset)", "b:change(preset, 2)", "b:look { color = N, glow = true }",
			"b:look({ color = C and 'red' or '#0f8', shape = 'star' }, 2)", "b:change { life = 9, harmless = C, edge = 'bounce', turn = N % 3 }",
			"spark:volley(N, 0, 1, N, { fan = 2, spread = 9, spray = 2, scatter = 30 })", "marked:volley(0, N, 1, N, layers, N)", "sound('shot')")
	case n < 84:
		return w.expand(2, "b:set(N % 3, N)", "b:set(N % 3, N)", "b:set(nil, N)", "b:set(N % 2)", "b:rotate(N)", "b:rotate(N)", "b:rotate(N, 3)",
			"b:set(1, N, N % 4, 'smooth')", "b:teleport(N % 99, N % 99)", "b:set(b:motion())")
	}
	return w.expand(3, "V = N", "V = N", "V = V + 1", "V, V = V, N", "F = not F", "F = N < N")
}

const generatedPreamble = `
local kinds = { bullet { life = 25 }, bullet { life = 18, turn = 2, accel = 0.1 }, bullet { life = 20, delay = 3 }, bullet { life = 22, damage = 1 },
  laser { length = 30, life = 20 } }
local spark, marked = bullet { life = 3 }, bullet { life = 4, values = { "mark" } }
local count, tally, toggle, mode, list, foe, last, other, lost = 0, 0, false, "calm", { 4, -0, 6 }
local points, names, preset, layers = { { x = 1 }, { x = -2 } }, { "1", "2" }, { speed = 1, max_speed = 3, immune = true }, { ring = 2 }
local started, wrong = {}, { { size = 2, ["size\0size"] = 2 }, { 1, speed = 1 }, { ring = 2, ["ring\0"] = 2 } }
local class = { inherited = 3 }
class.__index = class
function class:scaled(x) return self.gain * x % 11 end
local config = setmetatable({ gain = 2, on = true }, class)
level = 1
local function clamp(x, low, high) if x < low then return low elseif x > high then return high end return x end
local function wave(x) return math.cos(x) end
local function twice(x) return clamp(x * 2, -90, 90) end
local function pair(x) return x, -x end
local function bump() tally = tally + 1 return tally end
local function relay(fn, b) return fn(b, 1) end
`

func generateTasks(seed uint64) string {
	w := &taskWriter{Rand: rand.New(rand.NewPCG(seed, 1)), faulty: seed%4 == 0}
	scope := func(numbers ...string) {
		numbers = append(numbers, w.one("count", "tally", "config.gain", numbers[0]))
		w.numbers, w.flags = numbers, []string{"on", w.one("on", "toggle", "config.on")}
	}
	text := generatedPreamble
	for ; w.helpers < 2; w.helpers++ {
		scope("x")
		text += fmt.Sprintf("local function helper%d(b, x) local on = x > 1 %s return %s end\n", w.helpers, w.block(1), w.number(1))
	}
	var starts string
	for i := range tasksInPattern {
		volley := fmt.Sprintf("kinds[%d]:ring(tick, 40, 1, tick * 31, %d)", 1+w.IntN(5), 1+w.IntN(9))
		if i > 0 && w.IntN(4) == 0 {
			volley = "group"
		}
		starts += "group = " + volley + "\n"
		loop := func() string {
			return w.one("while true do", "for _ = 1, 14 do", "while b:alive() do") + w.block(2) + "wait() end print(t, 1 / u, on)"
		}
		switch w.IntN(5) {
		case 4:
			scope("t", "u", "t")
			text += fmt.Sprintf("local function task%d(b, u) local t, on = 0, true local function step() %s end ", i, w.block(1))
			text += w.one("task(function() while true do step() wait() end end) ", "local function wave(x) step() return x end ", "") + loop() + " end\n"
			starts += fmt.Sprintf("group:task(task%d, tick)\n", i)
		case 0:
			scope("t", "u", "t")
			starts += "for i, b in ipairs(group:members()) do local t, u, on = i, -0, i > 2 b:task(function() " + loop() + " end) end\n"
		case 1:
			scope("t", "u", "self.n", "self.n")
			text += fmt.Sprintf("local function task%d(b, self) local t, u, on = 0, self.n, false %s end\n", i, loop())
			starts += fmt.Sprintf("for i, b in ipairs(group:members()) do b:task(task%d, i %% 5 == 0 and own or { n = i }) end\n", i)
		default:
			scope("t", "u", "t")
			text += fmt.Sprintf("local function task%d(b, u) local t, on = 0, true %s end\n", i, loop())
			starts += fmt.Sprintf("group:task(task%d, tick)\n", i)
		}
	}
	return text + `return function()
shared.wind, shared.angry, foe, other = 1, false, enemy { health = 1e6 }:spawn(0, 150), spark:fire(0, 0, 0, 0)
local own, group = { n = 0 }
for tick = 0, 26 do
if tick < 12 and tick % 2 == 0 then
` + starts + `end
if tick % 5 == 0 then signal("go") shared.angry = not shared.angry other:kill() end
if tick == 20 then foe:kill() end
wait()
end
print(count, tally, toggle, config.gain, config.on, own.n, math.random())
end`
}
