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
		return whole || area.Grown(b.Radius+b.Length/2+b.Style.Stretch*b.Look.Size.Radius()).Overlaps(collision.Rect{Min: b.Position, Max: b.Position})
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

func (p *painter) isSprite(look scene.Look) bool { return p.atlas.sprite(look.Shape) != nil }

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

// preparedLook is what follows from a look. Bullets come in runs of one look, so it is seldom worked out.
type preparedLook struct {
	look scene.Look
	// radius is in pixels, and 0 until there is a look.
	radius float32
	paint  Paint
}

func (p *painter) bullet(b *scene.Bullet) {
	if b.Look.Shape == scene.Invisible {
		return
	}
	if b.Look != p.last.look || p.last.radius == 0 {
		p.last.look, p.last.radius, p.last.paint = b.Look, max(b.Look.Size.Radius()*p.Scale, smallest), p.paintOf(b.Look)
	}
	at, radius := p.ToPixel(b.Position), p.last.radius
	if b.Look.Shape < scene.FirstSprite && b.Length == 0 && b.Style.Stretch <= 0 && !p.sees(at, 3.5*radius) {
		return
	}
	if b.Hostile && b.Age >= flashTicks {
		p.bulletBody(b, at, radius, &p.last.paint)
		return
	}
	paint, alpha := p.last.paint, 1-b.Style.Fade
	if !b.Hostile {
		paint = paint.faded(harmlessOpacity)
	}
	switch {
	case b.Age <= 0:
		nearness := 1 / (1 - float32(b.Age)/12)
		p.stamp(haze, at, up, radius*lerp(4, 2.6, nearness), tinted(b.Look.Color).light(lerp(0.2, 0.7, nearness)).faded(alpha))
		radius, paint = radius*lerp(0.4, 1, nearness), paint.faded(0.7*nearness)
	case b.Age < flashTicks:
		left := 1 - float32(b.Age)/flashTicks
		p.stamp(haze, at, up, radius*lerp(2, 3.2, left), tinted(b.Look.Color).faded(0.55*left*alpha))
	}
	p.bulletBody(b, at, radius, &paint)
}

func (p *painter) bulletBody(b *scene.Bullet, at Point, radius float32, full *Paint) {
	forward := onScreen(b.Facing())
	if b.Length == 0 {
		p.body(b.Look.Shape, &b.Style, at, forward, radius, int(b.Age), full)
		return
	}
	// A long bullet lies along its hitbox, whatever its spin.
	f, apart := p.atlas.figureOf(b.Look.Shape, int(b.Age)), b.Length/2*p.Scale
	paint := full.faded(1 - b.Style.Fade)
	if p.isSprite(b.Look) {
		height := p.atlas.sprite(b.Look.Shape).height()
		p.stretch(f, at, forward, radius, max((apart+radius)/height, radius*(1+b.Style.Stretch)), paint)
	} else {
		// Some shapes are slimmer than their hitbox, which would show along a long side.
		p.lengthen(disc, at, forward, min(b.Radius*p.Scale, radius), apart, paint.faded(0.6))
		p.lengthen(f, at, forward, radius, max(apart, radius*b.Style.Stretch), paint)
	}
}

// body draws a shape, which may spin, flap or flicker as it ages.
func (p *painter) body(shape scene.Shape, style *scene.Style, at, forward Point, radius float32, age int, paint *Paint) {
	across := radius
	switch shape {
	case scene.Ball, scene.Pellet, scene.Ring, scene.Bubble:
		if style.Stretch == 0 {
			forward = up
		}
	case scene.Star:
		if style.Stretch == 0 && style.Roll == 0 {
			forward = turned(forward, cycle(age, 100))
		}
	case scene.Sigil:
		if style.Stretch == 0 && style.Roll == 0 {
			forward = turned(forward, cycle(age, 480))
		}
	case scene.Butterfly:
		across *= 0.88 + 0.12*sin(cycle(age, 24))
	case scene.Moth:
		across *= 0.95 + 0.05*sin(cycle(age, 56))
	case scene.Flame, scene.Wisp:
		across *= 1 + 0.05*sin(cycle(age, 14))
	}
	if style.Roll != 0 {
		forward = turned(forward, -style.Roll*fullTurn/360)
	}
	q := p.unpainted(p.atlas.figureOf(shape, age), at, forward, across, radius*(1+style.Stretch))
	q.Paint = *paint
	if style.Fade != 0 {
		q.Paint = paint.faded(1 - style.Fade)
	}
}

func turned(way Point, angle float32) Point {
	by := toward(angle)
	return plus(times(way, -by.Y), times(normal(way), by.X))
}

// shot is faint, so that it hides nothing that can hurt.
func (p *painter) shot(b *scene.Bullet) {
	if b.Look.Shape == scene.Invisible {
		return
	}
	paint := tinted(b.Look.Color).light(0.5)
	if p.isSprite(b.Look) {
		paint = p.paintOf(b.Look).faded(0.5)
	}
	p.bulletBody(b, p.ToPixel(b.Position), b.Look.Size.Radius()*p.Scale, &paint)
}
