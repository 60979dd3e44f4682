package script

import (
	"fmt"
	"strings"
	"testing"
)

// edgeStage has 40 bullets of a kind run a body for ever, each after some setup. A body does what may fail
// only after a few ticks, when its tasks are parked.
func edgeStage(kind, setup, body string) string {
	return `local k, spark, n, flag, config = bullet { life = 200, ` + kind + ` }, bullet { life = 2 }, 0, true, { n = 0 }
level = 0
return function()
  shared.wind = 1
  local foe, all = enemy { health = 9 }:spawn(0, 100), k:ring(0, 0, 0.5, 0, 40):members()
  for i, b in ipairs(all) do
    ` + setup + `
    b:task(function() local t = 0 while true do t = t + 1
      ` + body + `
    wait() end end)
  end
  for _ = 1, 12 do wait() print(n, 1 / n, flag, config.n, level, all[7]:motion()) end
end`
}

func sameBothWays(t *testing.T, kind, setup, body string) {
	t.Helper()
	source := edgeStage(kind, setup, body)
	if first := newSoloRun(t, source).step(weave); !strings.Contains(first, "error <nil>") {
		t.Errorf("%s | %s | %s\nfails before anything is compiled: %s", kind, setup, body, first)
	}
	if difference, _ := runBothWays(t, source, 12, 9); difference != "" {
		t.Errorf("%s | %s | %s\n%s", kind, setup, body, difference)
	}
}

func TestCompiledTasksAtEdges(t *testing.T) {
	for _, body := range []string{
		"_G.level = _G.level + 1 b:rotate(level)",
		"b:rotate(level) _G.level = i",
		"n = -(t - t) b:rotate(math.atan2(n, -1))",
		"config.n = -(t - t) n = config.n",
		"local o = {} o.speed = t b:change(o)",
		"local o = { speed = 1 } o.speed = t b:change(o)",
		"local o = { speed = 1, turn = t } local p = o b:change(p)",
		"b:change { speed = 1, speed = t }", "b:change {}", "b:look {}",
		"b:change { y = t, angle = i, x = 3, speed = 1, drift_y = 1, accel = 0.1 }",
		"b:change { turn = t } b:change({ homing = 1 }, 2) b:rotate(3)",
		"if t > 6 then n = flag + 1 end", "if t > 6 then n = -flag end", "if t > 6 and flag < 1 then n = 1 end",
		"if t > 6 then n = (t > i) * 2 end", "if t > 6 then n = true + t end", "if t > 6 then n = flag % 2 end",
		"if t > 6 and 'a' < 'b' then n = n + 1 end", "if t > 6 and '1' < t then n = n + 1 end", "n = '2' * t", "n = -'2' + t",
		"if t > 6 then n = nil + t end", "if t > 6 then n = math.max(flag) end", "if flag == 1 or t == '3' or t == true then n = n + 1 end",
		"if t then n = n + 1 end if not (t - t) then n = 0 end",
		"n = math.log(t + 1, 2) + math.atan(t, 2)", "n = now(1) + elapsed(2)", "n = math.random(t > 6 and 0 or 2)", "n = math.random(2.7) + math.random(-1.5, 1.5)",
		"if t > 6 then n = math.random(1, 2, 3) end", "n = random(1, 2, 3) + aim(1, 2, 3)", "if t > 6 then n = math.random(nil) end",
		"local nan = (t - t) / 0 if not (nan < 1) then n = n + 1 end if nan ~= nan then n = n + 2 end if nan >= nan then n = n + 4 end",
		"local nan = (t - t) / 0 n = math.min(nan, 1) config.n = math.max(1, nan)", "n = t / 0 * 0", "local x = t / 0 n = x - x", "n = t % 0 config.n = t % math.huge",
		"n = math.floor(t / 0) config.n = math.floor(-(t - t))", "n = t * 1e300 config.n = math.floor(t * 1e18 + 0.5)", "n = (-t) ^ 0.5", "n = math.sin(t / 0)",
		"n = sin(t * 1e30) config.n = cos(t * 1e17)", "n = aim(player.x, player.y) config.n = atan2(t - t, -(t - t))", "n = aim(t * 1e30, 0.1)",
		"for j = 1, 3, t - t do n = n + 1 end", "for j = 1, (t - t) / 0 do n = n + 1 end", "for j = 1, 2 do j = j + 5 n = n + j end",
		"wait(t > 6 and 1e9 or 0.001)", "wait(t > 6 and -1 or 1)", "wait(t > 4 and 0 / 0 or 1)", "wait(-(t - t))", "wait(1, 2)", "wait(1.25) b:rotate(t)", "pcall(wait, 1) b:rotate(t)",
		"spark:ring(0, 0, 1, 0, t > 6 and 2.5 or 2)", "spark:fan(0, 0, 1, 0, t > 6 and 0.5 or 2, 9)", "spark:ring(0, 0, 1, 0, t / 3)", "spark:ring(0, 0, 1, 0, t % 2)",
		"b:set(nil, nil, 2)", "b:set(1, t * 400, nil, 'smooth')", "b:rotate(t * 1e7)", "b:set(-t, -t * 1e5, 0.2)", "b:teleport(t * 1e3, 0) n = b:motion()",
		"if t == 6 then all[i % 40 + 1]:kill() end b:rotate(1)", "if t == 6 and i == 9 then cos = sin math.floor = math.ceil end b:rotate(cos(t) + math.floor(t / 3))",
		"if t == 6 and i == 9 then setmetatable(config, { __index = function() return 2 end }) config.n = nil end b:rotate(config.n)",
	} {
		sameBothWays(t, "", "", body)
	}
	for _, field := range plainFields {
		for _, value := range []string{"0", "-1", "1", "2", "1e-50", "999", "1e5", "-1e6", "1e7"} {
			sameBothWays(t, "", "", strings.NewReplacer("F", field, "V", value).Replace("b:change { F = t > 6 and V or 0.5 }"))
		}
	}
}

