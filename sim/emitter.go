package sim

import (
	"slices"

	"stagerun/internal/agenda"
)

// adopt notes emitters that steps have fired. The director knows only of those that it fired itself.
func (w *World) adopt(scope Scope, emitters Ref) {
	if w.emitters == nil {
		w.emitters = map[Scope][]Ref{}
	}
	w.emitters[scope] = agenda.AppendLive(w.emitters[scope], emitters, w.bullets.allDead)
}

// EndEmitters is a command that removes the emitters that the steps of a scope have fired.
func (w *World) EndEmitters(scope Scope) {
	if len(w.emitters[scope]) == 0 {
		return
	}
	if w.Journal != nil {
		w.Journal.add(func(w *World) { w.EndEmitters(scope) })
	}
	for _, ref := range w.emitters[scope] {
		w.each(ref, nil, w.remove)
	}
	delete(w.emitters, scope)
}

func (w *World) sweepEmitters() {
	for scope, refs := range w.emitters {
		if w.emitters[scope] = slices.DeleteFunc(refs, w.bullets.allDead); len(w.emitters[scope]) == 0 {
			delete(w.emitters, scope)
		}
	}
}
