// Package script runs sandboxed Lua tasks that act on the world through its commands.
package script

import (
	"fmt"
	"io"
	"time"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/agenda"
	"stagerun/internal/data"
	"stagerun/internal/detmath"
	"stagerun/script/sandbox"
	"stagerun/sim"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

// Config is what scripts may know of their run.
type Config struct {
	Seed uint64
	// Difficulty counts from 0, for easy.
	Difficulty int
	// Clock is what now() gives at tick 0.
	Clock int
	// Sprites names the stage's own shapes, in order from scene.FirstSprite.
	Sprites []string
	// Sounds names each scene.Sound. If it is nil, there are only the built-in ones.
	Sounds []string
	// Shared is the first values of shared. Unless it is nil, there can be no other keys.
	Shared data.Table
	// Resolve finds the file that a require names.
	Resolve func(from *sandbox.Chunk, name string) *sandbox.Chunk
	Print   io.Writer
	// StagePath is the stage file in messages, or "" if there is none.
	StagePath string
	// LineOf gives the line of an event or phase in the stage file.
	LineOf func(name string) int
}

// Host is the scripts of one run.
type Host struct {
	// Costs, if set, receives the time spent in the scripts of each event.
	Costs map[string]time.Duration
	Show  Show

	world  *sim.World
	config Config
	vm     *sandbox.VM
	// event and task are what is running. A callback or a file's top level has no task.
	event *Event
	task  *task
	// playerPattern is the run of the stage's [player] pattern, or nil.
	playerPattern *Event

	scopes   base.Scope
	serial   uint64
	live     int
	sleeping agenda.Agenda[*task]
	ready    []*task
	acting   bool
	linking  bool
	awaiting map[awaitKey][]*task

	owned     map[ownerKey]*task
	members   map[base.Ref]member
	callbacks [callbackKinds][]callback
	quiet     []*Event
	// finished is the events that have asked to end with this step. It is empty between steps.
	finished []*Event
	drawn    []*Event
	sites    sites

	// No script can read these, and they are not hashed.
	shown         []shownValue
	showedTooMany bool
	printed       []scene.Printed

	// compiler is nil until a bullet has a task. Only tests set interpretsAll, which keeps it so.
	compiler      *taskCompiler
	interpretsAll bool
	uncompiled    map[obstacle]*Uncompiled

	clonedBytes int

	*luaAPI
	refs         []base.Ref
	values       [base.MaxValues]float64
	formation    bullets.Formation
	changes      settings
	plainChanges []base.Setting
}

// NewHost readies the Lua API for a world.
func NewHost(world *sim.World, config Config) *Host {
	h := &Host{
		world: world, config: config, luaAPI: sharedAPI(),
		awaiting: map[awaitKey][]*task{}, owned: map[ownerKey]*task{}, members: map[base.Ref]member{},
	}
	for _, entry := range config.Shared {
		world.Share(SharedOf(entry))
	}
	h.vm = sandbox.New(h.api, h.vmOptions())
	return h
}

func (h *Host) vmOptions() sandbox.Options {
	return sandbox.Options{Host: h, Print: h.config.Print, OnPrint: h.keepPrinted, Random: h.random, Roots: h.roots}
}

// Begin opens a step, before its events start.
func (h *Host) Begin() {
	h.vm.NewTick()
	h.drawn = h.drawn[:0]
}

// Instructions is the work of the scripts since Begin.
func (h *Host) Instructions() int { return h.vm.Spent() }

// Pass stands in for Act and is true, if that has nothing to do.
func (h *Host) Pass() bool {
	return !h.world.Player.Bombing && !h.world.Player.Shooting && h.sleeping.Pass(h.world.Tick)
}

// Act resumes the tasks that are due, and fires the player's bomb and weapon if scripts have replaced them.
func (h *Host) Act() error {
	if h.Pass() {
		return nil
	}
	h.takeDue()
	h.acting = true
	err := h.resumeReady()
	if err == nil && h.world.Player.Bombing {
		err = h.callNewest(onBomb)
	}
	if err == nil && h.world.Player.Shooting {
		err = h.callNewest(onShoot)
	}
	h.acting = false
	return err
}

// callNewest calls only the callback that was set last, and runs the tasks that it starts.
func (h *Host) callNewest(kind callbackKind) error {
	list := h.callbacks[kind]
	if len(list) == 0 {
		return nil
	}
	if err := h.call(list[len(list)-1]); err != nil {
		return err
	}
	return h.resumeReady()
}

// Settle ends the tasks of what has died in this step, and hashes the random streams that moved.
func (h *Host) Settle() {
	if len(h.finished)|len(h.world.Gone)|len(h.drawn) != 0 {
		h.settle()
	}
}

func (h *Host) settle() {
	for _, e := range h.finished {
		h.Cut(e)
	}
	h.finished = nil
	h.refs = h.world.TakeGone(h.refs[:0])
	for _, ref := range h.refs {
		h.onRemoved(ref)
	}
	for _, e := range h.drawn {
		h.world.Digest.Draws += e.random.State()
		e.drew = false
	}
}

// HasQuiet reports whether Quiet has an event to give.
func (h *Host) HasQuiet() bool { return len(h.quiet) > 0 }

// Quiet takes the next event that has lost its last task, or an enemy since. It is nil if there is none.
func (h *Host) Quiet() (e *Event) {
	if last := len(h.quiet) - 1; last >= 0 {
		e, h.quiet[last], h.quiet = h.quiet[last], nil, h.quiet[:last]
	}
	return e
}

// Draws gives the state of each event's random stream that moved in the last step.
func (h *Host) Draws() map[string]uint64 {
	states := map[string]uint64{}
	for _, e := range h.drawn {
		states[e.Name] += e.random.State()
	}
	return states
}

// DrawnFrom gives the state that an event's random stream had before it moved in the last step, or 0 if it did not move.
func (h *Host) DrawnFrom(event string) (state uint64) {
	for _, e := range h.drawn {
		if e.Name == event {
			state += e.drawnFrom
		}
	}
	return state
}

// Idle reports whether no task is left in any event, and the field is clear.
// The player's pattern never has to end, so its tasks and what it made do not count.
func (h *Host) Idle() bool {
	own := h.playerPattern
	if own == nil {
		return h.live == 0 && h.world.IsClear(nil)
	}
	return h.live == len(own.tasks) && h.world.IsClear(func(origin scene.Origin) bool {
		site, _ := h.Site(origin)
		return site.Event == own.Name
	})
}

func (h *Host) random() *detmath.Stream { return h.streamOf(h.event) }

// streamOf is for drawing from.
func (h *Host) streamOf(e *Event) *detmath.Stream {
	if !e.drew {
		e.drew, e.drawnFrom, h.drawn = true, e.random.State(), append(h.drawn, e)
	}
	return &e.random
}

// enter makes an event the running one. It returns the time only if costs are kept.
func (h *Host) enter(e *Event, t *task) (started time.Time) {
	h.event, h.task = e, t
	if h.Costs != nil {
		started = time.Now()
	}
	return started
}

// leave adds the event and the tick to an error of the script that has just run.
func (h *Host) leave(started time.Time, err error) error {
	if h.Costs != nil {
		h.Costs[h.event.Name] += time.Since(started)
	}
	if err != nil {
		return h.located(err, h.event.Name)
	}
	return nil
}

// refuse raises an error about what a script passed. pcall sees only a fixed text, so that the wording can improve.
func (h *Host) refuse(state *lua.LState, format string, args ...any) {
	if state == nil {
		panic(refusal{})
	}
	h.vm.Raise(state, "bad argument", fmt.Sprintf(format, args...))
}

// checkWorld stops the script if its last command passed one of the world's limits.
func (h *Host) checkWorld(state *lua.LState) {
	if fault := h.world.Fault; fault != nil {
		h.vm.Abort(state, fault.Message)
	}
}
