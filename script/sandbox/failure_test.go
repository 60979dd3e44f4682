package sandbox

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestReports(t *testing.T) {
	for source, want := range map[string]string{
		`wiat()`:                                `unknown global "wiat" (did you mean "wait"?)`,
		`speed = 1 print(sped)`:                 `unknown global "sped" (did you mean "speed"?)`,
		`floor(1)`:                              `unknown global "floor" (did you mean "math.floor"?)`,
		`os.time()`:                             `os is not available: use now() for time`,
		`getfenv(1)`:                            `getfenv is not available`,
		`math.randomseed(1)`:                    `math.randomseed is not available: each event's stream`,
		`math.flor(1)`:                          `unknown library member "math.flor" (did you mean "floor"?)`,
		`print(math.pii * 2)`:                   `unknown library member "math.pii" (did you mean "pi"?)`,
		`("x"):uper()`:                          `attempt to call method 'uper' (a nil value) (did you mean "upper"?)`,
		`handle:wher()`:                         `handle: unknown method "wher" (did you mean "where"?)`,
		`local h = handle h.x = 1`:              `attempt to index local 'h' (a userdata value)`,
		`fail()`:                                `the whole story`,
		`error{message = "mine"}`:               `mine`,
		`error{}`:                               `error was called with a table value`,
		`task(5)`:                               `attempt to call a number value`,
		`task(math.floor)`:                      `bad argument #1 to 'floor' (number expected, got no value)`,
		`table.sort({1, "a"})`:                  `attempt to compare string with number`,
		`next({}, "absent")`:                    `invalid key to 'next'`,
		`table.sort({1, 2}, wait)`:              `cannot wait in a function that table.sort calls`,
		`for _ in function() wait() end do end`: `cannot wait in the iterator of a for loop`,
		`callback(function() wait() end)`:       `cannot wait outside a task`,
		`pcall(callback, function() error("inner") end)`:                      `inner`,
		`print(setmetatable({}, {__index = function() return wait() end}).x)`: `cannot wait in a metamethod`,
		`print(setmetatable({}, {__concat = wait}) .. 1)`:                     `cannot wait in a metamethod`,
	} {
		if err := newHarness(t).run("\n" + source); err == nil || !strings.HasPrefix(err.Error(), "main.lua:2: "+want) {
			t.Errorf("%s\ngave %v\nwant %s", source, err, want)
		}
	}
}

func TestPcallSeesOnlyFixedText(t *testing.T) {
	newHarness(t).expectOutput(`
		for _, f in ipairs{fail, function() return wiat end, function() return handle.wher end, function() math.flor() end} do
			print(select(2, pcall(f)))
		end`, "short\nunknown global\nunknown method\nmain.lua:2: attempt to call field 'flor' (a nil value)")
}

func TestCallStack(t *testing.T) {
	err := newHarness(t).run(`local function inner() error("oh\27") end
		local o = {} function o:outer() inner() end
		task(function() o:outer() end)`)
	want := `main.lua:1: oh\x1b
  in function inner (main.lua:1)
  in function outer (main.lua:2)
  in the function defined at line 3 (main.lua:3)
  in a task started at main.lua:3`
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestGoPanicBecomesAnError(t *testing.T) {
	h := newHarness(t)
	h.api.Define("broken", h.api.Function("broken", func(*lua.LState) int { panic("bug") }))
	if err := h.run(`pcall(broken)`); err == nil || !strings.HasPrefix(err.Error(), "main.lua:1: internal error: bug") {
		t.Errorf("got %v", err)
	}
}

func TestUnknownAcceptsWhatExists(t *testing.T) {
	h := newHarness(t)
	for _, name := range []string{"wait", "pairs", "math.floor", "math.clamp", "mine", "mine.field", "handle.x", "os.time"} {
		if message, unknown := h.Unknown(name, []string{"mine", "math.clamp"}); unknown {
			t.Errorf("%s: %s", name, message)
		}
	}
}
