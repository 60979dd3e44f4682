package script

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/data"
	"stagerun/internal/detmath"
	"stagerun/internal/diag"
	"stagerun/script/sandbox"
	"stagerun/sim/base"
)

// Pattern is what an event runs.
type Pattern struct {
	Name string
	// RandomKey and Repeat, which counts its runs from 0, seed its random stream.
	RandomKey string
	Repeat    int
	Chunk     *sandbox.Chunk
	Args      data.Table
	// IsPlayers is true of the one that runs beside the whole stage, and never keeps it from ending.
	IsPlayers bool
}

// Event is one run of a pattern, with its own globals, random stream and signals.
type Event struct {
	Name string

	scope base.Scope
	// started is the tick at which this run began.
	started int
	// volleys seeds sprays and bullets' own streams, so that adding one does not reshuffle math.random.
	random, volleys detmath.Stream
	drew            bool
	drawnFrom       uint64
	tasks           []*task
	// members is the event's live enemies and emitters.
	members  map[base.Ref]bool
	emitters int
	standIn  base.Ref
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

// Load runs the top level of a pattern. The pattern's function does not run.
func (h *Host) Load(pattern Pattern) (*Event, *lua.LFunction, error) {
	h.scopes++
	e := &Event{Name: pattern.Name, scope: h.scopes, random: detmath.NewStream(h.config.Seed, pattern.RandomKey, pattern.Repeat)}
	e.started = h.world.Tick
	if pattern.IsPlayers {
		h.playerPattern = e
	}
	e.volleys = detmath.StreamAt(detmath.Mix(e.random.State(), 0))

	started := h.enter(e, nil)
	result, err := h.vm.Call(h.vm.NewEnv(h.config.Resolve).Function(pattern.Chunk))
	main, isFunction := result.(*lua.LFunction)
	if err == nil && !isFunction {
		err = diag.Errorf(pattern.Chunk.Path, 1, "a pattern must return a function, as in \"return function(args) ... end\"; this one returns %s",
			sandbox.TypeName(result))
	}
	return e, main, h.leave(started, err)
}

// Start loads a pattern, and makes its function a task of this step.
func (h *Host) Start(pattern Pattern) (*Event, error) {
	e, main, err := h.Load(pattern)
	if err != nil {
		return nil, err
	}
	if h.live >= maxTasks {
		return nil, h.located(diag.Errorf(pattern.Chunk.Path, 1, "%s", tooManyTasks), e.Name)
	}
	h.spawnTask(base.Ref{}, main, h.argument(pattern.Args))
	return e, nil
}

func (h *Host) argument(value data.Value) lua.LValue {
	switch value := value.(type) {
	case data.Number:
		return lua.LNumber(value)
	case data.String:
		return lua.LString(value)
	case data.Bool:
		return lua.LBool(value)
	case data.List:
		table := h.vm.State().CreateTable(len(value), 0)
		for i, item := range value {
			table.RawSetInt(i+1, h.argument(item))
		}
		return table
	case data.Table:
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
	for _, ref := range slices.SortedFunc(maps.Keys(e.members), base.Ref.Compare) {
		h.world.Of(ref.Class).Kill(ref)
		h.onRemoved(ref)
	}
	h.world.Bullets.EndEmitters(e.scope)
	h.dropCallbacks(e)
}

func (h *Host) addMember(ref base.Ref, onDeath *lua.LFunction) {
	e := h.event
	if e.members == nil {
		e.members = map[base.Ref]bool{}
	}
	e.members[ref], h.members[ref] = true, member{e, onDeath}
	if ref.Class != base.Enemies {
		e.emitters++
		h.world.Of(ref.Class).Watch(ref)
	}
}

// onRemoved ends all that hung on a bullet or an enemy.
func (h *Host) onRemoved(ref base.Ref) {
	for t := h.owned[keyOf(ref)]; t != nil; {
		older := t.older
		h.endTask(t)
		t = older
	}
	h.notify(awaitKey{thing: handle{Ref: ref}})
	if m, ok := h.members[ref]; ok {
		delete(h.members, ref)
		delete(m.event.members, ref)
		if ref.Class != base.Enemies {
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
		e.standIn = base.Ref{}
		h.world.Enemies.Kill(standIn)
		h.onRemoved(standIn)
	}
}