func TestCompiledTasksWithTables(t *testing.T) {
	for _, table := range []string{
		"{ 1, 2, 3 }", "{}", "{ 1, nil, 3 }", "{ 1, 2, nil }", "{ 1, false, '3' }", "{ 0 / 0, -0, 1 / 0 }", "{ i, [1e6] = 2, [0.5] = 3 }", "_G", "math",
		"setmetatable({ 1 }, { __index = { 4, 5, speed = 1 }, __len = function() return 2 end })", "i % 2 == 0 and { 1 } or { 1, 2 }", "'abc'",
		"{ speed = 1, life = i }", "{ life = 0 }", "{ min_speed = 2, max_speed = 1 }", "{ color = 'rde' }",
		"{ color = 'blue', shape = 'star' }", "{ color = i * 9 }", "{ glow = i > 9, size = '2' }", "{ bounces = 2 }",
		"{ ring = 2.5 }", "{ ring = i * 9 }", "{ fan = 2 }", "{ stack = 2, gap = -0 }", "{ ['ring\\0'] = 2 }", "{ speed = function() return 1 end }",
		"{ size = 2, ['size\\0size'] = 2 }", "{ ring = 2, ['ring\\0'] = 2 }",
	} {
		for _, body := range []string{
			"n = #c", "n = c[1] or 9", "n = c[t % 5] or 9", "n = c[t / 8] or 9", "n = c[0 / 0] or c[-1] or c[1e20] or 9",
			"for j, v in ipairs(c) do n = j config.n = v end", "for j, v, none in ipairs(c) do n = none or v wait() end", "for _ in ipairs(c), c, t / 8 do wait() end",
			"b:change(c)", "b:look(c, 2)", "spark:volley(0, 0, 1, 0, c)", "sound(c[3])",
		} {
			sameBothWays(t, "", "local c = "+table, "if t > 5 then "+body+" end")
		}
	}
}

func TestCompiledTasksWithCapturedLocals(t *testing.T) {
	for _, body := range []string{
		"local function f() t = t + 1 end while true do f() wait() b:rotate(t) wait() t = t * 2 f() end",
		"local a, c, d, e = 1, 2, 3, 4 local function f() return a + c + d + e end local function g() return f() end while true do a = g() wait() n = a end",
		"local x = 0 config[i] = function() x = x > 3 and 'big' or x + 1 end while true do if i == 29 then config[20]() end wait() b:rotate(x) end",
		"local x = 0 if i == 9 then task(function() while true do print(x) wait() end end) end for _ = 1, 7 do x = x + 1 wait() end if t then return x end",
		"for j = 1, 3 do local function f() return j end wait() wait() n = n + f() end",
		"local on = true local function f() return on end while true do on = not on if on then n = n + 1 end wait() end",
		"local x = 1 local function f() return x end while true do x = b:motion() wait() for j = 1, 2 do local y = j if y > 1 then break end end end",
		// What Lua reads of a number that changes in place stays as it was.
		"if t == 6 then config[b] = i elseif t == 9 then print(config[b], i) else i = i + 1 end",
	} {
		sameBothWays(t, "", "", body)
	}
}

