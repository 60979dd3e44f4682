package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stagerun/app/render"
	"stagerun/stage"
)

// sighting is the entity of a difference in each run, where it is on the field.
type sighting [2]*thing

// again finds the same things in other scenes.
func (s sighting) again(drawings *[2]render.Drawing) (found sighting) {
	for side, old := range s {
		found[side] = findThing(drawings[side].Scene, func(t thing) bool { return old != nil && t.id != 0 && t.kind == old.kind && t.id == old.id })
	}
	return found
}

func (s sighting) distance() float32 {
	return max(s[0].at.Sub(s[1].at).Length(), abs(s[0].radius-s[1].radius))
}

func abs(v float32) float32 { return max(v, -v) }

func findThing(s *stage.Scene, matches func(thing) bool) *thing {
	if s != nil {
		for t := range thingsIn(s) {
			if matches(t) {
				t.line = slices.Clone(t.line)
				return &t
			}
		}
	}
	return nil
}

// followEntity finds the tick at which a close view shows the entity of a difference best: the first at which it is
// well apart from itself in the other run. One that only one run has, or that never moves apart, is shown at once.
func (p *playback) followEntity(d *stage.Difference) (tick int, best sighting) {
	const apart, visible = 7, 0.25
	p.seek(d.Tick)
	for side, state := range d.States() {
		if !state.Exists {
			continue
		}
		isThere := func(t thing) bool { return t.at == state.At }
		isNamed := func(t thing) bool {
			return (isThere(t) || t.kind == laserThing && strings.HasPrefix(d.Entity, "laser")) && strings.HasSuffix(d.Entity, fmt.Sprint(" ", t.id))
		}
		best[side] = cmp.Or(findThing(p.Drawings[side].Scene, isNamed), findThing(p.Drawings[side].Scene, isThere), &thing{shape: shape{at: state.At}})
	}
	field, now, largest := new(p.runs[1].Settings()).Field(), best, float32(visible)
	tick = d.Tick
	for at := d.Tick; now[0] != nil && now[1] != nil && at <= d.Tick+longestWait && largest < apart; at++ {
		if distance := now.distance(); distance > largest && !now[1].at.Outside(field.Max) {
			tick, best, largest = at, now, distance
		}
		p.seek(at + 1)
		now = now.again(&p.Drawings)
	}
	return tick, best
}
