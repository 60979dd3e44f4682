package sandbox

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/layout"
	"stagerun/script/sandbox/luagen"
)

// clone gives a copy that has printed nothing yet, and its estimated size.
func (h *harness) clone() (*harness, int) {
	clone := &harness{tb: h.tb, modules: h.modules, ticks: h.ticks, spent: h.spent, stream: h.stream}
	options := clone.vmOptions()
	options.Roots = h.options.Roots
	c := h.Copy(options)
	clone.VM = c.VM
	for _, task := range h.tasks {
		clone.tasks = append(clone.tasks, c.Thread(task))
	}
	return clone, c.Finish()
}

// observe steps once, and describes all that a script or a limit could tell of the VM.
func (h *harness) observe() string {
	h.out.Reset()
	err := h.step()
	if err != nil {
		h.tasks = nil
	}
	return fmt.Sprintf("tick %d: %q, error %v, budget %d, allowance %d, printed %d, census %d",
		h.ticks, h.out.String(), err, h.budget, h.allowance, h.printed, h.reachable())
}

func (h *harness) observeToEnd() (ticks []string) {
	for len(h.tasks) > 0 {
		ticks = append(ticks, h.observe())
	}
	return ticks
}

// checkCopies holds copies made before every tick to a run that is never copied, and gives the number of ticks.
func checkCopies(t *testing.T, name string, start func() *harness) int {
	t.Helper()
	want := start().observeToEnd()
	expect := func(who string, got, want []string) {
		if !slices.Equal(got, want) {
			t.Errorf("%s: %s differs:\n%s", name, who, cmp.Diff(want, got))
		}
	}
	original, chained := start(), start()
	var group sync.WaitGroup
	for tick := 0; tick < len(want) && !t.Failed(); tick++ {
		// Two goroutines copy at once. One copy runs beside the original, and the other is copied again first.
		var second *harness
		var copying sync.WaitGroup
		copying.Go(func() { second, _ = original.clone() })
		first, _ := original.clone()
		copying.Wait()
		if tick == len(want)/2 {
			// This one is over before the original goes on, so whatever they wrongly share shows on every run.
			early, _ := original.clone()
			expect("the copy that ran ahead", early.observeToEnd(), want[tick:])
		}
		if stride := 1 + len(want)/20; tick%stride == 0 {
			group.Go(func() { expect(fmt.Sprint("the copy made at tick ", tick), first.observeToEnd(), want[tick:]) })
			group.Go(func() {
				third, _ := second.clone()
				expect(fmt.Sprint("the copy of the copy made at tick ", tick), third.observeToEnd(), want[tick:])
			})
		}
		expect("the original", []string{original.observe()}, want[tick:tick+1])
		chained, _ = chained.clone()
		expect("a VM replaced by its copy at each tick", []string{chained.observe()}, want[tick:tick+1])
	}
	group.Wait()
	return len(want)
}

func TestCopiesOfGeneratedProgramsGoOnAlike(t *testing.T) {
	prelude := mustCompile(t, "prelude.lua", luagen.Prelude+`
		function pause() pcall(wait) end
		local plain = show
		function show(...) plain(...) pause() end`)
	count, ticks := max(*programs/10, 1), 0
	for seed := *firstSeed; seed < *firstSeed+count && !t.Failed(); seed++ {
		main := mustCompile(t, "main.lua", "print(run(function(...)\n"+luagen.Program(seed)+"end))")
		ticks += checkCopies(t, fmt.Sprint("seed ", seed), func() *harness {
			h := newHarness(t)
			env := h.NewEnv(nil)
			if _, err := h.Call(env.Function(prelude)); err != nil {
				t.Fatal(err)
			}
			h.tasks = []*Thread{h.Start(env.Function(main))}
			return h
		})
	}
	if ticks < 10*int(count) {
		t.Errorf("%d programs waited only %d times", count, ticks)
	}
}

