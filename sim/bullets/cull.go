package bullets

import (
	"slices"

	"stagerun/sim/scene"
)

const (
	ticksBetweenCleanups = 256
	// cachedBullets is about how many fit in a core's own cache.
	cachedBullets = 4 * blockSize
	// expiryWork is what it costs to look up a bullet whose life is over, which may be long dead.
	expiryWork = 10
	// A heading that turns by float32 rotations drifts from unit length by up to half a percent in an hour.
	// It is set anew from the angle only after that, so that no shorter life depends on it.
	ticksBeforeTrueHeading = 60 * 60 * scene.TicksPerSecond
)

// Cull handles the bullets that reached an edge or the end of their life in this step.
func (s *Store) Cull() {
	s.endDetours()
	marked := s.marked
	s.marked = s.marked[:0]
	// The blocks that moved last are still in the cache. In a large store the others are not.
	for n, b := range slices.Backward(marked) {
		if n > 0 && s.count > cachedBullets {
			fetchRecords(marked[n-1].records, marked[n-1].beyond)
		}
		rule := b.pool.rule
		if rule.Edge == Cull && !rule.awaitsEdge && !rule.own && float32(rule.Radius+rule.Length) <= s.ctx.Settings.Margin {
			s.removeBeyond(b)
			continue
		}
		for i := range b.beyond.backward {
			s.meetEdge(bullet{b, i})
		}
	}
	for _, id := range s.leaving {
		if b, ok := s.find(id); ok {
			s.meetEdge(b)
		}
	}

	s.due = s.expiries.Take(s.ctx.Moves, s.due[:0])
	for _, ref := range s.due {
		for id := ref.First; id < ref.End() && s.ctx.Spend(expiryWork, 0, nil); id++ {
			if b, ok := s.find(id); ok && (b.own == nil || b.own[b.i].diesAt == 0) {
				s.removeAfterDrawing(b)
			}
		}
	}
	if s.hadOwn {
		s.expireOwn()
	}
	s.tidy(s.ctx.Moves%ticksBetweenCleanups == 0)
	if s.ctx.Moves%ticksBetweenCleanups == 0 {
		s.renewOldHeadings()
	}
	s.cullLasers()
}

// expireOwn removes those whose changed life is over. They are in no agenda, where each change would leave an entry behind.
func (s *Store) expireOwn() {
	s.found = s.found[:0]
	for b := range s.ownBlocks {
		for i := range b.own[:b.count] {
			if int(b.own[i].diesAt) == s.ctx.Moves {
				s.found = append(s.found, b.records[i].id)
			}
		}
	}
	slices.Sort(s.found)
	for _, id := range s.found {
		b, _ := s.find(id)
		s.removeAfterDrawing(b)
	}
}

// tidy gives back what the dead have left behind.
func (s *Store) tidy(thoroughly bool) {
	if s.expiries.Crowded() || s.releases.Crowded() || s.runners.sleeping.Crowded() {
		s.expiries.Prune(s.allDead)
		s.releases.Prune(s.allDead)
		s.runners.sleeping.Prune(s.runners.hasEnded)
	}
	if thoroughly {
		s.freeUnused()
		s.forgetDeadEmitters()
	}
}

// removeAfterDrawing removes a bullet that could hit in this step, and keeps it to be drawn at this tick.
func (s *Store) removeAfterDrawing(b bullet) {
	if rule := b.pool.rule; rule.laser {
		s.endedLasers = append(s.endedLasers, s.viewLaser(s.laser(b.record().id), b, nil, &s.machine))
	} else if rule.hostile() {
		s.endedBullets = append(s.endedBullets, scene.Bullet{})
		s.fillView(&s.endedBullets[len(s.endedBullets)-1], b, &s.machine)
	}
	s.remove(b)
}

func (s *Store) renewOldHeadings() {
	if s.ctx.Moves <= ticksBeforeTrueHeading {
		return
	}
	for _, b := range s.blocks {
		for i := 0; b != nil && i < b.count; i++ {
			if old := (bullet{b, i}); old.numbers().Turn != 0 && s.ageOf(old) > ticksBeforeTrueHeading {
				s.setAngle(old, s.angleOf(old))
			}
		}
	}
}
