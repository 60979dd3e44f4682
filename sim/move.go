package sim

import (
	"math"
	"math/bits"
	"slices"

	"stagerun/collision"
)

// nowhere stands in for the player in pools that cannot touch it.
const nowhere = 1e18

// cachedBlocks is about how many blocks fit in a core's own cache.
const cachedBlocks = 4

// playerReach is how near the player's end point a point must come to have grazed or hit it.
func (w *World) playerReach(radius float32) float32 {
	p := &w.Player
	return collision.Slack(radius+max(w.Settings.GrazeRadius, w.Settings.HitRadius)+p.Position.Sub(p.previous).Manhattan(), p.Position)
}

// move runs the motion loop over a swarm, and notes who may have touched the player or left the field.
func (w *World) move(s *swarm) {
	s.near, s.leaving, s.marked, s.longestMove = s.near[:0], s.leaving[:0], s.marked[:0], 0
	s.turnedBack, s.area.fresh, s.area.made = s.turnedBack[:0], false, false
	if s.count == 0 {
		return
	}
	moving := w.work.moving[:0]
	for _, p := range s.pools {
		before := len(moving)
		for _, b := range p.blocks {
			if b.count > 0 {
				moving = append(moving, b)
			}
		}
		if p.open = 0; len(moving) == before {
			continue
		}
		m := &p.motion
		m.playerX, m.playerY, m.reach = nowhere, nowhere, 0
		if p.hurts() && w.Settings.Broadphase != collision.Tree {
			reach := w.playerReach(float32(p.rule.Radius))
			m.playerX, m.playerY, m.reach = w.Player.Position.X, w.Player.Position.Y, float32(reach*reach)*reachWeight
		}
	}
	w.work.moving = moving
	// Turning back at each tick starts on the blocks that are still in the cache.
	if w.Tick%2 == 1 {
		slices.Reverse(moving)
	}
	var longest float32
	for i, b := range moving {
		result := moveBlock(b, moving[min(i+1, len(moving)-1)], &b.pool.motion)
		s.positions += result.positions
		longest = max(longest, result.longestMoveSquared)
		if len(b.near) > 0 {
			w.noteNear(s, b, result.longestMoveSquared)
		}
		if len(b.beyond) > 0 {
			s.marked = append(s.marked, b)
			w.noteTurnedBack(s, b)
		}
	}
	s.longestMove = float32(math.Sqrt(float64(longest)))
}

// fetchRecords reads records that are about to be needed, all at once, so that their trips to memory overlap.
func (s *swarm) fetchRecords(b *block, list marks) {
	if s.count <= blockSize*cachedBlocks {
		return
	}
	var sum ID
	for _, entry := range list {
		sum += b.records[int(entry>>lanes)+bits.TrailingZeros8(uint8(entry))].id
	}
	s.fetched = sum
}

// noteNear keeps the marked bullets that touch the player, while they are in the cache.
// Most have grazed already and are too far to hit, which is quicker to tell.
func (w *World) noteNear(s *swarm, b *block, longestMoveSquared float32) {
	s.fetchRecords(b, b.near)
	p := &w.Player
	reach := float32(b.pool.rule.Radius) + w.Settings.HitRadius + p.Position.Sub(p.previous).Manhattan()
	reach = collision.Slack(reach+float32(math.Sqrt(float64(longestMoveSquared))), p.Position)
	for i := range b.near.backward {
		r, offset := &b.records[i], b.position(i).Sub(p.Position)
		if r.flags&grazed != 0 && offset.Dot(offset) > reach*reach {
			continue
		}
		if hits, grazes := w.touches(bullet{b, i}, 1); hits || grazes {
			s.near = append(s.near, r.id)
		}
	}
}

// nameLeaving turns the marks of this step into IDs, before a change of places makes them wrong.
func (s *swarm) nameLeaving() {
	for _, b := range s.marked {
		for i := range b.beyond.backward {
			s.leaving = append(s.leaving, b.records[i].id)
		}
	}
	s.marked = s.marked[:0]
}

// noteTurnedBack keeps the bullets whose moves bounce or wrap, which no broad phase would find where they went.
func (w *World) noteTurnedBack(s *swarm, b *block) {
	if !b.pool.turnsBack() || !b.pool.strikes() {
		return
	}
	for i := range b.beyond.backward {
		if len(w.legs(bullet{b, i}, &w.work.legs)) > 1 {
			s.turnedBack = append(s.turnedBack, b.records[i].id)
		}
	}
}
