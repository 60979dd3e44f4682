package sandbox

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

type endless struct{ name, source, limit string }

// busy scripts repeat one kind of work. BenchmarkLimits shows whether any kind is billed too cheaply.
var busy = []endless{
	{"loop", `while true do end`, workLimit},
	{"goto", `::a:: goto a`, workLimit},
	{"arithmetic", `local x = 0.5 while true do x = x * 1.5 % 7 + x ^ 0.3 end`, workLimit},
	{"pcall", `while true do pcall(function() while true do end end) end`, workLimit},
	{"xpcall", `local function f() while true do end end xpcall(f, f)`, workLimit},
	{"callback", `callback(function() while true do end end)`, workLimit},
	{"callbacks", `local function f() end while true do callback(f) end`, workLimit},
	{"tail calls", `local function f() return f() end f()`, workLimit},
	{"calls", `local function f() end while true do f() f() f() end`, workLimit},
	{"errors", `local function f() local x x.y = 1 end while true do pcall(f) end`, workLimit},
	{"deep errors", `local function f(n) if n > 0 then f(n - 1) end while true do pcall(error) end end f(15000)`, workLimit},
	{"nested errors", `local t = setmetatable({}, {__index = function(t, n) return n > 0 and t[n - 1] or error() end})
		while true do pcall(function() return t[190] end) end`, workLimit},
	{"garbage", `while true do local t = {x = 1, y = 2} end`, workLimit},
	{"kept tables", `local t = {} while true do t[#t + 1] = {} end`, "scripts went past the"},
	{"kept keys", `local t, n = {}, 0 while true do n = n + 1 t["k" .. n] = n end`, workLimit},
	{"closures", `while true do local a local f = function() return a end end`, workLimit},
	{"open upvalues", `local function f(n) local a, b local function g() return a, b, n end
		if n > 0 then f(n - 1) end while true do g() end end f(1000)`, workLimit},
	{"varargs", `local function f(...) while true do select("#", ...) end end f(unpack({}, 1, 8000))`, workLimit},
	{"length", `local t = {} while true do t[1e6] = 1 t[1e6] = nil local n = #t end`, workLimit},
	{"next in array", `local t = {[1e6] = 1} while true do next(t) end`, workLimit},
	{"next in map", `local t = {} for i = 1, 1e5 do t[-i] = i end for i = 1, 1e5 - 1 do t[-i] = nil end while true do next(t) end`, workLimit},
	{"pairs", `local t = {} for i = 1, 1e5 do t["k" .. i] = i end while true do for _ in pairs(t) do end end`, workLimit},
	{"ipairs", `local t = {} for i = 1, 1e5 do t[i] = i end while true do for _ in ipairs(t) do end end`, workLimit},
	{"large map", `local t = {} for i = 1, 2e5 do t[-i] = i end while true do for i = -2e5, -1 do t[i] = t[i] end end`, workLimit},
	{"sparse stores", `local t = {} while true do t[math.random(6e7)] = 1 end`, workLimit},
	{"sparse reads", `local t = {} for i = 1, 5e4 do t[i * 1000] = i end while true do for k in pairs(t) do t[k] = t[k] + #t end end`, workLimit},
	{"churn", `local t, i = {}, 0 while true do i = i - 1 t[i] = 1 t[i + 1000] = nil end`, workLimit},
	{"index chain", `local t = {} for i = 1, 90 do t = setmetatable({a = 1}, {__index = t}) end while true do local x = t.x end`, workLimit},
	{"shifts", `local t = {} for i = 1, 1e5 do t[i] = i end while true do table.insert(t, 1, table.remove(t, 1)) end`, workLimit},
	{"sort", `local t = {} for i = 1, 1e4 do t[i] = math.random() end while true do table.sort(t) end`, workLimit},
	{"comparisons", `local a, b = ("x"):rep(1e6), ("x"):rep(1e6) while a <= b do end`, workLimit},
	{"long keys", `local t, k = {}, ("x"):rep(1e6) while true do t[k] = t[k] end`, workLimit},
	{"concat", `local s = ("x"):rep(1e6) while true do local t = s .. s end`, workLimit},
	{"numbers to text", `local x = 0.1 while true do local s = x .. x .. x .. x end`, workLimit},
	{"text to numbers", `while true do local x = "2.4703282292062327208828439643411068618252990130716e-324" + 0 end`, workLimit},
	{"format", `while true do string.format("%.99f%.99e", 1e308, 1e-308) end`, workLimit},
	{"short formats", `while true do string.format("%d %5s %g %.2f", 1000, "a", 0.1, 0.1) end`, workLimit},
	{"fmod", `while true do math.fmod(1e308, 3e-308) end`, workLimit},
	{"trigonometry", `while true do math.tan(1e300) end`, workLimit},
	{"string methods", `local s = "abc" while true do s:sub(2):upper():find("B+") end`, workLimit},
	{"gmatch", `while true do for _ in ("a b"):gmatch("%a") do end end`, workLimit},
	{"gsub", `local s = ("a"):rep(1e4) while true do s:gsub(".", "%0") end`, workLimit},
	{"backtracking", `("a"):rep(40):find(("a*"):rep(40) .. "b")`, workLimit},
	{"lazy backtracking", `("a"):rep(1e5):match("(.-)(.-)(.-)b")`, workLimit},
	{"sets", `("a"):rep(1e5):find("[" .. ("%d"):rep(1e5) .. "]")`, workLimit},
	{"plain find", `("a"):rep(4e6):find(("a"):rep(2e6) .. "b", 1, true)`, workLimit},
	{"loadstring", `while true do loadstring("") end`, workLimit},
	{"loading functions", `local s = "return {" .. ("function()end,"):rep(1000) .. "}" while true do loadstring(s) end`, workLimit},
	{"loading sums", `local s = ("a=a" .. ("+a"):rep(200) .. " "):rep(20) while true do loadstring(s) end`, workLimit},
	{"computed require", `local name = "absent" while true do pcall(require, name) end`, workLimit},
	{"print", `while true do print("\1") end`, workLimit},
}

