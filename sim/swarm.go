package sim

import (
	"maps"
	"slices"

	"stagerun/internal/agenda"
)

// swarm is all the bullets of one class. Nothing that it reports depends on where in memory they are.
type swarm struct {
	class     Class
	pools     []*pool
	poolByKey map[uint64]*pool
	// blocks is indexed by number; vacant lists its holes.
	blocks    []*block
	vacant    []uint32
	directory directory

	count, hostile int
	spawned        int64
	// rowNumbers counts the numbers in the rows of live bullets.
	rowNumbers int
	// grown is the bytes that blocks have gained since they were last trimmed, and trimmed what they had then.
	grown, trimmed int

	releases, expiries agenda.Agenda[Ref]
	easings            []easing
	tethers            []tether
	runners            runners

	// positions and changes are this step's order-free sums for the hash.
	positions uint32
	changes   uint64
	// longestMove bounds every move of this step.
	longestMove float32

	// The bullets beyond their limit are the marks of the marked blocks, or once one has been moved, leaving.
	near, leaving []ID
	marked        []*block
	// turnedBack is the bullets whose last move bounced or wrapped.
	turnedBack []ID
	// fetched is only there so that the reads of fetchRecords are not optimized away.
	fetched ID
	due     []Ref
	area    area
}

// bullet is where a live bullet is now. Firing or removing any bullet may move it.
type bullet struct {
	*block
	i int
}

func (b bullet) record() *record { return &b.records[b.i] }

func (w *World) swarm(class Class) *swarm {
	if class == Shots {
		return &w.shots
	}
	return &w.bullets
}

// wasUsed is false until the first volley, and so for good where the player never shoots.
func (s *swarm) wasUsed() bool { return s.directory.last != 0 }

func (s *swarm) at(p place) bullet {
	return bullet{s.blocks[p>>blockBits], int(p % blockSize)}
}

func (s *swarm) find(id ID) (bullet, bool) {
	p := s.directory.find(id)
	if p == 0 {
		return bullet{}, false
	}
	return s.at(p), true
}

func (s *swarm) allDead(ref Ref) bool {
	for id := ref.First; id < ref.end(); id++ {
		if s.directory.find(id) != 0 {
			return false
		}
	}
	return true
}

func (s *swarm) ref(id ID) Ref { return Ref{First: id, Count: 1, Class: s.class} }

func (w *World) pool(s *swarm, rule *Rule, m mode) *pool {
	key := poolKey(rule, m)
	// Most patterns have so few pools that looking through them beats the map.
	for _, p := range s.pools[:min(len(s.pools), 4)] {
		if poolKey(p.rule, p.mode) == key {
			return p
		}
	}
	p := s.poolByKey[key]
	if p == nil {
		if s.poolByKey == nil {
			s.poolByKey, s.blocks = map[uint64]*pool{}, []*block{nil}
		}
		p = newPool(rule, m, &w.Settings)
		s.poolByKey[key], s.pools = p, append(s.pools, p)
	}
	return p
}

// room is a block of the pool with space for at least one of the bullets wanted.
func (s *swarm) room(p *pool, wanted int) *block {
	for p.open < len(p.blocks) && p.blocks[p.open].count == blockSize {
		p.open++
	}
	if p.open == len(p.blocks) {
		b := &block{pool: p, number: uint32(len(s.blocks))}
		if last := len(s.vacant) - 1; last >= 0 {
			b.number, s.vacant = s.vacant[last], s.vacant[:last]
		} else {
			s.blocks = append(s.blocks, nil)
		}
		s.blocks[b.number], p.blocks = b, append(p.blocks, b)
	}
	b := p.blocks[p.open]
	if need := b.count + wanted; need > len(b.x) && len(b.x) < blockSize {
		if p.open > 0 {
			need = blockSize
		}
		s.grown -= b.bytes()
		b.resize(min(max(need, 2*len(b.x)), blockSize))
		s.grown += b.bytes()
	}
	b.idle = false
	return b
}

// vacate fills a bullet's place with the last of its block.
func (s *swarm) vacate(b bullet) {
	if len(s.marked) > 0 {
		s.nameLeaving()
	}
	b.count--
	if b.i != b.count {
		b.copyBullet(b.i, b.block, b.count)
		s.directory.set(b.record().id, placeOf(b.block, b.i))
	}
}

func (w *World) remove(s *swarm, b bullet) {
	r, rule := b.record(), b.pool.rule
	if r.flags&watched != 0 {
		w.gone = append(w.gone, s.ref(r.id))
	}
	if rule.stride > 0 {
		s.runners.releaseAll(b.row(b.i))
		s.rowNumbers -= rule.stride
	}
	s.count--
	if rule.hostile() {
		s.hostile--
	} else if rule.laser {
		w.casualties = true
	}
	s.directory.set(r.id, 0)
	s.vacate(b)
}

func (w *World) changeMode(s *swarm, b bullet, m mode) bullet {
	to := s.room(w.pool(s, b.pool.rule, m), 1)
	moved := bullet{to, to.count}
	to.count++
	to.copyBullet(moved.i, b.block, b.i)
	s.directory.set(moved.record().id, placeOf(to, moved.i))
	s.vacate(b)
	return moved
}

// sweep frees the blocks and pools that have stood empty since the last sweep.
func (s *swarm) sweep() {
	s.pools = slices.DeleteFunc(s.pools, func(p *pool) bool {
		p.open = 0
		p.blocks = slices.DeleteFunc(p.blocks, func(b *block) bool {
			unused := b.idle
			if unused {
				s.blocks[b.number], s.vacant = nil, append(s.vacant, b.number)
			}
			b.idle = b.count == 0
			return unused
		})
		if len(p.blocks) == 0 {
			delete(s.poolByKey, poolKey(p.rule, p.mode))
		}
		return len(p.blocks) == 0
	})
	s.runners.sweep()
}

func (s *swarm) clone() swarm {
	clone := *s
	clone.near, clone.leaving, clone.marked, clone.due, clone.area = nil, nil, nil, nil, area{queries: s.area.queries, candidates: s.area.candidates}
	clone.turnedBack = nil
	clone.blocks, clone.vacant = slices.Clone(s.blocks), slices.Clone(s.vacant)
	clone.pools, clone.poolByKey = slices.Clone(s.pools), maps.Clone(s.poolByKey)
	for i, p := range s.pools {
		clone.pools[i] = p.clone(clone.blocks)
		clone.poolByKey[poolKey(p.rule, p.mode)] = clone.pools[i]
	}
	clone.directory = s.directory.clone()
	clone.releases, clone.expiries = s.releases.Clone(), s.expiries.Clone()
	clone.easings, clone.tethers = slices.Clone(s.easings), slices.Clone(s.tethers)
	clone.runners = s.runners.clone()
	return clone
}

// trim takes the spare room from blocks once their memory has doubled, as that of one kind is of no use to the next.
func (s *swarm) trim() {
	const fewBytes = 64 << 20
	if s.grown < s.trimmed+fewBytes {
		return
	}
	s.grown, s.trimmed = 0, 0
	for _, b := range s.blocks {
		if b == nil {
			continue
		}
		if len(b.x) > 2*b.count+lanes {
			b.resize(b.count)
		}
		s.trimmed += b.bytes()
	}
}
