package render

import (
	"iter"

	"stagerun/collision"
	"stagerun/sim/scene"
)

const (
	// overhang is how far beyond its hit circle a bullet can be seen from outside a zoomed view, in field units.
	overhang   = 64
	flashTicks = 8
	// harmlessOpacity tells what cannot hurt from what can.
	harmlessOpacity = 0.4
	// smallest is the least radius in pixels of a bullet, so that those of a huge field can still be seen.
	smallest = 0.9
)

// inView visits the bullets that may be in view, or an even share of them if there are more than a window has memory for.
func (p *painter) inView(bullets []scene.Bullet) iter.Seq[*scene.Bullet] {
	const mostInWindow = 250_000
	area, whole := p.toRect(p.shown.Inset(-overhang*p.Scale)), p.Camera.Zoom <= 1
	isNear := func(b *scene.Bullet) bool {
		return whole || area.Grown(b.Radius).Overlaps(collision.Rect{Min: b.Position, Max: b.Position})
	}
	return func(yield func(*scene.Bullet) bool) {
		count := 0
		if !p.Offscreen && len(bullets) > mostInWindow {
			for i := range bullets {
				if isNear(&bullets[i]) {
					count++
				}
			}
		}
		// Each bullet in view earns mostInWindow, and drawing one costs count.
		count, credit := max(count, mostInWindow), 0
		for i := range bullets {
			if !isNear(&bullets[i]) {
				continue
			}
			if credit += mostInWindow; credit > 0 {
				credit -= count
				if !yield(&bullets[i]) {
					return
				}
			}
		}
	}
}

func (p *painter) isSprite(look scene.Look) bool { return p.atlas.sprite(figure(look.Shape)) != nil }

func (p *painter) paintOf(look scene.Look) Paint {
	paint := tinted(look.Color)
	if p.isSprite(look) {
		paint = filtered(look.Color)
	}
	if look.Glow {
		paint.Opacity = 0
	}
	return paint
}

func (p *painter) bullet(b *scene.Bullet) {
	if b.Look.Shape == scene.Invisible {
		return
	}
	at, radius := p.ToPixel(b.Position), max(b.Look.Size.Radius()*p.Scale, smallest)
	if b.Look.Shape < scene.FirstSprite && !p.sees(at, 3.5*radius) {
		return
	}
	paint := p.paintOf(b.Look)
	if !b.Hostile {
		paint = paint.faded(harmlessOpacity)
	}
	switch {
	case b.Age <= 0:
		nearness := 1 / (1 - float32(b.Age)/12)
		p.stamp(haze, at, up, radius*lerp(4, 2.6, nearness), tinted(b.Look.Color).light(lerp(0.2, 0.7, nearness)))
		radius, paint = radius*lerp(0.4, 1, nearness), paint.faded(0.7*nearness)
	case b.Age < flashTicks:
		left := 1 - float32(b.Age)/flashTicks
		p.stamp(haze, at, up, radius*lerp(2, 3.2, left), tinted(b.Look.Color).faded(0.55*left))
	}
	p.body(b.Look.Shape, at, facing(b), radius, int(b.Age), paint)
}

// facing is a bullet's heading, or the way it really goes if it drifts.
func facing(b *scene.Bullet) Point {
	heading, velocity := onScreen(b.Heading), onScreen(b.Velocity)
	if drift := minus(velocity, times(heading, b.Speed)); dot(drift, drift) > 1e-6 && dot(velocity, velocity) > 1e-6 {
		return unit(velocity)
	}
	return heading
}

// body draws a shape, which may spin, flap or flicker as it ages.
func (p *painter) body(shape scene.Shape, at, forward Point, radius float32, age int, paint Paint) {
	across := radius
	switch shape {
	case scene.Ball, scene.Pellet, scene.Ring, scene.Bubble:
		forward = up
	case scene.Star:
		forward = turned(forward, cycle(age, 100))
	case scene.Sigil:
		forward = turned(forward, cycle(age, 480))
	case scene.Butterfly:
		across *= 0.88 + 0.12*sin(cycle(age, 24))
	case scene.Moth:
		across *= 0.95 + 0.05*sin(cycle(age, 56))
	case scene.Flame, scene.Wisp:
		across *= 1 + 0.05*sin(cycle(age, 14))
	}
	p.stretch(figure(shape), at, forward, across, radius, paint)
}

func turned(way Point, angle float32) Point {
	by := toward(angle)
	return plus(times(way, -by.Y), times(normal(way), by.X))
}

// shots are faint, so that they hide nothing that can hurt.
func (p *painter) shots() {
	for b := range p.inView(p.Scene.Shots) {
		if b.Look.Shape == scene.Invisible {
			continue
		}
		paint := tinted(b.Look.Color).light(0.5)
		if p.isSprite(b.Look) {
			paint = p.paintOf(b.Look).faded(0.5)
		}
		p.body(b.Look.Shape, p.ToPixel(b.Position), facing(b), b.Look.Size.Radius()*p.Scale, int(b.Age), paint)
	}
}
