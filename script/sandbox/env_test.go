package sandbox

import (
	"fmt"
	"hash/fnv"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/sync/errgroup"
)

const vandal = `
	function string.shout(s) return s:upper() .. "!" end
	function math.clamp() return "clamped" end
	rawset(math, "pi", 3) table.insert(table, 1) table.sort(table) table.sort = nil
	setmetatable(math, {__index = function() return 0 end})
	shared, type = 1, nil
	print(("a"):shout(), math.clamp(), math.pi, table[1], table.sort, math.other, type)`

const vandalOutput = "A!\tclamped\t3\t1\tnil\t0\tnil"

func TestEnvsAreSeparate(t *testing.T) {
	h := newHarness(t)
	h.expectOutput(vandal, vandalOutput)
	h.expectOutput(`shared = shared or "new" print(("a").shout, math.clamp, math.pi > 3, #table, type(table.sort), shared)`,
		"nil\tnil\ttrue\t0\tfunction\tnew")
}

// The race detector sees any write to the shared library or chunk.
func TestVMsShareChunks(t *testing.T) {
	chunk := mustCompile(t, "main.lua", vandal)
	var group errgroup.Group
	for range 4 {
		group.Go(func() error {
			h := newHarness(t)
			return h.runFunction(h.NewEnv(nil).Function(chunk))
		})
	}
	if err := group.Wait(); err != nil {
		t.Error(err)
	}
}

func TestTablesOfOneConstructorAreSeparate(t *testing.T) {
	newHarness(t).expectOutput(`
		local function new(y) return {x = 1, y = y} end
		local function keys(t) local s = "" for k in pairs(t) do s = s .. k end return s end
		local a, b, c = new(2), new(2), new()
		a.p, b.q, c[0] = 1, 1, 1
		b.p, a.x = 1, nil
		print(keys(a), keys(b), keys(c), keys(new(2)), keys(new()))`, "yp\txyqp\tx0\txy\tx")
}

func TestRequire(t *testing.T) {
	h := newHarness(t)
	h.modules["counter"] = mustCompile(t, "counter.lua", `print("loading", ...) seen = nil return {n = 0}`)
	h.modules["empty"] = mustCompile(t, "empty.lua", ``)
	h.modules["loop"] = mustCompile(t, "loop.lua", `require "loop"`)
	for range 2 {
		h.expectOutput(`local c = require "counter" c.n = c.n + 1 print(require("counter").n, require "empty", seen)`,
			"loading\tcounter\n1\ttrue\tnil")
	}
	h.expectOutput(`print(pcall(function() return require "loop" end))`, "false\tloop.lua:1: loop or previous error loading module \"loop\"")
	h.expectOutput(`print(pcall(function() require "none" end))`, "false\tmain.lua:1: module \"none\" not found")
}

func TestGlobalAndNameOf(t *testing.T) {
	h := newHarness(t)
	main := h.load(`later = 1`)
	if value, ok := h.Global(main, "later"); value != lua.LNil || !ok {
		t.Errorf("an assigned name gave %v, %v", value, ok)
	}
	if _, ok := h.Global(main, "never"); ok {
		t.Error("found a name that nothing assigns")
	}
	maths, _ := h.Global(main, "math")
	if name := h.NameOf(maths.(*lua.LTable).RawGetString("floor").(*lua.LFunction)); name != "math.floor" || h.NameOf(main) != "" {
		t.Errorf("math.floor is named %q, and a script's function %q", name, h.NameOf(main))
	}
}

func TestDifferencesFromLua51(t *testing.T) {
	for source, want := range map[string]string{
		`print({}, print, handle, ("%s %s"):format({}, handle), 0/0, -(0/0))`:                    "table\tfunction\thandle\ttable handle\tnan\tnan",
		`print(getmetatable(""), getmetatable(handle), getmetatable(1))`:                         "false\tfalse\tnil",
		`print(("%d %d %x"):format(0/0, 1e300, -1), ("abc"):sub(2, 1e300))`:                      "0 9223372036854775807 ffffffffffffffff\tbc",
		`print(tonumber("inf"), tonumber("nan"), tonumber("-f", 16))`:                            "nil\tnil\t-15",
		`local z = 0 print(z * -1, -z, -0)`:                                                      "0\t-0\t-0",
		`local t = {1} t[5] = 5 print(#t, #setmetatable({}, {__len = function() return 9 end}))`: "5\t9",
		`print("a\27[31m\nb\r")`: "a\\x1b[31m\nb\\r",
		`local s = "" for k in pairs{z = 1, a = 2, [0] = 3, "x"} do s = s .. k end print(s)`:                             "1za0",
		`print(next(math)) print(xpcall(math.max, print, 1, 2))`:                                                         "abs\tfunction\ntrue\t2",
		`local t = {"bb", "a", "aa", "b"} table.sort(t, function(a, b) return #a < #b end) print(unpack(t))`:             "a\tb\tbb\taa",
		`local seen = {} for i = 1, 200 do seen[math.random(2, 4)] = true end print(seen[1], seen[2], seen[4], seen[5])`: "nil\ttrue\ttrue\tnil",
	} {
		newHarness(t).expectOutput(source, want)
	}
}

// Stored replays depend on every one of these values.
func TestPortableValuesNeverChange(t *testing.T) {
	h, sum := newHarness(t), fnv.New64a()
	check, err := h.Call(h.load(readFile(t, "testdata/portable.lua")))
	if err == nil {
		_, err = h.Call(check, h.api.Function("report", func(state *lua.LState) int {
			fmt.Fprintln(sum, float64(state.CheckNumber(1)))
			return 0
		}))
	}
	if want := uint64(0xeefcd9460b01f2f8); err != nil || sum.Sum64() != want {
		t.Errorf("got %#x, %v; want %#x", sum.Sum64(), err, want)
	}
}
