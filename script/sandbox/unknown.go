package sandbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
	"stagerun/script/sandbox/layout"
)

const (
	useRequire = `put the code in a file and use require "name"`
	useGlobals = "each event has its own globals, which _G holds"
	useModulo  = "use %, math.floor and powers of two"
)

// leftOutOfLua says what to use in place of each name that some version of Lua has and scripts lack.
var leftOutOfLua = map[string]string{
	"os":              "use now() for time, and math.random, which the stage's seed drives, for chance",
	"io":              "use print for output, and require or the event's args for data",
	"coroutine":       "use task(fn, ...) to start one and wait(ticks) to pause it",
	"debug":           "errors already show the call stack; use print to look at values",
	"loadfile":        useRequire,
	"dofile":          useRequire,
	"package":         useRequire,
	"module":          "return a table from the file",
	"_ENV":            useGlobals,
	"getfenv":         useGlobals,
	"setfenv":         useGlobals,
	"bit":             useModulo,
	"bit32":           useModulo,
	"jit":             "this is not LuaJIT; remove the call",
	"utf8":            "use string.byte and patterns",
	"rawlen":          "use #",
	"collectgarbage":  "memory is collected without it; remove the call",
	"gcinfo":          "memory is collected without it; remove the call",
	"newproxy":        "use a table with a metatable",
	"math.randomseed": "each event's stream is already seeded; set seed in the stage file, or pass --seed",
	"math.mod":        "use math.fmod or %",
	"math.type":       "every number is a float; test x % 1 == 0",
	"math.tointeger":  "use math.floor",
	"string.dump":     useRequire,
	"string.gfind":    "use string.gmatch",
	"table.foreach":   "use a for loop over pairs",
	"table.foreachi":  "use a for loop over ipairs",
	"table.move":      "use a for loop",
	"table.setn":      "a table's length follows from its contents; remove the call",
	"table.unpack":    "in Lua 5.1 it is called unpack",
	"table.pack":      `use {n = select("#", ...), ...}`,
}

// habits is the same for names that authors bring from elsewhere.
var habits = map[string]string{
	"arg":       `use "..." for extra arguments, and the pattern's parameter for the event's args`,
	"self":      "a task is given its owner as its first argument, and boss() gives the boss",
	"ran":       "use random(low, high) or math.random",
	"rnd":       "use random(low, high) or math.random",
	"rand":      "use random(low, high) or math.random",
	"task.Wait": "use wait(ticks)",
	"task.New":  "use task(fn, ...), or thing:task(fn, ...)",
}

// Unknown explains a name from Chunk.Reads that neither the VM nor the written names provide.
func (vm *VM) Unknown(name string, written []string) (message string, unknown bool) {
	global, _, dotted := strings.Cut(name, ".")
	if slices.Contains(written, name) || slices.Contains(written, global) || slices.Contains(written, "_G."+global) {
		return "", false
	}
	advice := cmp.Or(leftOutOfLua[name], habits[name])
	known := slices.Clone(written)
	if dotted {
		table, ok := library.globals[global].(*lua.LTable)
		if !ok && advice == "" {
			return "", false
		} else if !ok {
			return name + " is not available: " + advice, true
		}
		for member := range layout.TableOf(table).Strings {
			known = append(known, global+"."+member)
		}
	} else {
		known = slices.AppendSeq(slices.AppendSeq(known, maps.Keys(library.globals)), maps.Keys(vm.api.globals))
	}
	switch {
	case slices.Contains(known, name):
		return "", false
	case advice != "":
		return name + " is not available: " + advice, true
	case dotted:
		return "unknown library member " + quote(name) + suggestMember(name, known), true
	case library.members[name] != "":
		return "unknown global " + quote(name) + " (did you mean " + quote(library.members[name]) + "?)", true
	}
	return "unknown global " + quote(name) + diag.Suggest(name, known), true
}

// suggestMember compares what follows the dot, so that the common prefix does not make every member look near.
func suggestMember(name string, known []string) string {
	global, member, _ := strings.Cut(name, ".")
	var members []string
	for _, candidate := range known {
		if other, ok := strings.CutPrefix(candidate, global+"."); ok {
			members = append(members, other)
		}
	}
	return diag.Suggest(member, members)
}

func suggest(name string, members map[string]lua.LValue) string {
	names := slices.Sorted(maps.Keys(members))
	return cmp.Or(diag.Suggest(name, names), " (it has "+strings.Join(names, ", ")+")")
}