func TestCompiledTasksOfEveryKindOfBullet(t *testing.T) {
	for _, kind := range [][2]string{
		{"", "b:attach(foe, 20, i, 3)"},
		{"turn = 2, accel = 0.1, max_speed = 1", ""},
		{"delay = 8", ""},
		{"homing = 2", ""},
		{"", "b:move(i, 9, 20)"},
		{"place = function(b) return b.age, b.age * 2 end", ""},
		{"steer = function(b) return 1, b.angle + 2 end", ""},
		{"steps = { { speed = 3, angle = 90, over = 20 } }", ""},
		{"", "b:task(function() while true do b:rotate(1) wait() end end)"},
	} {
		for _, body := range []string{
			"b:rotate(5)", "b:set(1, 5) n, config.n = b:position()", "b:teleport(1, 2) n, config.n = b:motion()", "b:teleport(1, 2) b:rotate(5)",
			"b:look { alpha = 0.5 } n, config.n = b:motion() b:rotate(1)", "b:set(2) b:rotate(1)", "b:change { drift_x = 1, turn = 1 }",
			"b:set(t / 7, t * 100.1) b:rotate(0.1) n, config.n = b:motion()", "b:set(t / 7) n, config.n = b:motion()", "b:set(1, 2, 3) wait() b:set(2, 0.7) n, config.n = b:motion()",
			"n, config.n = b:velocity() b:move(t, i, t % 2)", "b:change { max_speed = 2, life = 3, edge = 'wrap' }",
		} {
			sameBothWays(t, kind[0], kind[1], "if t > 5 then "+body+" end")
		}
	}
	for _, kind := range []string{
		"place = function(b) return 1 / b.v, 0 end", "steer = function(b) return 1 / b.v, 0 end", "turn = function(b) return 1 / b.v end",
		"steps = { { speed = function(b) return 1 / b.v end } }", "size = function(b) return 1 / b.v end",
	} {
		sameBothWays(t, "", "if i == 1 then spark = bullet { life = 3, values = { 'v' }, "+kind+" } end", "spark:fire(0, 0, 1, 0, 7 - t) n = n + 1")
	}
}

func TestCompiledTasksWithManyInputs(t *testing.T) {
	for _, draws := range []int{63, 64, 65, 129, 240, 257} {
		sameBothWays(t, "", "", fmt.Sprintf("local last for _ = 1, %d do last = math.random() end b:rotate(last)", draws))
	}
}

func TestCompiledTasksWithOddArguments(t *testing.T) {
	for _, body := range []string{
		"if t > 3 then n = b:position() config.n = 1 / n end b:teleport(-(t - t), 0) b:set(-(t - t), -(t - t))",
		"local s, a = b:motion() config.n = math.atan2(s, -1) + 3 * math.atan2(a, -1) b:set(-(t - t), -(t - t))",
		"local z = -(t - t) config.n = math.atan2(z % 3, -1) + 3 * math.atan2(math.floor(z), -1) + 9 * math.atan2(sin(z), -1) + 27 * math.atan2(z ^ 1, -1)",
		"local z = -(t - t) config.n = math.atan2(random(z, z), -1) + 3 * math.atan2(math.min(z, 0), -1) + 9 * math.atan2(math.sqrt(z), -1) + 27 * math.atan2(atan2(z, 1), -1) + 81 * math.atan2(cos(90 + z), -1)",
		"local z = -(t - t) for j = z, 0 do config.n = math.atan2(j, -1) end n = z / 1 + z * 1 - 0",
		"if i == 1 and t == 6 then stop_time(3) end b:rotate(2) spark:fire(0, 0, 1, t)",
		"if t > 6 then b:set(2e9, 0) end", "if t > 6 then b:kill() end n = n + 1", "if t > 6 then b:kill() b:rotate(1) end",
		"local function f(...) wait() end f(1)", "b:rotate(1, nil, nil, 5) b:teleport(1, 2, 3) b:kill(3)",
		"if t > 6 then spark:fire(0, 0, 1, 0, nil) end", "if t > 6 then spark.fire(b, 0, 0, 1, 0) end", "if t > 6 then n = b.position(foe) end",
		"if t > 6 then b:look({ x = 1 }) end", "if t > 6 then b:look({ size = 2 }, 3, 'smooth') end", "if t > 6 then b:change({ x = 1, speed = 1 }, t - 7) end",
		"if t > 6 then foe.set(b, 1, 2) end", "if t > 6 then b:set(1, 2, 3, 'Smooth') end", "if t > 6 then b:set(1, 2, 3, 1) end",
		"if t > 6 then n = math.ldexp(t, 2) + math.deg(t) + math.exp(t) + math.fmod(t, 2) end", "if t > 6 then n, config.n = math.modf(t / 3) end", "if t > 6 then n, config.n = math.frexp(t) end",
		"n = math.log(t, 10)", "n = math.atan(t, 2)", "if t > 6 then n = math.floor(t, 'x') end", "if t > 6 then n = math.max(t, 1, nil) end", "n = sin(t, 2) + atan2(t, 2, 3)",
	} {
		sameBothWays(t, "", "", body)
	}
}

