package picture

import (
	"iter"

	"stagerun/sim/scene"
	"stagerun/stage"
)

type thingKind uint8

const (
	bulletThing thingKind = iota
	laserThing
	enemyThing
	itemThing
	playerThing
)

// shape is what two things must share to count as the same. IDs are left out, as one more bullet renumbers all that follow it.
type shape struct {
	kind thingKind
	// at is its place. For a laser that is the last of it that is well in view, and start and tip are its ends.
	at, start, tip stage.Vec
	radius         float32
	// state is whatever else shows: health, lives or a length.
	state   float64
	harmful bool
}

// thing is something on the field. The player's shots are not among them, as they only repeat where the player has been.
type thing struct {
	shape
	id scene.ID
	// line is the body of a laser.
	line []stage.Vec
}

func thingsIn(s *stage.Scene) iter.Seq[thing] {
	const playerRadius, itemRadius = 11, 5
	return func(yield func(thing) bool) {
		more := true
		add := func(t thing) { more = more && yield(t) }
		for i := range s.Bullets {
			if b := &s.Bullets[i]; b.Hostile || b.Look.Shape != scene.Invisible {
				add(thing{id: b.ID, shape: shape{kind: bulletThing, at: b.Position, radius: b.Radius, state: float64(b.Length), harmful: b.Harmful}})
			}
		}
		for i := range s.Lasers {
			if l := &s.Lasers[i]; len(l.Points) > 0 {
				add(thing{id: l.ID, line: l.Points, shape: shape{
					kind: laserThing, at: lastInView(l.Points, s.Settings.Field()), start: l.Points[0], tip: l.Points[len(l.Points)-1], radius: l.Width, harmful: l.Harmful,
				}})
			}
		}
		for i := range s.Enemies {
			e := &s.Enemies[i]
			add(thing{id: e.ID, shape: shape{kind: enemyThing, at: e.Position, radius: e.Hull.Reach(), state: e.Health, harmful: e.Harmful}})
		}
		for _, item := range s.Items {
			add(thing{shape: shape{kind: itemThing, at: item.Position, radius: itemRadius, state: float64(item.Kind)}})
		}
		add(thing{id: 1, shape: shape{kind: playerThing, at: s.Player.Position, radius: playerRadius, state: float64(s.Player.Lives), harmful: s.Player.Dying > 0}})
	}
}

// lastInView is the last point of a line that is well inside the field, or else its end.
func lastInView(line []stage.Vec, field stage.Rect) stage.Vec {
	const inner, samples, halvings = 0.85, 64, 10
	limit, outside := field.Max.Scale(inner), line[len(line)-1]
	for i := len(line) - 1; i > 0; i-- {
		for sample := range samples + 1 {
			at := line[i].Add(line[i-1].Sub(line[i]).Scale(float32(sample) / samples))
			if at.Outside(limit) {
				outside = at
				continue
			}
			for range halvings {
				if middle := at.Add(outside).Scale(0.5); middle.Outside(limit) {
					outside = middle
				} else {
					at = middle
				}
			}
			return at
		}
	}
	return line[len(line)-1]
}

// changes is, for each of two scenes, the things that the other does not have. It keeps its memory from frame to frame.
type changes struct {
	things [2][]thing
	counts map[shape]int
}

func (c *changes) find(scenes [2]*stage.Scene) {
	if c.counts == nil {
		c.counts = map[shape]int{}
	}
	for side, s := range scenes {
		c.things[side] = c.things[side][:0]
		if s == nil || scenes[1-side] == nil {
			continue
		}
		clear(c.counts)
		for t := range thingsIn(scenes[1-side]) {
			c.counts[t.shape]++
		}
		for t := range thingsIn(s) {
			if c.counts[t.shape] > 0 {
				c.counts[t.shape]--
			} else {
				c.things[side] = append(c.things[side], t)
			}
		}
	}
}

// distance is the furthest that a thing in the field is from its namesake in the other scene, or 0 if none has one.
// lone is true if something in the field has none, or differs from it in more than place.
func (c *changes) distance(field stage.Rect) (furthest float32, lone bool) {
	type name struct {
		kind thingKind
		id   scene.ID
	}
	for side, things := range c.things {
		others := map[name]shape{}
		for _, t := range c.things[1-side] {
			others[name{t.kind, t.id}] = t.shape
		}
		for _, t := range things {
			if t.at.Outside(field.Max) {
				continue
			}
			other, found := others[name{t.kind, t.id}]
			if lone = lone || !found || other.at == t.at; found && t.id != 0 {
				furthest = max(furthest, other.at.Sub(t.at).Length())
			}
		}
	}
	return furthest, lone
}

// bounds is the part of the field that holds them all. It is false if there are none.
func (c *changes) bounds(field stage.Rect) (box stage.Rect, found bool) {
	add := func(at stage.Vec, radius float32) {
		at = at.Clamp(field.Max)
		around := stage.Rect{Min: at, Max: at}.Grown(radius)
		if !found {
			box, found = around, true
		}
		box.Min = stage.Vec{X: min(box.Min.X, around.Min.X), Y: min(box.Min.Y, around.Min.Y)}
		box.Max = stage.Vec{X: max(box.Max.X, around.Max.X), Y: max(box.Max.Y, around.Max.Y)}
	}
	for _, things := range c.things {
		for _, t := range things {
			if t.kind == laserThing {
				add(t.start, t.radius)
			}
			if !t.at.Outside(field.Grown(t.radius).Max) {
				add(t.at, t.radius)
			}
		}
	}
	return box, found
}