// copyCases keep, across waits, the kinds of state that generated programs lack.
var copyCases = map[string]string{
	"cycles and object keys": `
		local a, f = {}, function() end
		local b = {a, [a] = 1, [f] = a, [true] = f, [1.5] = handle, [handle] = 2}
		a.b, a[a] = b, a setmetatable(a, a) a.__index = b
		for i = 1, 12 do b[{i}] = i wait() print(a[a] == a, b[a], b[f] == a, a[true] == f, b[handle], getmetatable(a) == a) end
		for k, v in pairs(b) do b[k] = nil wait() print(k, v) end`,
	"places of removed keys": `
		local t = {}
		for i = 1, 40 do t["k" .. i] = i end
		for i = 1, 60 do
			t["k" .. math.random(45)], t["k" .. math.random(45)] = nil, nil wait()
			t["k" .. math.random(45)] = i
			local keys = "" for k in pairs(t) do keys = keys .. k end print(keys)
		end`,
	"shared lists of keys": `
		local function make() return {x = 1, y = 2, z = 3} end
		local all = {make(), make(), {}, {}}
		for i = 1, 40 do
			wait() all[i % 4 + 1]["f" .. math.random(20)] = i
			for k, v in pairs(all[i % 4 + 1]) do print(k, v) end
		end`,
	"open upvalues of a sleeping task": `
		local n, list = 0, {}
		local function bump() n = n + 1 list = {list} return n end
		for i = 1, 3 do task(function() for j = 1, 5 do print(i, bump()) wait() end end) end
		task(function() local own = 5 task(function() for i = 1, 6 do own = own + n wait() print(own) end end) wait() wait() end)
		for i = 1, 3 do wait() n = n * 2 end`,
	"pcall, tail calls and varargs": `
		local function f(...) for i = 1, 3 do wait() print(i, ...) end error({...}) end
		print(xpcall(function() print(pcall(f, 1, nil, {})) f(2) end, function(e) wait() return e[1] end))
		local function last() return wait() end
		print(last()) task(wait) task(last) task(print, "unstarted", {}) return wait()`,
	"deep stacks": `
		local function f(n, ...) local kept = {n} if n % 5 ~= 1 then wait() end
			if n > 0 then f(n - 1, n, ...) end wait() print(kept[1], (function() return n end)(), ...) end
		f(35) f(9)`,
	"gmatch": `
		local words = ("one two three four"):gmatch("(%a)(%a+)")
		task(function() wait() print(words()) end)
		for first, rest in words do wait() print(first, rest) end
		for digit in string.gmatch(123, "%d") do wait() print(digit) end`,
	"environments": `
		local counter, m = require "counter", math
		total = 0 unpack = nil wait()
		function string.twice(s) return s .. s end
		m.pi = 3 wait()
		for i = 1, 3 do total = total + counter.next() table["f" .. i] = i wait() end
		print(total, unpack, ("a"):twice(), math.pi, m == math, require "counter" == counter, table.f2, require "late", later)
		wait() print(select) select = nil wait() print(select)`,
	"sparse keys": `
		local t = {}
		for i = 1, 30 do
			for j = 1, 10 do t[1e5 + math.random(400) * 1e4] = j % 3 > 0 and {t, j} or nil end wait()
			for k, v in pairs(t) do v[2] = v[2] + 1 if k % 7 == 0 then print(k, v[1] == t, v[2], #t) end end
		end`,
	"pooled threads": `
		for round = 1, 6 do
			for i = 1, round % 3 * 10 do task(function() wait() callback(print) end) end
			wait() wait() wait()
		end`,
	"capacities": `
		local t = {}
		for i = 1, 40 do t[#t + 1] = ("x"):rep(100) wait() if i % 7 == 0 then t[#t] = nil t[#t] = nil end end`,
	"an error":       `task(function() wait() wait() local x x.y = 1 end) wait()`,
	"the work limit": `local n = 1 while true do for i = 1, n do end print(n) n = n * 4 wait() end`,
	"the memory limit": `
		local t = {} while true do t[#t + 1] = ("x"):rep(1e5) print(#t) wait() end`,
}

func TestCopiesGoOnAlike(t *testing.T) {
	modules := map[string]*Chunk{
		"counter": mustCompile(t, "counter.lua", `local n = 0 return {next = function() n = n + 1 return n end}`),
		"late":    mustCompile(t, "late.lua", `later = 7`),
	}
	for name, source := range copyCases {
		start := func() *harness {
			h := newHarness(t)
			leave(1 << 20)(h)
			h.modules, h.spent = modules, tickBudget-100_000
			h.tasks = []*Thread{h.Start(h.load(source))}
			return h
		}
		checkCopies(t, name, start)
		ticks := start().observeToEnd()
		if last := ticks[len(ticks)-1]; strings.Contains(last, "error <nil>") == (name == "an error" || strings.HasSuffix(name, "limit")) {
			t.Errorf("%s ends with %s", name, last)
		}
	}
}

// node is a host's value in a chain.
type node struct {
	next  *node
	value lua.LValue
}

func (*node) String() string       { return "node" }
func (*node) Type() lua.LValueType { return lua.LTUserData }
func (n *node) Relink(c *Copy)     { n.next, n.value = Copied(c, n.next), c.Value(n.value) }

