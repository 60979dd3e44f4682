package render

import (
	"math"

	"stagerun/collision"
	"stagerun/sim/scene"
)

const hurtTicks = 5

func (p *painter) enemies() {
	enemies := inLayers(p.Scene.Enemies, new([]scene.Enemy), func(e *scene.Enemy) float32 { return e.Style.Layer })
	for i := range enemies {
		p.enemy(&enemies[i], 1)
	}
}

func (p *painter) isDrawnAsHull(e *scene.Enemy) bool {
	return !p.isSprite(e.Look) && (e.Wall || len(e.Hull.Points) > 1)
}

func (p *painter) enemy(e *scene.Enemy, opacity float32) {
	if e.Look.Shape == scene.Invisible {
		return
	}
	flash := float32(0)
	if since := p.Scene.Tick - e.HurtAt; e.HurtAt > 0 && since < hurtTicks {
		// A boss is hit all the time, and would only look pale.
		flash = lerp(0.5, 0.1, smooth(10, 30, e.Look.Size.Radius())) * (1 - float32(since)/hurtTicks)
	}
	if p.isDrawnAsHull(e) {
		p.hull(e, flash)
		return
	}
	at, radius, forward := p.ToPixel(e.Position), e.Look.Size.Radius()*p.Scale, down
	if p.isSprite(e.Look) {
		forward = up
	}
	age := p.Scene.Tick - e.Born
	p.body(e.Look.Shape, &e.Style, at, forward, radius, age, new(p.paintOf(e.Look).faded(opacity)))
	if flash > 0 {
		p.body(e.Look.Shape, &e.Style, at, forward, radius, age, new(Paint{Inks: [3]scene.Color{white, white, white}}.faded(flash*opacity)))
	}
}

// hull draws an enemy as its hitbox.
func (p *painter) hull(e *scene.Enemy, flash float32) {
	alpha := 1 - e.Style.Fade
	color := opaque(e.Look.Color).Fade(alpha)
	p.outline(e.Hull, e.Position, max(1.1*p.Scale, smallest))
	p.fillPath(Surface.Fade(alpha).paint())
	p.fillPath(color.Fade(0.2 + flash).paint())
	p.ribbon(beam, true, color.paint())
}

// outline makes the path the closed edge of a hull at a place.
func (p *painter) outline(hull collision.Hull, place scene.Vec, halfWidth float32) {
	center, radius, count := p.ToPixel(place), hull.Radius*p.Scale, len(hull.Points)
	// Backward, so that the corners run clockwise on the screen.
	corner := func(i int) Point { return plus(center, times(onScreen(hull.Points[(2*count-i)%count]), p.Scale)) }
	if count < 2 {
		if count == 1 {
			center = corner(0)
		}
		p.arc(center, radius, 1, halfWidth)
		return
	}
	p.path = p.path[:0]
	for i := range count {
		in, out := unit(minus(corner(i), corner(i-1))), unit(minus(corner(i+1), corner(i)))
		turn := float32(math.Acos(float64(clamp(dot(in, out), -1, 1))))
		steps := arcSteps(radius, turn/fullTurn)
		for step := range steps + 1 {
			p.extend(minus(corner(i), times(turned(normal(in), turn*float32(step)/float32(steps)), radius)), halfWidth)
		}
	}
	p.extend(p.path[0].at, halfWidth)
}

var itemLooks = [scene.ItemKinds]struct {
	color  Color
	radius float32
}{scene.PowerItem: {Red, 5.5}, scene.ScoreItem: {Color{84, 150, 255, 255}, 5.5}, scene.BombItem: {Green, 8}, scene.LifeItem: {Color{255, 110, 210, 255}, 8}}

func (p *painter) items() {
	for _, item := range p.Scene.Items {
		look := itemLooks[item.Kind]
		if own := p.Scene.Show.Items[item.Kind]; own != 0 {
			// A built-in item has a frame about its radius.
			p.sprite(own, p.ToPixel(item.Position), 1.4*look.radius*p.Scale, 1)
			continue
		}
		p.stamp(firstItem+figure(item.Kind), p.ToPixel(item.Position), up, look.radius*p.Scale, look.color.paint())
	}
}

// sprite draws one upright and untinted, with its frames in step with the tick.
func (p *painter) sprite(shape scene.Shape, at Point, radius, opacity float32) {
	p.stamp(p.atlas.figureOf(shape, p.Scene.Tick), at, up, radius, filtered(white).faded(opacity))
}
