package script

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/detmath"
	"stagerun/internal/diag"
	"stagerun/internal/sandbox"
	"stagerun/sim"
	"stagerun/timeline"
)

// Event is one run of a pattern, with its own globals, random stream and signals.
type Event struct {
	Name string
	Line int

	scope sim.Scope
	// started is the tick at which this run began.
	started int
	// volleys seeds sprays and bullets' own streams, so that adding one does not reshuffle math.random.
	random, volleys detmath.Stream
	drew            bool
	tasks           []*task
	// members is the event's live enemies and emitters.
	members  map[sim.Ref]bool
	emitters int
	standIn  sim.Ref
	sites    map[int]knownSite
}

// member is an enemy or an emitter.
type member struct {
	event   *Event
	onDeath *lua.LFunction
}

// Busy reports whether the event has a task or an emitter running.
func (e *Event) Busy() bool { return len(e.tasks) > 0 || e.emitters > 0 }

// HasEnemies reports whether an enemy that the event spawned is alive.
func (e *Event) HasEnemies() bool { return len(e.members) > e.emitters }

// Load runs the top level of a part's pattern, for its repeat-th run. The pattern's function does not run.
func (h *Host) Load(part *timeline.Part, repeat int, pattern *sandbox.Chunk) (*Event, *lua.LFunction, error) {
	h.scopes++
	e := &Event{Name: part.Name, Line: part.Line, scope: h.scopes, random: detmath.NewStream(h.config.Seed, part.Name, repeat)}
	e.started = h.world.Tick
	if part.IsPlayers {
		h.playerPattern = e
	}
	e.volleys = detmath.StreamAt(detmath.Mix(e.random.State(), 0))

	started := h.enter(e, nil)
	result, err := h.vm.Call(h.vm.NewEnv(h.config.Resolve).Function(pattern))
	main, isFunction := result.(*lua.LFunction)
	if err == nil && !isFunction {
		err = diag.Errorf(pattern.Path, 1, "a pattern must return a function, as in \"return function(args) ... end\"; this one returns %s",
			sandbox.TypeName(result))
	}
	return e, main, h.leave(started, err)
}

// Start loads a part's pattern, and makes its function a task of this step.
func (h *Host) Start(part *timeline.Part, repeat int, pattern *sandbox.Chunk) (*Event, error) {
	e, main, err := h.Load(part, repeat, pattern)
	if err != nil {
		return nil, err
	}
	if h.live >= maxTasks {
		return nil, h.located(diag.Errorf(pattern.Path, 1, "%s", tooManyTasks), e.Name, e.Line)
	}
	h.spawnTask(sim.Ref{}, main, h.argument(part.Args))
	return e, nil
}

func (h *Host) argument(value timeline.Value) lua.LValue {
	switch value := value.(type) {
	case timeline.Number:
		return lua.LNumber(value)
	case timeline.String:
		return lua.LString(value)
	case timeline.Bool:
		return lua.LBool(value)
	case timeline.List:
		table := h.vm.State().CreateTable(len(value), 0)
		for i, item := range value {
			table.RawSetInt(i+1, h.argument(item))
		}
		return table
	case timeline.Table:
		table := h.vm.State().CreateTable(0, len(value))
		for _, entry := range value {
			table.RawSetString(entry.Key, h.argument(entry.Value))
		}
		return table
	}
	return lua.LNil
}

// Cut stops an event: its tasks, callbacks, emitters and enemies end, and its bullets fly on.
func (h *Host) Cut(e *Event) {
	for _, t := range slices.SortedFunc(slices.Values(e.tasks), bySerial) {
		h.endTask(t)
	}
	byID := func(a, b sim.Ref) int { return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.First, b.First)) }
	for _, ref := range slices.SortedFunc(maps.Keys(e.members), byID) {
		h.world.Kill(ref)
		h.bury(ref)
	}
	h.world.EndEmitters(e.scope)
	h.dropCallbacks(e)
}

func (h *Host) enlist(ref sim.Ref, onDeath *lua.LFunction) {
	e := h.event
	if e.members == nil {
		e.members = map[sim.Ref]bool{}
	}
	e.members[ref], h.members[ref] = true, member{e, onDeath}
	if ref.Class != sim.Enemies {
		e.emitters++
		h.world.Watch(ref)
	}
}

// bury ends all that hung on a bullet or an enemy.
func (h *Host) bury(ref sim.Ref) {
	for t := h.owned[ref]; t != nil; t = h.owned[ref] {
		h.endTask(t)
	}
	h.notify(awaitKey{thing: handle{Ref: ref}})
	if m, ok := h.members[ref]; ok {
		delete(h.members, ref)
		delete(m.event.members, ref)
		if ref.Class != sim.Enemies {
			m.event.emitters--
		}
		h.noteIfQuiet(m.event)
	}
}

func (h *Host) noteIfQuiet(e *Event) {
	if e.Busy() {
		return
	}
	h.quiet = append(h.quiet, e)
	if standIn := e.standIn; standIn.Count > 0 {
		e.standIn = sim.Ref{}
		h.world.Kill(standIn)
		h.bury(standIn)
	}
}