var greedy = []endless{
	{"recursion", `local function f() return 1 + f() end pcall(f)`, depthLimit},
	{"pcall recursion", `local function f() pcall(f) end f()`, depthLimit},
	{"metamethod recursion", `pcall(tostring, setmetatable({}, {__tostring = function(t) return tostring(t) .. "" end}))`, nestingLimit},
	{"recursion in Go", `local t = setmetatable({}, {__tostring = tostring}) print(t)`, nestingLimit},
	{"callback recursion", `local function f() callback(f) end f()`, nestingLimit},
	{"rep", `pcall(string.rep, "xy", 1e300)`, stringLimit},
	{"doubling", `local s = "x" while true do s = s .. s end`, stringLimit},
	{"gsub growth", `local s = ("x"):rep(1e5) s:gsub(".", s)`, stringLimit},
	{"table.concat", `local s = ("x"):rep(1e7) table.concat{s, s}`, stringLimit},
	{"unpack", `unpack({}, -1e300, 1e300)`, resultsLimit},
	{"shifting a sparse table", `pcall(table.insert, {[6e7] = 1}, 1, 1)`, "up to its key 60000000"},
	{"sorting a sparse table", `table.sort{[6e7] = 1}`, "up to its key 60000000"},
}

// hoarders keep a little more at each tick.
var hoarders = []endless{
	{"strings", `local t = {} while true do t[#t + 1] = ("x"):rep(4e6) wait() end`, memoryLimit},
	{"strings in closures", `local f while true do local g, s = f, ("x"):rep(4e6) f = function() return g, s end wait() end`, memoryLimit},
	{"strings in iterators", `local t = {} while true do t[("x"):rep(4e6):gmatch("x")] = 1 wait() end`, memoryLimit},
	{"loaded code", `local t, s = {}, "return function() end --" .. ("x"):rep(1e5) while true do t[#t + 1] = loadstring(s)() wait() end`, memoryLimit},
	{"empty tables", `local t = {} while true do for i = 1, 1000 do t[#t + 1] = {} end wait() end`, memoryLimit},
	{"small tables", `local t while true do for i = 1, 1000 do t = {next = t, x = i} end wait() end`, memoryLimit},
	{"numbers", `local t, n = {}, 0 while true do for i = 1, 1000 do n = n + 1 t[n] = n * 0.5 end wait() end`, memoryLimit},
	{"scattered numbers", `local all = {} while true do local t = {} for i = 1, 1024 do t[i] = i + .1 + .1 + .1 + .1 + .1 + .1 + .1 end
		all[#all + 1] = t wait() end`, memoryLimit},
	{"keys", `local t, n = {}, 0 while true do for i = 1, 1000 do n = n + 1 t["k" .. n] = n end wait() end`, memoryLimit},
	{"sparse keys", `local t = {} while true do for i = 1, 1000 do t[math.random(6e7)] = "a string of some length, but not a shared one" end wait() end`, memoryLimit},
	{"tasks", `local function f() task(f) task(f) wait() wait() end f()`, memoryLimit},
	{"stacks", `local function f(n) if n > 0 then f(n - 1) else task(f, 1e4) wait() end end f(1e4)`, memoryLimit},
	{"arguments", `local function f(...) wait() f(1, ...) end f(unpack({}, 1, 8000))`, memoryLimit},
	{"print", `local s = ("x"):rep(1e6) while true do print(s) wait() end`, printLimit},
}

