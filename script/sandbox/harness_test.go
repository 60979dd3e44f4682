package sandbox

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
)

// handle stands for the engine's small value types.
type handle uint32

func (handle) String() string       { return "handle" }
func (handle) Type() lua.LValueType { return lua.LTUserData }

// harness is a VM with the least of an engine: wait, task, callback, here, fail and a handle.
type harness struct {
	*VM
	tb      testing.TB
	out     strings.Builder
	modules map[string]*Chunk
	tasks   []*Thread
	ticks   int
	stream  detmath.Stream
	// spent is taken from the budget of each tick.
	spent int
}

func newHarness(tb testing.TB) *harness {
	h := &harness{tb: tb, modules: map[string]*Chunk{}, stream: detmath.NewStream(1, "test", 0)}
	h.VM = New(harnessAPI(), h.vmOptions())
	return h
}

func (h *harness) vmOptions() Options {
	return Options{Host: h, Print: &h.out, Random: func() *detmath.Stream { return &h.stream }}
}

func harnessAPI() *API {
	api := NewAPI()
	for name, fn := range map[string]func(*harness, *lua.LState) int{
		"wait": (*harness).Yield,
		"task": func(h *harness, state *lua.LState) int {
			var args []lua.LValue
			for n := 2; n <= state.GetTop(); n++ {
				args = append(args, state.Get(n))
			}
			h.tasks = append(h.tasks, h.Start(state.Get(1), args...))
			return 0
		},
		"callback": func(h *harness, state *lua.LState) int {
			result, err := h.Call(state.Get(1))
			if err != nil {
				h.Fail(state, err)
			}
			state.Push(result)
			return 1
		},
		"here": func(_ *harness, state *lua.LState) int {
			_, line := Caller(state)
			state.Push(lua.LNumber(line))
			return 1
		},
		"fail": func(h *harness, state *lua.LState) int {
			h.Raise(state, "short", "the whole story")
			return 0
		},
	} {
		api.Define(name, api.Function(name, func(state *lua.LState) int { return fn(HostOf[*harness](state), state) }))
	}
	methods := api.Members("handle", map[string]lua.LValue{"where": api.globals["here"]})
	api.SetHandleMetatable(tableOf(map[string]lua.LValue{"__index": methods}))
	api.Define("handle", handle(1))
	return api
}

// define adds a Go function to the harness's own API.
func (h *harness) define(name string, fn lua.LGFunction) {
	h.api.Define(name, h.api.Function(name, fn))
}

func mustCompile(tb testing.TB, path, source string) *Chunk {
	tb.Helper()
	chunk, err := Compile(path, []byte(source))
	if err != nil {
		tb.Fatal(err)
	}
	return chunk
}

// load gives the main function of main.lua, in an Env of its own.
func (h *harness) load(source string) *lua.LFunction {
	h.tb.Helper()
	return h.NewEnv(func(_ *Chunk, name string) *Chunk { return h.modules[name] }).Function(mustCompile(h.tb, "main.lua", source))
}

// run starts a task, and steps until all tasks have ended.
func (h *harness) run(source string) error {
	h.tb.Helper()
	return h.runFunction(h.load(source))
}

func (h *harness) runFunction(fn lua.LValue) error {
	h.tasks = []*Thread{h.Start(fn)}
	for len(h.tasks) > 0 {
		if err := h.step(); err != nil {
			return err
		}
	}
	return nil
}

// step resumes each task once.
func (h *harness) step() error {
	h.NewTick()
	h.budget -= h.spent
	var paused []*Thread
	for len(h.tasks) > 0 {
		task := h.tasks[0]
		h.tasks = h.tasks[1:]
		switch done, err := task.Resume(); {
		case err != nil:
			return err
		case done:
			task.Release()
		default:
			paused = append(paused, task)
		}
	}
	h.tasks = paused
	h.ticks++
	return nil
}

// expectOutput runs source as a task.
func (h *harness) expectOutput(source, want string) {
	h.tb.Helper()
	h.out.Reset()
	if err := h.run(source); err != nil {
		h.tb.Errorf("%s\nfailed: %v", source, err)
	} else if got := strings.TrimSuffix(h.out.String(), "\n"); got != want {
		h.tb.Errorf("%s\nprinted %q\nwant    %q", source, got, want)
	}
}
