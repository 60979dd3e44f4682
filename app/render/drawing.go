package render

import (
	"math"

	"stagerun/collision"
	"stagerun/sim/scene"
	"stagerun/stage"
)

// Drawing is a scene, and how to show it.
type Drawing struct {
	Scene  *scene.Scene
	Layout Layout
	Camera Camera
	// Sprites are the shapes from scene.FirstSprite up. A shape with none is drawn as a ball.
	Sprites []*Sprite
	// Title and Difficulty head the panel.
	Title, Difficulty string
	Overlays          Overlays
	// Tree is for the quadtree overlay, which builds a tree of its own. Where it has 0, OverlayTree counts.
	Tree collision.Settings
	// Mouse, if it is on the field, is where that overlay makes a second query.
	Mouse *Point
	// Steady leaves out any shake, for a picture in which places are pointed at. OwnCard leaves the ending's card to the caller.
	Steady, OwnCard bool
	// FrameRate and Timing are for the counters, which leave out whichever is zero.
	FrameRate float64
	Timing    stage.Timing

	treeTimes treeTimes
}

// painter draws one scene.
type painter struct {
	*List
	*Drawing
	View
	// shown is the pixels that show the field.
	shown Box
	// unit is the layout's, and hairline the width of a fine line.
	unit, hairline float32
	places         places
	// last is how the last bullet was drawn.
	last preparedLook
}

var (
	skyTop    = Color{10, 11, 28, 255}
	skyBottom = Color{25, 17, 46, 255}
	gridColor = Color{36, 34, 68, 255}
)

// Draw adds a scene to the list. It only reads the scene.
func (l *List) Draw(d *Drawing) {
	l.atlas.useSprites(d.Sprites)
	p := newPainter(l, d)
	p.placeLabels()
	if d.Layout.Panel.W > 0 {
		p.Frame(p.shown.Inset(-p.hairline), p.hairline, Rule)
	}
	p.Clip(p.shown)
	p.origin = plus(p.origin, p.shake())
	p.background()
	p.stoppedTime()
	// Words and portraits lie under the play, so that they hide nothing that can hit.
	p.Clip(d.Layout.Field)
	p.Faded(p.beforeCard(), func() {
		p.announcement()
		p.notice()
		p.line()
	})
	p.Clip(p.shown)
	p.bossAura()
	p.bomb()
	p.drawInLayers(d.Scene.Shots, p.shot)
	p.enemies()
	p.items()
	p.player()
	p.sparks()
	if left := p.dangerLeft(); left < 1 {
		p.Faded(left, p.dangers)
	} else {
		p.dangers()
	}
	p.bossAbove()
	p.hitbox()
	p.overlays()
	p.Clip(d.Layout.Field)
	p.bossStatus()
	p.card(p.places.tree)
	p.card(p.places.counters)
	p.endCard()
	p.Unclip()
	if d.Layout.Stacked {
		p.panelBelow()
	} else if d.Layout.Panel.W > 0 {
		p.panelBeside()
	}
}

func (p *painter) dangers() {
	p.lasers()
	p.drawInLayers(p.Scene.Bullets, p.bullet)
}

// shake is how far the picture is moved, in pixels.
func (p *painter) shake() Point {
	tick := p.Scene.Tick
	strength := p.Scene.Show.Shake.At(tick) * p.Scale
	if p.Steady || p.Overlays != 0 {
		return Point{}
	}
	return Pt(strength*0.7*sin(3*cycle(tick, 17)), strength*0.7*sin(5*cycle(tick, 23)))
}

// Backdrop adds only a scene's empty field, for a picture that draws something else on it.
func (l *List) Backdrop(d *Drawing) {
	p := newPainter(l, d)
	p.Clip(p.shown)
	p.plain()
	p.Unclip()
}

func newPainter(l *List, d *Drawing) *painter {
	p := &painter{List: l, Drawing: d, View: d.Layout.View(d.Camera), unit: d.Layout.Unit, hairline: max(round(0.8*d.Layout.Unit), 1)}
	p.shown = d.Layout.Field
	// Only a field of an extreme shape leaves more than a sliver of its box empty.
	field := p.ToBox(d.Scene.Settings.Field()).snapped()
	if field.W < p.shown.W-4 {
		p.shown.X, p.shown.W = field.X, field.W
	}
	if field.H < p.shown.H-4 {
		p.shown.Y, p.shown.H = field.Y, field.H
	}
	return p
}

// plain is the background that never moves and has few colors, which keeps a GIF small. Its crosses show zoom and pan.
func (p *painter) plain() {
	p.sky(skyTop.rgb(), skyBottom.rgb())
	pitch := float32(math.Exp2(math.Ceil(math.Log2(float64(48 * p.unit / p.Scale)))))
	seen, arm := p.toRect(p.shown), round(2*p.unit)
	first := scene.Vec{X: (round(seen.Min.X/pitch) - 0.5) * pitch, Y: (round(seen.Min.Y/pitch) - 0.5) * pitch}
	for row := range int(p.shown.H/p.Scale/pitch) + 3 {
		for column := range int(p.shown.W/p.Scale/pitch) + 3 {
			at := p.ToPixel(scene.Vec{X: first.X + float32(column)*pitch, Y: first.Y + float32(row)*pitch})
			if !p.shown.Inset(3 * arm).Contains(at) {
				continue
			}
			x, y := round(at.X-p.hairline/2), round(at.Y-p.hairline/2)
			p.Rect(Box{x - arm, y, 2*arm + p.hairline, p.hairline}, gridColor)
			p.Rect(Box{x, y - arm, p.hairline, 2*arm + p.hairline}, gridColor)
		}
	}
}

// sees reports whether anything within some pixels of a point is shown.
func (p *painter) sees(at Point, reach float32) bool { return p.shown.Inset(-reach).Contains(at) }
