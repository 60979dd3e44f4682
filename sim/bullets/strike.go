package bullets

import (
	"cmp"
	"math"
	"slices"

	"stagerun/collision"
	"stagerun/sim/scene"
)

// candidateWork is what it costs to test a bullet that the broad phase found near an enemy.
const candidateWork = 8

// stop is a bullet that a wall stops in this step, and the time up to which it flies.
type stop struct {
	id    scene.ID
	until float64
}

// ExpectStrikes says how many calls of Striking are to come, so that the broad phase can choose its way.
func (s *Store) ExpectStrikes(count int) {
	s.refreshArea()
	s.area.index.Expect(count)
}

// Striking lists the bullets whose last move met an enemy's, in no order and some twice. The list lasts until the next query.
func (s *Store) Striking(enemy *collision.Body, origin scene.Origin) []scene.ID {
	if !s.ctx.Spend(s.count, origin, nil) {
		return nil
	}
	moved := enemy.To.Sub(enemy.From).Manhattan()
	var region Region
	if region.IsRect = len(enemy.Hull.Points) > 1; region.IsRect {
		region.Rect = sweptBox(enemy, moved)
	} else {
		region.Capsule.A, region.Capsule.B, region.Capsule.Radius = enemy.To, enemy.To, enemy.Hull.Reach()+moved
	}
	if s.found = append(s.candidates(&region, s.longestMove, s.found[:0]), s.turnedBack...); len(s.found) == 0 {
		return nil
	}
	box, struck := sweptBox(enemy, moved), s.found[:0]
	for _, id := range s.found {
		if b, ok := s.find(id); ok && s.ctx.Spend(candidateWork, origin, nil) && b.pool.strikes() && !b.staysOutside(&box) && s.Meets(id, enemy, 1) {
			struck = append(struck, id)
		}
	}
	return struck
}

// sweptBox holds an enemy throughout a move of some length.
func sweptBox(enemy *collision.Body, moved float32) collision.Rect {
	return enemy.Hull.Bounds(enemy.To).Grown(collision.Slack(moved+float32(enemy.Hull.Reach()*0.001), enemy.To))
}

// staysOutside is a quick test that spares most bullets the exact one.
func (b bullet) staysOutside(box *collision.Rect) bool {
	if b.pool.turnsBack() || b.pool.rule.BouncesOffWalls {
		return false
	}
	at, move, reach := b.position(b.i), b.velocity(b.i), float32(b.numbers().reach(b.pool.rule.laser)*1.001)
	return at.X-box.Max.X > reach+abs(move.X) || box.Min.X-at.X > reach+abs(move.X) ||
		at.Y-box.Max.Y > reach+abs(move.Y) || box.Min.Y-at.Y > reach+abs(move.Y)
}

// Meets reports whether a live bullet has touched a body by a time of the step. A long one is a row of circles to it.
func (s *Store) Meets(id scene.ID, body *collision.Body, until float64) bool {
	const mostCircles = 16
	b, _ := s.find(id)
	radius, half := float32(b.numbers().Radius), b.halfBody()
	each := 0
	if half != (Vec{}) {
		each = int(min(math.Ceil(float64(half.Length()/max(radius, 1))), mostCircles/2))
	}
	legs := s.legs(b)
	for l := range legs {
		leg := &legs[l]
		path := leg.Until(until)
		for i := -each; i <= each; i++ {
			circle := path
			if i != 0 {
				offset := flipped(half, leg.flip).Scale(float32(i) / float32(each))
				circle.From, circle.To = path.From.Add(offset), path.To.Add(offset)
			}
			if body.Touches(circle, radius, &s.ctx.Budget) {
				return true
			}
		}
	}
	return false
}

// Rule is that of a live bullet.
func (s *Store) Rule(id scene.ID) *Rule {
	b, _ := s.find(id)
	return b.pool.rule
}

// Damage is that of a live shot.
func (s *Store) Damage(id scene.ID) float64 {
	b, _ := s.find(id)
	return b.numbers().Damage
}

// Velocity is the last move of a bullet, and false for a dead one.
func (s *Store) Velocity(id scene.ID) (Vec, bool) {
	if b, ok := s.find(id); ok {
		return b.velocity(b.i), true
	}
	return Vec{}, false
}

// Stop has a bullet fly only up to a time of this step. It stays until the player has been tested against that much.
// Bullets must be stopped in spawn order.
func (s *Store) Stop(id scene.ID, until float64) { s.stops = append(s.stops, stop{id, until}) }

func (s *Store) stoppedAt(id scene.ID) float64 {
	if i, found := slices.BinarySearchFunc(s.stops, id, func(s stop, id scene.ID) int { return cmp.Compare(s.id, id) }); found {
		return s.stops[i].until
	}
	return 1
}

// Burst removes a live shot that has struck.
func (s *Store) Burst(id scene.ID) {
	b, _ := s.find(id)
	s.ctx.Spark(scene.ShotSpark, b.position(b.i), s.lookOf(b))
	s.remove(b)
}
