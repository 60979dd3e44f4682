package bullets

// fillGap fills a bullet's place with the last of its block.
func (s *Store) fillGap(b bullet) {
	if len(s.marked) > 0 {
		s.keepLeavingIDs()
	}
	b.count--
	if b.i != b.count {
		s.directory.set(b.records[b.count].id, locationOf(b.block, b.i))
		b.copyBullet(b.i, b.block, b.count)
	}
}

func (s *Store) remove(b bullet) {
	s.release(b)
	s.uncount(b.pool.rule, 1)
	s.directory.set(b.record().id, 0)
	s.fillGap(b)
}

// removeBeyond removes the bullets of a block that are marked as beyond its limits.
// Most bullets end here, and a plain one with no call.
func (s *Store) removeBeyond(b *block) {
	records, last, first := b.records, b.count, locationOf(b, 0)
	for i := range b.beyond.backward {
		last--
		r := &records[i]
		id := r.id
		if b.hasExtras || r.flags&(watched|restyled) != 0 {
			s.release(bullet{b, i})
			b.copyExtras(i, b, last)
		}
		b.copyBasics(i, b, last)
		s.directory.set(r.id, first+location(i))
		s.directory.set(id, 0)
	}
	s.uncount(b.pool.rule, b.count-last)
	b.count = last
}

// release lets go of all that a bullet holds outside its block.
func (s *Store) release(b bullet) {
	r := b.record()
	if r.flags&watched != 0 {
		s.ctx.Gone = append(s.ctx.Gone, s.ref(r.id))
	}
	if b.pool.rule.stride > 0 {
		s.runners.releaseAll(b.row(b.i))
	}
	if r.flags&restyled != 0 {
		s.setLookChanges(b, nil)
	}
}

func (s *Store) uncount(rule *Rule, removed int) {
	s.rowNumbers -= removed * rule.extraNumbers()
	s.count -= removed
	if rule.hostile() {
		s.hostile -= removed
	} else if rule.laser {
		s.hasDeadLasers = true
	}
}
