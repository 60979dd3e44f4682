package bullets

import (
	"math"
	"slices"

	"stagerun/collision"
)

// farAway stands in for the player in pools that cannot touch it.
const farAway = 1e18

// playerReach is how near the player's end point a point must come to have grazed or hit it.
func (s *Store) playerReach() float32 {
	p := &s.ctx.PlayerPath
	return collision.Slack(max(s.ctx.Settings.GrazeRadius, s.ctx.Settings.HitRadius)+p.To.Sub(p.From).Manhattan(), p.To)
}

// Hold takes the place of Steer, Move and Cull while time is stopped.
func (s *Store) Hold() {
	s.wasHeld, s.idleUntil = true, 0
	// Scripts go on firing, killing and attaching.
	s.tidy(s.ctx.Tick%ticksBetweenCleanups == 0)
	s.keepAttachments(func(bullet, *attachment) bool { return true })
	s.layNewPaths()
}

// Move runs the motion loop, and notes who may have touched the player or left the field.
func (s *Store) Move() {
	s.stops, s.wasHeld = s.stops[:0], false
	s.near, s.leaving, s.marked, s.longestMove = s.near[:0], s.leaving[:0], s.marked[:0], 0
	s.turnedBack, s.area.fresh, s.area.made = s.turnedBack[:0], false, false
	if s.count == 0 {
		return
	}
	moving := s.readyBlocks()
	// Turning back at each tick starts on the blocks that are still in the cache. One block's worth never leaves it.
	if s.ctx.Tick%2 == 1 && s.count > blockSize {
		slices.Reverse(moving)
	}
	var longest float32
	for i, b := range moving {
		result := moveBlock(b, moving[min(i+1, len(moving)-1)], &b.pool.motion)
		s.positions += result.positions
		if b.moves != nil {
			b.keepMoves()
		}
		if b.longestMoveSquared = result.longestMoveSquared; b.longestMoveSquared > longest {
			longest = b.longestMoveSquared
		}
		if s.count > cachedBullets {
			fetchRecords(b.records, b.near)
			fetchRecords(b.records, b.beyond)
		}
		if len(b.beyond) > 0 {
			s.marked = append(s.marked, b)
			s.noteTurnedBack(b)
		}
		// The records of the block before have arrived by now.
		if i > 0 && len(moving[i-1].near) > 0 {
			s.noteNear(moving[i-1])
		}
	}
	if last := moving[len(moving)-1]; len(last.near) > 0 {
		s.noteNear(last)
	}
	s.longestMove = float32(math.Sqrt(float64(longest)))
}

// readyBlocks lists those that have bullets, and tells their motion where the player is.
func (s *Store) readyBlocks() []*block {
	moving, player, near := s.moving[:0], s.ctx.PlayerPath.To, s.playerReach()
	if s.ctx.Settings.Broadphase == collision.Tree {
		player = Vec{X: farAway, Y: farAway}
	}
	for _, p := range s.pools {
		largest := p.reach
		for _, b := range p.blocks {
			if b.count == 0 {
				continue
			}
			if moving, b.largest = append(moving, b), p.reach; b.own != nil {
				b.largest = b.largestReach()
				largest = max(largest, b.largest)
			}
		}
		if p.open = 0; p.hurts {
			reach := near + float32(largest*1.001)
			p.motion.playerX, p.motion.playerY, p.motion.reach = player.X, player.Y, float32(reach*reach)*reachWeight
		}
	}
	s.moving = moving
	return moving
}

// noteNear keeps the marked bullets that touch the player, while they are in the cache.
// Most have grazed already and are too far to hit, which is told with no branch to mispredict.
func (s *Store) noteNear(b *block) {
	p := &s.ctx.PlayerPath
	reach := b.largest + s.ctx.Settings.HitRadius + p.To.Sub(p.From).Manhattan()
	reach = collision.Slack(reach+float32(math.Sqrt(float64(b.longestMoveSquared))), p.To)
	// For each state of a bullet, the bits of the least squared distance at which it is of no interest.
	tooFar := [grazed | hasHit + 1]uint32{0: math.MaxUint32, grazed: math.Float32bits(reach*reach) + 1}
	s.nearPlaces = slices.Grow(s.nearPlaces[:0], len(b.near)*lanes)
	records, player, kept := b.records, p.To, 0
	xs, ys, list := b.x[:len(records)], b.y[:len(records)], s.nearPlaces[:cap(s.nearPlaces)]
	for i := range b.near.backward {
		offset := Vec{X: xs[i], Y: ys[i]}.Sub(player)
		list[kept] = uint16(i)
		kept += int((uint64(math.Float32bits(offset.Dot(offset))) - uint64(tooFar[records[i].flags&(grazed|hasHit)])) >> 63)
	}
	for _, i := range list[:kept] {
		if hits, grazes := s.touches(bullet{b, int(i)}, 1); hits || grazes {
			s.near = append(s.near, records[i].id)
		}
	}
}

func (b *block) keepMoves() {
	for i := range b.count {
		b.moves[i] = b.velocity(i)
	}
}

// keepLeavingIDs turns the marks of this step into IDs, before a change of places makes them wrong.
func (s *Store) keepLeavingIDs() {
	for _, b := range s.marked {
		for i := range b.beyond.backward {
			s.leaving = append(s.leaving, b.records[i].id)
		}
	}
	s.marked = s.marked[:0]
}

// noteTurnedBack keeps the bullets whose moves bounce or wrap, which no broad phase would find where they went.
func (s *Store) noteTurnedBack(b *block) {
	if !b.pool.turnsBack() || !b.pool.strikes() {
		return
	}
	for i := range b.beyond.backward {
		if len(s.legs(bullet{b, i})) > 1 {
			s.turnedBack = append(s.turnedBack, b.records[i].id)
		}
	}
}
