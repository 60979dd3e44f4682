package stage_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stagerun/stage"
)

func checked(t *testing.T, files map[string]string) (*stage.Stage, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return stage.Check("main.lua")
}

func withLibrary(library string) map[string]string {
	return map[string]string{
		"main.lua":      `local lib = require "kit.lib" return function() print(lib) if false then require "kit.named" end end`,
		"kit/lib.lua":   library,
		"kit/named.lua": `return 42`, "kit/optional.lua": `return 42`, "kit/unnamed.lua": `return 0`,
	}
}

func TestLibrariesLoad(t *testing.T) {
	for _, library := range []string{
		`local function reload(name) return pcall(require, name) end return 42`,
		`if legacy_mode ~= false and not common and type(jit) ~= "table" then return 42 end`,
		`if love and love.math then return love.math.random() end return 42`,
		`if jit then require "ffi" end return 42`,
		`local os, setfenv, spread = os, setfenv, table.unpack or unpack return spread{42}`,
		`return (loadstring or load)("return function(x) return 2 * x end")()(21)`,
		`local pieces = {"2", "return 4"} return load(function() return table.remove(pieces) end)()`,
		`_G.answer = 41 rawset(_G, "answer", answer + 1) for name in pairs(_G) do return rawget(_G, name) end`,
		`return _G.absent or _G._G.math.floor(42.5)`,
		`return require((...):match(".*%.") .. "named")`,
		`return pcall(require, "absent") or select(2, pcall(require, "optional"))`,
		`local require = require return require "optional"`,
		`return pcall(require, "un" .. "named") or pcall(loadstring 'require "unnamed"') or 42`,
		// Version 1 ran these.
		`return select(2, pcall(function() if absent then end end)) == "unknown global" and 42`,
		`loadstring, _G, load = loadstring or 40, _G or 1, load or 1 return loadstring + _G + load`,
		`local function require() return 42 end return require "unnamed"`,
	} {
		s, err := checked(t, withLibrary(library))
		if err != nil {
			t.Errorf("%s\n%v", library, err)
			continue
		}
		var out strings.Builder
		if err := play(start(t, s, stage.Options{Print: &out}), nil, 2); err != nil || out.String() != "42\n" {
			t.Errorf("%s\nprinted %q, %v", library, out.String(), err)
		}
		if slices.ContainsFunc(s.Paths(), func(path string) bool { return strings.Contains(path, "unnamed") }) {
			t.Errorf("%s\ntook in a file that nothing names", library)
		}
	}
}

func TestSlipsStayErrors(t *testing.T) {
	for library, want := range map[string]string{
		`wiat(1)`:                            `lib.lua:1: unknown global "wiat" (did you mean "wait"?)`,
		`if palyer then end`:                 `unknown global "palyer" (did you mean "player"?)`,
		`hard_mode = 1 if hard_mod then end`: `unknown global "hard_mod" (did you mean "hard_mode"?)`,
		`return nil or fallback`:             `unknown global "fallback"`,
		`os.time()`:                          `os is not available: use now()`,
		`require "absent"`:                   `require: cannot read "absent.lua"`,
		`require("un" .. "named")`:           `module "unnamed" not found: a computed name finds only`,
		`loadstring("\nerror('x')", "=n")()`: `[string "n"]:2: x`,
		`assert(loadstring("x = = 1"))`:      `lib.lua:1: [string "x = = 1"]:1: syntax error`,
	} {
		if _, err := checked(t, withLibrary(library)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v\nwant %s", library, err, want)
		}
	}
	if _, err := checked(t, map[string]string{"main.lua": `return function() if legacy_mode then end end`}); err == nil {
		t.Error("a pattern may test an unknown global")
	}
}

func TestLoadedCodeIsCopiedAndHasASource(t *testing.T) {
	var first, second strings.Builder
	s := load(t, map[string]string{"main.lua": `local G, compile = _G, loadstring
		return loadstring [[count = 0 bullet{}:fire(0, 0, 0, 0) while true do wait(1) _G.count = count + 1 loadstring("print(count)")() end]]`})
	run := start(t, s, stage.Options{Print: &first})
	if err := play(run, nil, 2); err != nil {
		t.Fatal(err)
	}
	clone := run.Clone()
	clone.SetPrint(&second)
	for _, r := range []*stage.Run{run, clone} {
		if err := play(r, nil, 4); err != nil {
			t.Fatal(err)
		}
	}
	if first.String() != "1\n2\n3\n" || second.String() != "2\n3\n" {
		t.Errorf("the run printed %q, and its copy %q", first.String(), second.String())
	}
	if source := run.Source(1); source.String() != "main.lua:2" {
		t.Errorf("the bullet is from %v", source)
	}
}

func TestAdviceOnLateAssignments(t *testing.T) {
	const kind = " local k = bullet { steer = function(b) return v, b.angle end } "
	for source, noted := range map[string]bool{
		`local v = 1` + kind + `v = 2`:                                                         true,
		`v = 1` + kind + `return function() v = 2 end`:                                         true,
		`local v = 1 local function up() v = 2 end return function()` + kind + `task(up) end`:  true,
		`local v = 1 task(function() wait(1) v = 2 end)` + kind:                                true,
		`for i = 1, 2 do local v = i` + kind + `v = 2 end`:                                     true,
		`local function f() local v = 1` + kind + `for i = 1, 2 do v = i end end`:              true,
		`local t = {v = 1} bullet { place = function() return t.v, 0 end } t.v = 2`:            true,
		`local v = 1 local function f() return v end bullet { steps = {{speed = f}} } v = 2`:   true,
		`local v = 1 local s = {{speed = function() return v end}} bullet { steps = s } v = 2`: true,
		`local v v = 1` + kind:                                                                         false,
		`local v = 1 for i = 1, 2 do` + kind + `v = v + 1 end`:                                         false,
		`local v = 1` + kind + `v = 2` + kind:                                                          false,
		`local v = 1` + kind + `v = 2 k:derive {}`:                                                     false,
		`local v local function set() v = 1 end set()` + kind:                                          false,
		`local v = 1 local function f()` + kind + `v = v + 1 end f() f()`:                              false,
		`local v = 1 if now() > 0 then` + kind + `else v = 2 end`:                                      false,
		`local v = 1` + kind + `local v v = 2`:                                                         false,
		`local t = {v = 1} bullet { place = function() return t.v, 0 end } t.w = 2`:                    false,
		`local v = 1 enemy { on_death = function() return v end } v = 2`:                               false,
		`local s = shared bullet { place = function() return s.v, shared.v end } s.v, shared.v = 2, 2`: false,
	} {
		notes := load(t, map[string]string{"main.lua": source}).Advice()
		if noted != (len(notes) == 1) {
			t.Errorf("%s\ngave %q", source, notes)
		}
	}
	notes := load(t, map[string]string{"main.lua": "local v = 1\nbullet {\nplace = function() return v, 0 end }\nv = 2"}).Advice()
	if want := "main.lua:3: note: a formula reads v once, when line 2 defines its kind, and so never sees what line 4 assigns"; len(notes) != 1 || !strings.HasPrefix(notes[0], want) {
		t.Errorf("got %q", notes)
	}
}

func TestNoAdviceOnBundledFiles(t *testing.T) {
	files, _ := filepath.Glob("../patterns/*.lua")
	for _, file := range append(files, "showcase") {
		if s, err := stage.Load(file); err != nil || len(s.Advice()) > 0 {
			t.Errorf("%s has an error or advice: %v", file, err)
		}
	}
}
