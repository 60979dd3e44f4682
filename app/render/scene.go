package render

import (
	"math"

	"stagerun/sim"
)

// Scene is a world, and how to show it.
type Scene struct {
	World  *sim.World
	Layout Layout
	Camera Camera
	// Sprites are the shapes from sim.FirstSprite up. A shape with none is drawn as a ball.
	Sprites []*Sprite
	// Title and Difficulty head the panel.
	Title, Difficulty string
	Overlays          Overlays
	// FrameRate and Timing are for the counters, which leave out whichever is zero.
	FrameRate float64
	Timing    sim.Timing
}

// painter draws one scene.
type painter struct {
	*List
	*Scene
	View
	// shown is the pixels that show the field.
	shown Box
	// unit is the layout's, and hairline the width of a fine line.
	unit, hairline float32
}

var (
	zenith  = Color{10, 11, 28, 255}
	horizon = Color{25, 17, 46, 255}
	lattice = Color{36, 34, 68, 255}
)

// Draw adds a scene to the list. It may build the world's broad phase, so nothing else may be using the world.
func (l *List) Draw(s *Scene) {
	l.atlas.useSprites(s.Sprites)
	p := newPainter(l, s)
	p.backdrop()
	p.Clip(p.shown)
	p.bossAura()
	p.bomb()
	p.shots()
	p.enemies()
	p.items()
	p.player()
	p.sparks()
	p.lasers()
	p.gather()
	for i := range p.bullets {
		p.bullet(&p.bullets[i])
	}
	p.bossAbove()
	p.hitbox()
	p.overlays()
	p.Clip(s.Layout.Field)
	p.bossStatus()
	if s.Overlays&Counters != 0 {
		p.counters()
	}
	p.Unclip()
	if s.Layout.Panel.W > 0 {
		p.Frame(p.shown.Inset(-p.hairline), p.hairline, Rule)
		p.panel()
	}
}

// Backdrop adds only a scene's empty field, for a picture that draws something else on it.
func (l *List) Backdrop(s *Scene) { newPainter(l, s).backdrop() }

func newPainter(l *List, s *Scene) *painter {
	p := &painter{List: l, Scene: s, View: s.Layout.View(s.Camera), unit: s.Layout.Unit, hairline: max(round(0.8*s.Layout.Unit), 1)}
	p.shown = s.Layout.Field
	// Only a field of an extreme shape leaves more than a sliver of its box empty.
	field := p.ToBox(s.World.Settings.Field()).snapped()
	if field.W < p.shown.W-4 {
		p.shown.X, p.shown.W = field.X, field.W
	}
	if field.H < p.shown.H-4 {
		p.shown.Y, p.shown.H = field.Y, field.H
	}
	return p
}

// backdrop never moves and has few colors, which keeps a GIF small. Its crosses show zoom and pan.
func (p *painter) backdrop() {
	p.Clip(p.shown)
	p.column(ramp, p.shown, Paint{Inks: [3]sim.Color{0: zenith.rgb(), 2: horizon.rgb()}, Opacity: 255})
	pitch := float32(math.Exp2(math.Ceil(math.Log2(float64(48 * p.unit / p.Scale)))))
	seen, arm := p.toRect(p.shown), round(2*p.unit)
	first := sim.Vec{X: (round(seen.Min.X/pitch) - 0.5) * pitch, Y: (round(seen.Min.Y/pitch) - 0.5) * pitch}
	for row := range int(p.shown.H/p.Scale/pitch) + 3 {
		for column := range int(p.shown.W/p.Scale/pitch) + 3 {
			at := p.ToPixel(sim.Vec{X: first.X + float32(column)*pitch, Y: first.Y + float32(row)*pitch})
			if !p.shown.Inset(3 * arm).Contains(at) {
				continue
			}
			x, y := round(at.X-p.hairline/2), round(at.Y-p.hairline/2)
			p.Rect(Box{x - arm, y, 2*arm + p.hairline, p.hairline}, lattice)
			p.Rect(Box{x, y - arm, p.hairline, 2*arm + p.hairline}, lattice)
		}
	}
	p.Unclip()
}

// sees reports whether anything within some pixels of a point is shown.
func (p *painter) sees(at Point, reach float32) bool { return p.shown.Inset(-reach).Contains(at) }
