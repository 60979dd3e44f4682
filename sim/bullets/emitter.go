package bullets

import (
	"slices"

	"stagerun/internal/agenda"
	"stagerun/sim/base"
)

// trackEmitters notes emitters that steps have fired. The director knows only of those that it fired itself.
func (s *Store) trackEmitters(scope base.Scope, emitters base.Ref) {
	if s.emitters == nil {
		s.emitters = map[base.Scope][]base.Ref{}
	}
	s.emitters[scope] = agenda.AppendLive(s.emitters[scope], emitters, s.allDead)
}

// EndEmitters removes the emitters that the steps of a scope have fired.
func (s *Store) EndEmitters(scope base.Scope) {
	if len(s.emitters[scope]) == 0 {
		return
	}
	for _, ref := range s.emitters[scope] {
		s.Remove(ref)
	}
	delete(s.emitters, scope)
}

func (s *Store) forgetDeadEmitters() {
	for scope, refs := range s.emitters {
		if s.emitters[scope] = slices.DeleteFunc(refs, s.allDead); len(s.emitters[scope]) == 0 {
			delete(s.emitters, scope)
		}
	}
}
