package script

import (
	lua "github.com/yuin/gopher-lua"
)

// What the host keeps for scripts counts toward their memory limit.
const (
	taskBytes   = 128
	memberBytes = 96
	siteBytes   = 160
	signalBytes = 96
)

func (h *Host) roots(visit func(lua.LValue)) (bytes int) {
	for _, list := range h.callbacks {
		for _, c := range list {
			visit(c.fn)
		}
	}
	for _, m := range h.members {
		if m.onDeath != nil {
			visit(m.onDeath)
		}
	}
	for key := range h.awaiting {
		visit(key.thing)
	}
	for _, s := range h.shown {
		visit(s.name)
		visit(s.value)
	}
	return taskBytes*h.live + memberBytes*len(h.members) + siteBytes*(len(h.sites.all)-h.sites.withCalls) + signalBytes*len(h.awaiting) +
		h.world.Bullets.ProgramBytes() + h.world.Shots.ProgramBytes()
}

// Held implements sandbox.Holder.
func (k *kind) Held(visit func(lua.LValue)) (bytes int) {
	if k.steps != nil {
		visit(k.steps)
	}
	for _, fn := range []*lua.LFunction{k.steer, k.place, k.path} {
		if fn != nil {
			visit(fn)
		}
	}
	for _, g := range k.given {
		if g.formula != nil {
			visit(g.formula)
		}
	}
	return kindBytes + k.compiledBytes
}

// Held implements sandbox.Holder.
func (k *enemyKind) Held(visit func(lua.LValue)) (bytes int) {
	if k.onDeath != nil {
		visit(k.onDeath)
	}
	return kindBytes
}

func (k *kind) hold(c call, bytes int) {
	k.compiledBytes += bytes
	c.h.vm.Hold(c.L, bytes)
}