func (e endless) check(tb testing.TB, prepare func(*harness)) {
	h := newHarness(tb)
	main := h.load(e.source)
	prepare(h)
	err := h.runFunction(main)
	if err == nil || !strings.HasPrefix(err.Error(), "main.lua:") || !strings.Contains(err.Error(), e.limit) {
		tb.Errorf("%s: got %v, want %s", e.name, err, e.limit)
	} else if len(err.Error()) > 1000 {
		tb.Errorf("%s: the report is too long: %v", e.name, err)
	}
}

func TestWorkLimit(t *testing.T) {
	for _, e := range busy {
		e.check(t, func(h *harness) { h.spent = tickBudget - 3_000_000 })
	}
}

func TestSizeLimits(t *testing.T) {
	for _, e := range greedy {
		e.check(t, func(*harness) {})
	}
}

// leave fills memory with ballast that takes no real space.
func leave(bytes int) func(*harness) {
	return func(h *harness) {
		h.options.Roots = func(func(lua.LValue)) int { return maxMemory - bytes }
		h.allowance = 2 * bytes
	}
}

func TestMemoryLimit(t *testing.T) {
	for _, e := range hoarders {
		e.check(t, leave(8<<20))
	}
}

type keeper struct{ kept lua.LValue }

func (k keeper) Held(visit func(lua.LValue)) int {
	visit(k.kept)
	return 0
}

func TestWhatTheHostKeepsCounts(t *testing.T) {
	h := newHarness(t)
	text := lua.LString(strings.Repeat("x", 1e6))
	h.options.Roots = func(visit func(lua.LValue)) int {
		visit(&lua.LUserData{Value: keeper{text}})
		visit(&lua.LUserData{Value: keeper{text}})
		return 2e6
	}
	if got := h.reachable(); got < 3e6 || got > 3.1e6 {
		t.Errorf("counted %d bytes", got)
	}
}

func TestGarbageIsFree(t *testing.T) {
	h := newHarness(t)
	leave(1 << 20)(h)
	h.expectOutput(`
		local set, queue, stack = {}, {}, {}
		for tick = 1, 100000 do
			local key = {("x"):rep(3000)}
			set[key], set[queue[tick % 100] or 0], queue[tick % 100] = true, nil, key
			stack[#stack + 1] = tick stack[#stack] = nil
			task(wait) wait()
		end
		print(#stack)`, "0")
	if len(h.threads) > 5 {
		t.Errorf("made %d threads", len(h.threads))
	}
}

