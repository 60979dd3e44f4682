package bullets

import (
	"math"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

func identity(id scene.ID, speed float32) uint64 {
	return uint64(id)<<32 | uint64(math.Float32bits(speed))
}

func (b bullet) digest() uint64 { return b.digestOf(b.i, b.i+1, 0) }

// digestOf covers the identity, speed, position and heading of some bullets, whose IDs are in a row.
func (b *block) digestOf(first, end int, seed uint64) (sum uint64) {
	xs, id := b.x[first:end], b.records[first].id
	ys, dirX, dirY, speeds := b.y[first:end], b.dirX[first:end], b.dirY[first:end], b.speed[first:end]
	for j, x := range xs {
		placed := detmath.Mix(seed+identity(id+scene.ID(j), speeds[j]), base.Pack(x, ys[j]))
		sum += detmath.Mix(placed, base.Pack(dirX[j], dirY[j]))
	}
	return sum
}

func (s *Store) noteChange(b bullet) { s.changes += b.digest() }

// Hash ends a step. A part with nothing in it is left alone.
func (s *Store) Hash() {
	if base.Checks {
		s.checkFinite()
	}
	s.countNumbers()
	if s.count > 0 || s.positions != 0 || s.changes != 0 {
		part := base.BulletsPart
		if s.class == base.Shots {
			part = base.ShotsPart
		}
		s.ctx.Digest.Mix(part, detmath.Mix(base.Pair(int(s.positions), s.count), s.changes))
		s.positions, s.changes = 0, 0
	} else {
		s.idleIfDone()
	}
	if len(s.lasers) == 0 {
		return
	}
	chain := s.ctx.Digest.Parts[base.LasersPart]
	for _, l := range s.lasers {
		base.CheckFinite(l.turn, l.angle)
		chain = detmath.Mix(chain, detmath.Mix(base.Pack(l.way.X, l.way.Y), base.Pack(l.length, l.radius)))
	}
	s.ctx.Digest.Set(base.LasersPart, chain)
}

// checkFinite covers the floats that the motion loop hashes, and those from which they will be made.
func (s *Store) checkFinite() {
	for _, b := range s.blocks {
		for i := 0; b != nil && i < b.count; i++ {
			bullet{b, i}.digest()
			base.CheckFinite(float64(b.speed[i]), b.records[i].angle)
			base.CheckFinite(float64(b.velocity(i).X), float64(b.velocity(i).Y))
		}
	}
}