func TestHostValuesCopyThemselves(t *testing.T) {
	const length = 50_000
	// Recursion along the chain would overflow this.
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	first := &node{}
	data, constant := &lua.LUserData{Value: first}, &lua.LUserData{Value: 7}
	last := first
	for range length {
		last.next = &node{}
		last.value, last = tableOf(map[string]lua.LValue{"next": last.next}), last.next
	}
	last.next, last.value = first, data

	c := newHarness(t).Copy(Options{})
	head, headData := Copied(c, first), c.Value(data).(*lua.LUserData)
	c.Finish()
	if head == first || headData == data || headData.Value != head || c.Value(constant) != constant {
		t.Fatal("the wrong things are shared")
	}
	at := head
	for range length {
		if at.value.(*lua.LTable).RawGetString("next") != at.next {
			t.Fatal("a node was copied twice")
		}
		at = at.next
	}
	if at == last || at.next != head || at.value != headData {
		t.Error("the cycle does not close")
	}
}

// A new field must be copied, or be safe to share or to leave out. Decide which, and then list it here.
func TestCopyingKnowsEveryField(t *testing.T) {
	state := reflect.TypeFor[layout.State]()
	open, _ := state.FieldByName("open")
	frames, _ := reflect.TypeFor[layout.Thread]().FieldByName("frames")
	for structure, known := range map[reflect.Type]string{
		reflect.TypeFor[VM]():               "counters nesting api options group running diverted sample threads idle methods states",
		reflect.TypeFor[Thread]():           "vm registers ownNesting pendingResults failure origin startedBy started paused busy released index state saved standIn",
		reflect.TypeFor[Env]():              "globals self vm resolve files modules strings erased",
		reflect.TypeFor[sparsePart]():       "pages count inArray",
		reflect.TypeFor[gmatchState]():      "Matcher from",
		reflect.TypeFor[layout.Thread]():    "State registers frames segments first slots",
		reflect.TypeFor[layout.Group]():     "root global numbers",
		reflect.TypeFor[layout.Registers](): "Array Top GrowBy maxSize alloc handler",
		reflect.TypeFor[layout.Frame]():     "Index Fn Parent Pc Base LocalBase ReturnBase NArgs NRet TailCalls",
		reflect.TypeFor[layout.Table]():     "Metatable Array Others Strings Keys Places",
		reflect.TypeFor[lua.LFunction]():    "IsG Env Proto GFunction Upvalues",
		reflect.TypeFor[lua.LUserData]():    "Value Env Metatable",
		state:                               "G Parent Env Panic Dead Options _ Reg stack alloc Frame wrapped open hasErrorFunc Loop Context _",
		open.Type.Elem():                    "next reg index value closed",
		frames.Type:                         "segments last used",
	} {
		var names []string
		for field := range structure.Fields() {
			names = append(names, field.Name)
		}
		if got := strings.Join(names, " "); got != known {
			t.Errorf("%v has the fields\n%s\nand copying knows\n%s", structure, got, known)
		}
	}
	for field := range reflect.TypeFor[counters]().Fields() {
		if field.Type.Kind() != reflect.Int && field.Type.Kind() != reflect.Bool {
			t.Errorf("counters.%s would be shared by copies", field.Name)
		}
	}
}

var copySizes = map[string]string{
	"empty": `wait()`,
	"2000 tasks": `
		local function wobble(b) local t = 0 while true do t = t + 1 local s, a = t / 3, t / 7 wait() end end
		for i = 1, 2000 do task(wobble, handle) end`,
	"2000 closures and tables": `
		local all = {}
		for i = 1, 2000 do local b = {x = i, y = i / 3, path = {1, 2, 3}} all[i] = function() return b, i end end wait()`,
}

func waiting(tb testing.TB, source string) *harness {
	h := newHarness(tb)
	h.tasks = []*Thread{h.Start(h.load(source))}
	if err := h.step(); err != nil {
		tb.Fatal(err)
	}
	return h
}

func TestCopiesAreSmallAndKnowTheirSize(t *testing.T) {
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	for name, most := range map[string]int{"2000 tasks": 900_000, "2000 closures and tables": 2_000_000} {
		h, estimate := waiting(t, copySizes[name]), 0
		kept := make([]*harness, 20)
		before := heap()
		for i := range kept {
			kept[i], estimate = h.clone()
		}
		if each := (heap() - before) / len(kept); each > most || estimate < each*4/5 || estimate > each*3/2 {
			t.Errorf("%s: a copy takes %d bytes, and estimates %d", name, each, estimate)
		}
		runtime.KeepAlive(kept)
		runtime.KeepAlive(h)
	}
}

func BenchmarkCopy(b *testing.B) {
	for name, source := range copySizes {
		b.Run(name, func(b *testing.B) {
			h, bytes := waiting(b, source), 0
			b.ReportAllocs()
			for b.Loop() {
				_, bytes = h.clone()
			}
			b.ReportMetric(float64(bytes), "estimated-B")
		})
	}
}
