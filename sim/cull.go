package sim

const (
	ticksBetweenSweeps = 256
	// expiryWork is what it costs to look up a bullet whose life is over, which may be long dead.
	expiryWork = 10
	// A heading that turns by float32 rotations drifts from unit length by up to half a percent in an hour.
	// It is set anew from the angle only after that, so that no shorter life depends on it.
	ticksBeforeTrueHeading = 60 * 60 * TicksPerSecond
)

// cull handles the bullets that reached an edge or the end of their life in this step.
func (w *World) cull(s *swarm) {
	marked := s.marked
	s.marked = s.marked[:0]
	for _, b := range marked {
		s.fetchRecords(b, b.beyond)
		rule := b.pool.rule
		plain := rule.Edge == Cull && !rule.awaitsEdge && float32(rule.Radius) <= w.Settings.Margin
		for i := range b.beyond.backward {
			if plain {
				w.remove(s, bullet{b, i})
			} else {
				w.meetEdge(s, bullet{b, i})
			}
		}
	}
	for _, id := range s.leaving {
		if b, ok := s.find(id); ok {
			w.meetEdge(s, b)
		}
	}

	s.due = s.expiries.Take(w.moves, s.due[:0])
	for _, ref := range s.due {
		for id := ref.First; id < ref.end() && w.spend(expiryWork, 0, nil); id++ {
			if b, ok := s.find(id); ok {
				w.retire(s, b)
			}
		}
	}
	if s.expiries.Crowded() || s.releases.Crowded() || s.runners.sleeping.Crowded() {
		s.expiries.Prune(s.allDead)
		s.releases.Prune(s.allDead)
		s.runners.sleeping.Prune(s.runners.void)
	}
	if w.moves%ticksBetweenSweeps == 0 {
		s.sweep()
		w.sweepEmitters()
		w.renewOldHeadings(s)
	}
}

// retire removes a bullet that could hit in this step, and keeps it to be drawn at this tick.
func (w *World) retire(s *swarm, b bullet) {
	if rule := b.pool.rule; rule.laser {
		w.lastSeen.lasers = append(w.lastSeen.lasers, w.viewLaser(w.laser(b.record().id), b, nil))
	} else if rule.hostile() {
		w.lastSeen.bullets = append(w.lastSeen.bullets, w.view(b))
	}
	w.remove(s, b)
}

func (w *World) renewOldHeadings(s *swarm) {
	if w.moves <= ticksBeforeTrueHeading {
		return
	}
	for _, b := range s.blocks {
		for i := 0; b != nil && b.pool.rule.Turn != 0 && i < b.count; i++ {
			if old := (bullet{b, i}); w.ageOf(old) > ticksBeforeTrueHeading {
				w.setAngle(old, w.angleOf(old))
			}
		}
	}
}
