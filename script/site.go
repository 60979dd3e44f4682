package script

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
	"stagerun/script/sandbox"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// Site is the line of Lua, and the event, that made a bullet or an enemy. With no Line, it is the event's own in the stage file.
type Site struct {
	Event string
	Path  string
	Line  int
	// Calls is empty unless the host keeps them.
	Calls sandbox.Calls
}

// sites numbers the sites of a run. Number 0 is the engine itself.
type sites struct {
	all     []Site
	numbers map[Site]scene.Origin
	// withCalls counts those that have Calls. Scripts are not billed for them, so that keeping them changes no run.
	withCalls int
}

// mostStacks bounds the memory for scripts whose recursion gives ever new stacks. Past it, a new one has only its line.
const mostStacks = 20_000

// KeepCalls gives each site its call stack from now on.
func (h *Host) KeepCalls() { h.vm.KeepCalls() }

// KeepsCalls reports whether KeepCalls was called.
func (h *Host) KeepsCalls() bool { return h.vm.KeepsCalls() }

// knownSite spares an event a lookup by text for each shot.
type knownSite struct {
	path   string
	origin scene.Origin
}

// Site is false for what the engine made, such as the built-in shots.
func (h *Host) Site(origin scene.Origin) (Site, bool) {
	if origin == 0 {
		return Site{}, false
	}
	site := h.sites.all[origin-1]
	if site.Line == 0 && h.config.LineOf != nil {
		site.Line = h.config.LineOf(site.Event)
	}
	return site, true
}

// Origin is the number for a site.
func (h *Host) Origin(site Site) scene.Origin {
	s := &h.sites
	if s.numbers[site] == 0 {
		if s.numbers == nil {
			s.numbers = map[Site]scene.Origin{}
		}
		s.all = append(s.all, site)
		s.numbers[site] = scene.Origin(len(s.all))
	}
	return s.numbers[site]
}

func (h *Host) origin(state *lua.LState) scene.Origin {
	e := h.event
	path, line := sandbox.Caller(state)
	known := e.sites[line]
	if known.path != path || known.origin == 0 {
		if e.sites == nil {
			e.sites = map[int]knownSite{}
		}
		known = knownSite{path, h.Origin(Site{Event: e.Name, Path: path, Line: line})}
		e.sites[line] = known
	}
	if !h.vm.KeepsCalls() {
		return known.origin
	}
	site := Site{Event: e.Name, Path: path, Line: line, Calls: sandbox.CallsOf(state)}
	if origin := h.sites.numbers[site]; origin != 0 {
		return origin
	}
	if h.sites.withCalls == mostStacks {
		return known.origin
	}
	h.sites.withCalls++
	return h.Origin(site)
}

// Explain places a fault of the world at the Lua that caused it, or if no one line did, in a file.
func (h *Host) Explain(fault *base.Fault, file string) error {
	site, known := h.Site(fault.Origin)
	if !known {
		return diag.Errorf(file, 0, "%s, at tick %d", fault.Message, h.world.Tick)
	}
	problem := diag.Errorf(site.Path, site.Line, "%s", fault.Message)
	if f := fault.Formula; f != nil {
		problem.Path, problem.Line = f.Path, f.Line
		problem.Notes = []string{"for a bullet fired at " + diag.Place(site.Path, site.Line)}
	}
	return h.located(problem, site.Event)
}

func (h *Host) located(err error, event string) error {
	var problem *diag.Error
	if errors.As(err, &problem) {
		place := ""
		if h.config.StagePath != "" {
			place = " (" + diag.Place(h.config.StagePath, h.config.LineOf(event)) + ")"
		}
		problem.Notes = append(problem.Notes, fmt.Sprintf("in event %q%s, tick %d", event, place, h.world.Tick))
	}
	return err
}
