package sandbox

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestWait(t *testing.T) {
	for _, c := range []struct {
		source, want string
		ticks        int
	}{
		{`local a, b = wait(3) print(a, b)`, "nil\tnil", 2},
		{`print(select("#", wait()))`, "0", 2},
		{`return wait()`, "", 2},
		{`local function f() return wait() end local x, a, b = 5, f() print(x, a, b)`, "5\tnil\tnil", 2},
		{`print(pcall(wait, 3))`, "true", 2},
		{`task(wait, 3)`, "", 2},
		{`task(pcall, wait)`, "", 2},
		{`task(print, 1, 2)`, "1\t2", 1},
		{`print(pcall(function() wait() error("late", 0) end))`, "false\tlate", 2},
		{`print(pcall(pcall, function() wait() wait() return 1, 2 end))`, "true\ttrue\t1\t2", 3},
		{`print(xpcall(function() wait() error("x", 0) end, function(e) wait() return e .. "!" end))`, "false\tx!", 3},
		{`print(xpcall(error, error))`, "false\tnil", 1},
		{`for _, v in ipairs{1, 2} do wait() print(v) end`, "1\n2", 3},
		{`local function f(...) wait() return ... end print(f(1, nil, 3))`, "1\tnil\t3", 2},
		{`setmetatable({}, {__call = wait})() print("on")`, "on", 2},
		{`local function f(n) if n > 0 then f(n - 1) end wait() end f(20)`, "", 22},
		{`local n = 0 task(function() n = n + 1 wait() n = n + 1 end) wait() wait() print(n)`, "2", 3},
		{`print(pcall(table.sort, {1, 2}, wait)) wait()`, "false\tcannot wait here", 2},
		{`table.sort({1, 2}, function() print(pcall(error, "in")) end) wait()`, "false\tin", 2},
		{`print(callback(function() return select(2, pcall(wait)) end)) wait()`, "cannot wait here", 2},
	} {
		h := newHarness(t)
		if h.expectOutput(c.source, c.want); h.ticks != c.ticks {
			t.Errorf("%s: took %d ticks, want %d", c.source, h.ticks, c.ticks)
		}
	}
}

func TestGoto(t *testing.T) {
	for source, want := range map[string]string{
		`for i = 1, 4 do if i % 2 == 0 then goto continue end local x = i print(x) ::continue:: end`:                                           "1\n3",
		`for i = 1, 3 do for j = 1, 3 do if i * j == 4 then goto out end end end print("no") ::out:: print("out")`:                             "out",
		`local f, n = {}, 0 ::again:: local x = n n = n + 1 f[n] = function() return x end if n < 2 then goto again end print(f[1](), f[2]())`: "0\t1",
		`local f do local x = 1 f = function() return x end goto out end ::out:: local y = 2 print(f(), y)`:                                    "1\t2",
		`local f do local x = 1 ::a:: if f then goto b end f = function() return x end goto a end ::b:: local y = 2 print(f(), y)`:             "1\t2",
		`local n = 0 ::top:: wait() n = n + 1 if n < 3 then goto top end print(n)`:                                                             "3",
		`do goto a print(1) ::a:: print(2) end ::a:: print(3)`:                                                                                 "2\n3",
		`local i = 0 repeat local j = i i = i + 1 if j == 0 then goto on end print(j) ::on:: until j == 1`:                                     "1",
	} {
		newHarness(t).expectOutput(source, want)
	}
}

func TestCaller(t *testing.T) {
	newHarness(t).expectOutput(`print(here())
		local function tail() return handle:where() end
		print(tail())
		print(pcall(here))`, "1\n2\ntrue\t4")
}

func TestReleaseLeavesClosuresTheirVariables(t *testing.T) {
	h := newHarness(t)
	env := h.NewEnv(nil)
	thread := h.Start(env.Function(mustCompile(t, "a.lua", `local x = 7 function get() return x end pcall(wait) print("no")`)))
	if done, err := thread.Resume(); done || err != nil {
		t.Fatal(done, err)
	}
	thread.Release()
	got, err := h.Call(env.Function(mustCompile(t, "b.lua", `local a, b = 1, 2 return get()`)))
	if got != lua.LNumber(7) || err != nil || h.out.Len() > 0 {
		t.Errorf("got %v, %v, and printed %q", got, err, h.out.String())
	}
}

func TestReleaseOfTheRunningThreadWaitsForItsPause(t *testing.T) {
	h := newHarness(t)
	var thread *Thread
	h.api.Define("quit", h.api.Function("quit", func(*lua.LState) int { thread.Release(); return 0 }))
	thread = h.Start(h.load(`local x = 1 quit() callback(function() end) print(x) wait() print("no")`))
	if done, err := thread.Resume(); !done || err != nil || h.out.String() != "1\n" {
		t.Errorf("got %v, %v, and printed %q", done, err, h.out.String())
	}
}

func shortTask(tb testing.TB) (*harness, lua.LValue) {
	h := newHarness(tb)
	h.api.Define("fire", h.api.Function("fire", func(state *lua.LState) int { Caller(state); return 0 }))
	fn, err := h.Call(h.load(`return function() for i = 1, 3 do wait() fire() end end`))
	if err != nil {
		tb.Fatal(err)
	}
	return h, fn
}

func TestTasksAllocateNothing(t *testing.T) {
	h, fn := shortTask(t)
	allocations := testing.AllocsPerRun(100, func() {
		for resumes := range 5 {
			thread := h.Start(fn)
			for range resumes {
				if _, err := thread.Resume(); err != nil {
					t.Fatal(err)
				}
			}
			thread.Release()
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkResume(b *testing.B) {
	h, fn := shortTask(b)
	threads := make([]*Thread, 10_000)
	for i := range threads {
		threads[i] = h.Start(fn)
	}
	for i := 0; b.Loop(); i = (i + 1) % len(threads) {
		h.NewTick()
		if done, _ := threads[i].Resume(); done {
			threads[i].Release()
			threads[i] = h.Start(fn)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	api := NewAPI()
	for b.Loop() {
		New(api, Options{})
	}
}

func BenchmarkEvent(b *testing.B) {
	h, chunk := newHarness(b), mustCompile(b, "main.lua", `local x = math.pi return function() wait() end`)
	for b.Loop() {
		h.NewTick()
		if _, err := h.Call(h.NewEnv(nil).Function(chunk)); err != nil {
			b.Fatal(err)
		}
	}
}