func TestCompiledTasksAmongOtherLua(t *testing.T) {
	for _, c := range [][2]string{
		{"local function f(x, on) wait() on = true end", "f(t) b:rotate(t)"},
		{"local function f() return wait() end", "f() b:rotate(t)"},
		{"local function f() return wait() end", "local x = f() n = x or t"},
		{"local function f() wait() end", "local x, y = f() n = x or y or t b:set(1, 2, f())"},
		{"local function f() wait() return 1, 2 end", "b:set(f()) b:change { speed = f() }"},
		{"local function f() wait() return 1, 2 end", "n = n + f() config.n = math.max(0, f())"},
		{"local function g(x) wait() return x end local function f(x) return g(x + 1) end", "if f(t) > 5 then error('x', 2) end"},
		{"local function g(x) wait() return x.y end local function f(x) return g(x > 3 and 1 or config) end", "f(t)"},
		{"local f = setmetatable({}, { __call = function(_, x) wait() return x end })", "b:rotate(f(t))"},
		{"local f = setmetatable({}, { __mod = function(_, x) return x end, __pow = function() return 2 end })", "b:rotate(f % t + f ^ t)"},
		{"", "for _, j in ipairs { 1, 2, 3 } do wait() wait() b:rotate(j) end"},
		{"local c = i % 2 == 0 and config or setmetatable({}, { __index = config })", "b:rotate(c.n) config.n = config.n + 1"},
		{"local c = i % 2 == 0 and config or { n = 3 }", "c.n = c.n + 1 b:rotate(config.n)"},
		{"local c = setmetatable({ n = i % 3 == 0 and i or nil, b = all[i - i % 2] or b }, { __index = config })", "c.b:rotate(c.n) if i == 7 then config.n = t end"},
		{"config.__index = config local c = setmetatable({ n = i % 3 == 0 and i or nil, b = b }, config)", "c.b:rotate(c.n) config.n = config.n + i % 2"},
		{"config.__index = config local c = setmetatable({ n = i % 9 > 0 and i or nil }, config)", "c.n = c.n + 1 n = c.n"},
		{"local c = all[i % 40 + 1]", "b:rotate(1) local d = c wait() n = n + d:motion()"},
		{"local c = all[9]", "local d = c wait() wait() if d == b then n = n + 1 end"},
		{"local m = math", "b:rotate(math.pi) m.pi = i"},
		{"math.k = 1", "math.k = math.k + 1 b:rotate(math.k)"},
		{"local w = b:task(function() wait(3) wait(3) wait() end) task(function() await(w) n = n * 2 end)", "n = n + 1"},
		{"local w = b:task(function() wait() end)", "if t == 3 then b:task(function() wait(5) end) end if t > 3 and w:alive() then n = n + 1 end"},
		{"local w = b:task(function() while true do b:rotate(1) wait() end end)", "if t == 6 + i % 3 then w:cancel() end"},
		{"if i == 1 then on_shoot(function() level = now() if now() == 6 then wait, config.n = function() error('w') end, 'x' end end) end", "b:rotate(level)"},
		{"if i == 1 then spark = laser { life = 3, values = { 'v' }, path = function(b) return b.along / b.v, 0 end } end", "spark:fire(0, 0, 1, 0, 7 - t) n = n + 1"},
		{"if i == 1 then spark = laser { life = 3, length = 9 } end", "spark:ring(0, 0, 1, 0, 9) n = n + 1"},
		{"", "if t == 6 and i == 20 then foe:kill() end local x = foe:position() b:rotate(x)"},
	} {
		sameBothWays(t, "", c[0], c[1])
	}
}

// A task that has ended is reused unless a script has its handle, by whatever route that came.
func TestHandlesOfEndedTasksStayTheirOwn(t *testing.T) {
	for _, start := range []string{
		"h = task(f)", "h = b:task(f)", "h = start()", "_, h = pcall(task, f)", "_, h = xpcall(start, print)", "h = starter.x",
		"for each in task, f do h = each break end",
	} {
		sameBothWays(t, "", `local function f() n = n + 1 wait(2) n = n + 1 end local function start() return task(f) end
			local starter, kept, h, _ = setmetatable({}, { __index = start }), {}`,
			"start() "+start+" kept[t] = h if t > 4 then print(kept[t - 4]:alive()) await(kept[t - 4]) kept[t - 4]:cancel() end")
	}
}
