package studio

import (
	"strings"
	"time"

	"stagerun/app/render"
	"stagerun/app/window"
)

// busyDelay is how long work may take before its progress is shown.
const busyDelay = 200 * time.Millisecond

// canvas draws the studio's own parts of a frame. Its sizes are in units of the layout, and its places in pixels.
type canvas struct {
	*render.List
	render.Layout
}

// hint is some keys, and a word for what they do.
type hint struct{ caps, word string }

func (s *Studio) draw(in *window.Input) {
	s.list.Hurry = true
	s.list.Reset(in.Size)
	if s.showsPair() {
		s.drawPair(render.Whole(in.Size))
	} else {
		s.drawing.Layout = s.design.Fit(&s.drawing.Scene.Settings, render.Whole(in.Size))
		s.list.Draw(&s.drawing)
	}
	c := canvas{&s.list, s.drawing.Layout}
	var progress float32
	if g := s.game; g == nil {
		c.watching(s.viewer, s.pair, c.View(s.drawing.Camera))
		if b := newBar(c.Layout, s.viewer); !s.help && (b.scrubbing || b.contains(in.Mouse)) {
			c.tooltip(b, in.Mouse)
		}
		progress = 1
		for _, t := range s.viewer.tracks {
			progress = min(progress, t.cursor.Progress())
		}
	} else if c.playing(g, s.viewer, s.drawing.Scene); g.next != nil {
		progress = g.next.progress()
	}
	player := c.View(s.drawing.Camera).ToPixel(s.drawing.Scene.Player.Position)
	switch g := s.game; {
	case s.help:
		c.help(s.controls())
	case s.busy > busyDelay:
		c.progress(progress)
	case s.newsLeft > 0:
		c.pill(s.news, player, 4*float32(s.newsLeft.Seconds()))
	case g != nil && g.motion == awaitingKey && !s.isBusy() && !g.over():
		c.pill("Move, shoot or press Space to play on", player, 1)
	}
}

func box(x, y, w, h float32) render.Box { return render.Box{X: x, Y: y, W: w, H: h} }

// centered is a box of a size in units about a point.
func (c canvas) centered(at render.Point, w, h float32) render.Box {
	return box(at.X-w*c.Unit/2, at.Y-h*c.Unit/2, w*c.Unit, h*c.Unit)
}

func (c canvas) hairline() float32 { return max(float32(int(0.8*c.Unit+0.5)), 1) }

func (c canvas) plain(size float32, color render.Color) render.Style {
	return render.Style{Size: size * c.Unit, Color: color}
}

func (c canvas) bold(size float32, color render.Color) render.Style {
	return render.Style{Size: size * c.Unit, Color: color, Font: render.Bold}
}

// label is the style of small capitals.
func (c canvas) label(color render.Color) render.Style {
	return render.Style{Size: 8.5 * c.Unit, Color: color, Font: render.Bold, Spacing: c.Unit}
}

func aligned(style render.Style, align render.Align, width float32) render.Style {
	style.Align, style.Width = align, width
	return style
}

// card is a raised surface with an edge of some color.
func (c canvas) card(b render.Box, edge render.Color) {
	corner := 7 * c.Unit
	c.RoundRect(b.Inset(-3*c.Unit), corner+3*c.Unit, render.Night.Fade(0.45))
	c.RoundRect(b, corner, edge)
	c.RoundRect(b.Inset(c.hairline()), corner-c.hairline(), render.Surface)
}

// caps draws keys from the start of a baseline, if shown, and gives their width.
func (c canvas) caps(at render.Point, names string, shown bool) (width float32) {
	u, style := c.Unit, aligned(c.bold(8.5, render.Bright), render.Center, 0)
	for name := range strings.FieldsSeq(names) {
		key := box(at.X+width, at.Y-10.5*u, max(c.Measure(name, style)+9*u, 15*u), 15*u)
		if width += key.W + 3*u; shown {
			c.RoundRect(key, 3.5*u, render.Rule)
			legend := style
			if name == "," || name == "." {
				legend.Size *= 2
			}
			c.Text(render.Pt(key.Center().X, at.Y), name, legend)
		}
	}
	return width - 3*u
}

// hints draws a row of them, and gives its width.
func (c canvas) hints(at render.Point, align render.Align, hints ...hint) float32 {
	u, style := c.Unit, c.plain(9.5, render.Dim)
	width := -13 * u
	for _, h := range hints {
		width += c.caps(at, h.caps, false) + 5*u + c.Measure(h.word, style) + 13*u
	}
	at.X -= width * float32(align) / 2
	for _, h := range hints {
		at.X += c.caps(at, h.caps, true) + 5*u
		at.X += c.Text(at, h.word, style) + 13*u
	}
	return width
}

// tag draws a word on a colored ground from the start of a baseline, and gives the room that it took.
func (c canvas) tag(at render.Point, word string, color render.Color) float32 {
	u, style := c.Unit, aligned(c.label(color), render.Left, 150*c.Unit)
	ground := box(at.X, at.Y-10.5*u, c.Measure(word, style)+12*u, 15*u)
	c.RoundRect(ground, 3.5*u, color.Fade(0.16))
	c.Text(render.Pt(at.X+6*u, at.Y), word, style)
	return ground.W + 7*u
}

// pill is a few words low over the field, clear of the player.
func (c canvas) pill(text string, player render.Point, opacity float32) {
	style := aligned(c.plain(11, render.Bright.Fade(opacity)), render.Center, c.Field.W-48*c.Unit)
	at := render.Pt(c.Field.Center().X, c.Field.Bottom()-18*c.Unit)
	if player.Y > at.Y-26*c.Unit {
		at.Y -= 56 * c.Unit
	}
	ground := c.centered(at, c.Measure(text, style)/c.Unit+26, 22)
	c.RoundRect(ground, ground.H/2, render.Rule.Fade(0.92*min(opacity, 1)))
	c.Text(render.Pt(at.X, at.Y+4*c.Unit), text, style)
}

func (c canvas) progress(share float32) {
	u, at := c.Unit, c.Field.Center()
	c.card(c.centered(at, 180, 54), render.Rule)
	c.Text(render.Pt(at.X, at.Y-4*u), "CATCHING UP", aligned(c.label(render.Dim), render.Center, 0))
	track := c.centered(render.Pt(at.X, at.Y+10*u), 140, 4)
	c.RoundRect(track, 2*u, render.Rule)
	track.W *= share
	c.RoundRect(track, 2*u, render.Cyan)
}
