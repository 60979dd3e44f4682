package bullets

import (
	"maps"
	"reflect"
	"slices"

	"stagerun/sim/base"
)

// Clone copies a store between steps, for a copy of its context. It only reads s.
func (s *Store) Clone(ctx *base.Context) *Store {
	clone := &Store{ctx: ctx, state: s.state}
	clone.area.queries, clone.area.candidates = s.area.queries, s.area.candidates
	clone.blocks, clone.freeNumbers = slices.Clone(s.blocks), slices.Clone(s.freeNumbers)
	clone.pools, clone.poolByKey = slices.Clone(s.pools), maps.Clone(s.poolByKey)
	for i, p := range s.pools {
		clone.pools[i] = p.clone(clone.blocks)
		clone.poolByKey[poolKey(p.rule, p.mode)] = clone.pools[i]
	}
	clone.directory, clone.runners = s.directory.clone(), s.runners.clone()
	clone.releases, clone.expiries = s.releases.Clone(), s.expiries.Clone()
	clone.easings, clone.attachments = s.easings.clone(), slices.Clone(s.attachments)
	clone.emitters, clone.lasers = maps.Clone(s.emitters), slices.Clone(s.lasers)
	for scope, refs := range s.emitters {
		clone.emitters[scope] = slices.Clone(refs)
	}
	lasers := make([]laser, len(s.lasers))
	for i, l := range s.lasers {
		lasers[i], clone.lasers[i] = *l, &lasers[i]
		lasers[i].trail, lasers[i].trailBefore = slices.Clone(l.trail), nil
	}
	clone.restyled = maps.Clone(s.restyled)
	clone.endedBullets, clone.endedLasers = slices.Clone(s.endedBullets), slices.Clone(s.endedLasers)
	return clone
}

func (b *block) clone(p *pool) *block {
	clone := *b
	clone.pool = p
	clone.resize(b.count)
	return &clone
}

func (p *pool) clone(blocks []*block) *pool {
	clone := *p
	clone.blocks = slices.Clone(p.blocks)
	for i, b := range p.blocks {
		clone.blocks[i] = b.clone(&clone)
		blocks[b.number] = clone.blocks[i]
	}
	return &clone
}

// Bytes is roughly the memory that a Clone takes.
func (s *Store) Bytes() int {
	// A bullet has up to seven columns, and may have an entry in an agenda or a map.
	const perBullet, perBlock = 7*4 + 32 + 8, 1024
	bytes := int(reflect.TypeFor[Store]().Size()) + base.BytesOf(s.directory.slots) + s.easings.bytes() + base.BytesOf(s.attachments) +
		base.BytesOf(s.runners.all) + 8*s.runners.numbers + base.BytesOf(s.lasers) + base.BytesOf(s.endedBullets)
	for _, l := range s.lasers {
		bytes += int(reflect.TypeFor[laser]().Size()) + base.BytesOf(l.trail)
	}
	for _, b := range s.blocks {
		if b != nil {
			bytes += perBlock + b.count*(perBullet+8*b.pool.rule.extraNumbers())
		}
	}
	return bytes
}
