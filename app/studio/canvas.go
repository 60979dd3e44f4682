package studio

import (
	"strings"
	"time"

	"stagerun/app/keymap"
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
	s.list.Hurry, s.drawing.Mouse = true, &in.Mouse
	s.list.Reset(in.Size)
	if s.showsPair() {
		s.drawPair(render.Whole(in.Size))
	} else {
		s.drawing.Layout = s.design.Fit(&s.drawing.Scene.Settings, render.Whole(in.Size))
		s.list.Draw(&s.drawing)
	}
	c, v, g := canvas{&s.list, s.drawing.Layout}, s.viewer, s.game
	view := c.View(s.drawing.Camera)
	player := view.ToPixel(s.drawing.Scene.Player.Position)
	if v.selection != nil {
		c.markSelection(v.selection, view, v.cursor.Run().Tick())
	}
	s.drawTools(c, in.Mouse)
	s.footer(c)
	switch {
	case g != nil && s.watched != nil:
		c.gameCards(g, s.keys(), s.drawing.Scene, player, "back to the replay")
	case g != nil:
		c.gameCards(g, s.keys(), s.drawing.Scene, player, "leave")
	case s.pair == nil:
		c.ending("THE REPLAY ENDS HERE", v.track)
	}
	// The tooltip and a pill would be in the same place.
	b := newBar(c.Layout, v)
	hasTooltip := !s.help && (b.scrubbing || b.contains(in.Mouse) && s.newsLeft == 0)
	if hasTooltip {
		c.tooltip(b, in.Mouse)
	}
	switch {
	case s.help:
		c.help(s.helpGroups(), s.keys().hints("back", "close"), s.helpNote())
	case v.sliding:
	case s.busy > busyDelay:
		c.progress(s.progress())
	case hasTooltip:
	case s.newsLeft > 0:
		c.pill(s.news, player, 4*float32(s.newsLeft.Seconds()), g != nil && g.pausedFor(menuShown))
	case g != nil && g.pausedFor(awaitingKey) && !s.isBusy() && !g.over():
		c.pill(invitation(s.keys()), player, 1, false)
	}
}

func invitation(k keyNames) string {
	switch pauseKey := k.spoken("pause"); {
	case k.touches:
		return fingerHint
	case pauseKey != "":
		return "Move, shoot or press " + pauseKey + " to play on"
	}
	return "Move or shoot to play on"
}

// progress is the share of a seek or a rerun that is done.
func (s *Studio) progress() float32 {
	if s.game != nil && s.game.next != nil {
		return s.game.next.progress()
	}
	if v := s.viewer; v.searching {
		return float32(v.reached()-v.target) / longestSearch
	}
	progress := float32(1)
	for _, t := range s.viewer.tracks {
		progress = min(progress, t.cursor.Progress())
	}
	return progress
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
	u, style := c.Unit, c.bold(8.5, render.Bright)
	for name := range strings.FieldsSeq(names) {
		name, onPad := strings.CutPrefix(name, padMark)
		name, second, _ := strings.Cut(name, keymap.Beside)
		legend, ground, corner := style, render.Rule, 3.5*u
		switch {
		case onPad:
			ground, corner = render.Violet.Fade(0.4), 7.5*u
		case name == unboundCap:
			legend.Color, ground = render.Dim, render.Rule.Fade(0.3)
		case name == "," || name == ".":
			legend.Size *= 2
		}
		beside := float32(0)
		if second != "" {
			beside = c.Measure(second, style) + 3*u
		}
		key := box(at.X+width, at.Y-10.5*u, max(c.Measure(name, style)+beside+9*u, 15*u), 15*u)
		if width += key.W + 3*u; shown {
			c.RoundRect(key, corner, ground)
			c.Text(render.Pt(key.Center().X-beside/2, at.Y), name, aligned(legend, render.Center, 0))
			c.Text(render.Pt(key.Right()-4.5*u, at.Y), second, aligned(c.bold(8.5, render.Cyan), render.Right, 0))
		}
	}
	return width - 3*u
}

func (c canvas) hintsWidth(hints ...hint) float32 {
	width := -13 * c.Unit
	for _, h := range hints {
		width += c.caps(render.Point{}, h.caps, false) + c.Measure(h.word, c.plain(9.5, render.Dim)) + 18*c.Unit
	}
	return width
}

// hints draws a row of them, and gives its width.
func (c canvas) hints(at render.Point, align render.Align, hints ...hint) float32 {
	u, width := c.Unit, c.hintsWidth(hints...)
	at.X -= width * float32(align) / 2
	for _, h := range hints {
		at.X += c.caps(at, h.caps, true) + 5*u
		at.X += c.Text(at, h.word, c.plain(9.5, render.Dim)) + 13*u
	}
	return width
}

func (c canvas) tagStyle(color render.Color) render.Style {
	return aligned(c.label(color), render.Left, 150*c.Unit)
}

func (c canvas) tagWidth(word string) float32 {
	return c.Measure(word, c.tagStyle(render.Dim)) + 12*c.Unit
}

// tag draws a word on a colored ground from the start of a baseline, and gives the room that it took.
func (c canvas) tag(at render.Point, word string, color render.Color) float32 {
	u := c.Unit
	ground := box(at.X, at.Y-10.5*u, c.tagWidth(word), 15*u)
	c.RoundRect(ground, 3.5*u, color.Fade(0.16))
	c.Text(render.Pt(at.X+6*u, at.Y), word, c.tagStyle(color))
	return ground.W + 7*u
}

// clearOf is the middle of a strip, of a height in units, that is low over the field and clear of the player.
func (c canvas) clearOf(player render.Point, height float32) render.Point {
	const shipRadius = 16
	at := render.Pt(c.Field.Center().X, c.Field.Bottom()-(7+height/2)*c.Unit)
	if player.Y > at.Y-(height/2+shipRadius)*c.Unit {
		at.Y = min(player.Y, c.Field.Bottom()) - (height/2+shipRadius+8)*c.Unit
	}
	return at
}

// pill is a few words low over the field, clear of the player. It is raised to make room for the pause card.
func (c canvas) pill(text string, player render.Point, opacity float32, raised bool) {
	style := aligned(c.plain(11, render.Bright.Fade(opacity)), render.Center, c.Field.W-48*c.Unit)
	at := c.clearOf(player, 22)
	if raised {
		at.Y = c.clearOf(player, 28).Y - 32*c.Unit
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
