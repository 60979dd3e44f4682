package sim

import (
	"encoding/binary"
	"math/bits"

	"stagerun/collision"
)

// nowhere stands in for the player in pools that cannot touch it.
const nowhere = 1e18

// slack widens a broad-phase reach past any rounding in float32, so that only the exact test decides.
func slack(reach float32, at Vec) float32 {
	return float32(reach*1.001) + float32(manhattan(at)*0.001) + 0.01
}

// playerReach is how near the player's end point a point must come to have grazed or hit it.
func (w *World) playerReach(radius float32) float32 {
	p := &w.Player
	return slack(radius+max(w.Settings.GrazeRadius, w.Settings.HitRadius)+manhattan(minus(p.Position, p.previous)), p.Position)
}

// move runs the motion loop over a swarm, and notes who may have touched the player or left the field.
func (w *World) move(s *swarm) {
	s.near, s.leaving, s.longestMove = s.near[:0], s.leaving[:0], 0
	s.area.outdate()
	if s.count == 0 {
		return
	}
	for _, p := range s.pools {
		m := &p.motion
		m.playerX, m.playerY, m.reach = nowhere, nowhere, 0
		if p.hurts() && w.Settings.Broadphase != collision.Tree {
			m.playerX, m.playerY = w.Player.Position.X, w.Player.Position.Y
			m.reach = w.playerReach(float32(p.rule.Radius))
		}
		p.open = 0
	}
	for _, b := range s.blocks {
		if b != nil && b.count > 0 {
			b.result = moveBlock(b, &b.pool.motion)
			s.collect(b)
		}
	}
}

func (s *swarm) collect(b *block) {
	s.positions += b.result.positions
	s.longestMove = max(s.longestMove, b.result.longestMove)
	m := &b.pool.motion
	limit, reach := Vec{X: m.limitX, Y: m.limitY}, m.reach+b.result.longestMove
	for first := 0; first < b.count; first += 64 {
		marks := binary.LittleEndian.Uint64(b.marks[first/8:])
		if rest := b.count - first; rest < 64 {
			marks &= 1<<rest - 1
		}
		for ; marks != 0; marks &= marks - 1 {
			i := first + bits.TrailingZeros64(marks)
			r := &b.records[i]
			if outside(b.position(i), limit) {
				s.leaving = append(s.leaving, r.id)
			}
			if abs(b.x[i]-m.playerX) <= reach && abs(b.y[i]-m.playerY) <= reach && r.flags&hasHit == 0 {
				s.near = append(s.near, r.id)
			}
		}
	}
}