// What the census does not count must not stay alive either.
func TestCensusLeavesNothingHidden(t *testing.T) {
	h := newHarness(t)
	h.define("measure", func(*lua.LState) int {
		counted := h.reachable()
		var stats runtime.MemStats
		runtime.GC()
		if runtime.ReadMemStats(&stats); counted > 5<<20 || stats.HeapAlloc > 50<<20 {
			t.Errorf("counted %d bytes, with %d on the heap", counted, stats.HeapAlloc)
		}
		return 0
	})
	h.expectOutput(`
		for i = 1, 100 do
			local big = ("x"):rep(1e6)
			task(function() return big end)
		end
		wait() measure() print("measured")`, "measured")
}

// The manual gives 40 bytes for a number in a long list.
func TestALongListCostsWhatTheManualSays(t *testing.T) {
	const room = 90 << 20
	for count, fits := range map[int]bool{room / 41: true, 2 * room / 40: false} {
		h := newHarness(t)
		leave(room)(h)
		h.allowance = room
		err := h.run(fmt.Sprintf(`local t = {} for i = 1, %d do t[i] = i + 0.5 end wait()
			for i = 1, 2000 do local s = ("x"):rep(1e5) end`, count))
		if (err == nil) != fits {
			t.Errorf("%d numbers in %d bytes: %v", count, room, err)
		}
	}
}

// Work that waits for memory takes many times as long, so it must be billed as more.
func TestWorkOnMuchMemoryCostsMore(t *testing.T) {
	spent := func(source string, size int) int {
		h := waiting(t, fmt.Sprintf(source, size))
		if err := h.step(); err != nil {
			t.Fatal(err)
		}
		return tickBudget - h.budget
	}
	for source, sizes := range map[string][2]int{
		`local p = {} local last = p for i = 1, %d do p = {p} end last[1] = p wait() for i = 1, 3e5 do p = p[1][1][1][1] end`: {5000, 50_000},
		`local f local function last() return f end f = last for i = 1, %d do local g = f f = function() return g end end
			wait() local p = f for i = 1, 3e5 do p = p()()()() end`: {5000, 50_000},
		`local t = {} for i = 1, %d do t[i] = i end wait() for i = 1, 1.2e6 do local x = t[i * 7919 %% #t] end`: {1e4, 2e6},
		`local kept = ("x"):rep(%d) wait() for i = 1, 110 do local s = ("x"):rep(1e7) end`:                      {1, 16e6},
	} {
		if small, large := spent(source, sizes[0]), spent(source, sizes[1]); large < small*6/5 {
			t.Errorf("%s\ncosts %d with %d, and %d with %d", source, small, sizes[0], large, sizes[1])
		}
	}
}

func TestAnErrorNamesTheKeyThatDoesNotFit(t *testing.T) {
	endless{"insert", `table.insert({[5e6] = 1}, 1, 1)`, memoryLimit + ", in making room for every index of a table up to its key 5000000"}.check(t, leave(8<<20))
}

func TestRealUseIsWithinLimits(t *testing.T) {
	for _, source := range []string{
		`local t = {} for i = 1, 1e6 do table.insert(t, -i) end table.sort(t) local n = 0 for _ in pairs(t) do n = n + 1 end print(n)`,
		`local t = {} for i = 1e6, 1, -1 do t[i] = i end local n = 0 while #t > 0 do t[#t] = nil n = n + 1 end print(n)`,
		`local t = {} for i = 1, 1e6 do t["k" .. i] = i end print(t.k1000000)`,
		`local t = {} for i = 1, 2e4 do t[i] = "k" .. i * 7919 % 2e4 end table.sort(t)
			local n = 50 for i = 2, #t do n = n + (t[i - 1] < t[i] and 50 or 0) end print(n)`,
		`local t = {} for i = 1, 1e6 do t[i] = {x = i, y = i} end print(#t)`,
		`local n = 0 for i = 1, 5e4 do task(function() wait() n = n + 20 end) end wait() wait() print(n)`,
	} {
		newHarness(t).expectOutput(source, "1000000")
	}
}

// BenchmarkLimits measures how long each hostile script takes to reach its limit.
func BenchmarkLimits(b *testing.B) {
	for _, group := range [][]endless{busy, greedy, hoarders} {
		for _, e := range group {
			b.Run(e.name, func(b *testing.B) {
				for b.Loop() {
					e.check(b, func(*harness) {})
				}
			})
		}
	}
}
