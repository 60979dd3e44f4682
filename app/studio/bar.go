package studio

import (
	"math"

	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// barHeight is the footer's, in units.
const barHeight = 68

// markColors is in the order that marks are drawn, so that the rarer show on top.
var markColors = []struct {
	kind  stage.MarkKind
	color render.Color
}{
	{stage.PlayerHit, render.Red}, {stage.BombDropped, render.Green},
	{stage.EventStarted, render.Violet}, {stage.PhaseStarted, render.Gold}, {desyncMark, render.Red}, {differenceMark, render.Bright},
}

// bar is the scrub bar: a graph of the bullets, with a lane of marks below it.
type bar struct {
	render.Box
	*viewer
	unit float32
}

func newBar(layout render.Layout, v *viewer) bar {
	u := layout.Unit
	return bar{box(layout.Footer.X, layout.Footer.Y-6*u, layout.Footer.W, 30*u), v, u}
}

func (b bar) x(tick int) float32 { return b.X + b.W*min(float32(tick)/float32(max(b.barLength, 1)), 1) }

func (b bar) tickAt(x float32) int {
	return int(math.Round(float64(min(max((x-b.X)/b.W, 0), 1)) * float64(b.barLength)))
}

// lane is the height of the marks.
func (b bar) lane() float32 { return b.Bottom() + 8*b.unit }

func (b bar) contains(mouse render.Point) bool {
	return box(b.X, b.Y+2*b.unit, b.W, b.H+6*b.unit).Inset(-6 * b.unit).Contains(mouse)
}

// markAt is the mark under the mouse, or nil.
func (b bar) markAt(mouse render.Point) (found *mark) {
	nearest, after := 5*b.unit, firstAfter(b.marks, b.tickAt(mouse.X))
	for i := max(after-1, 0); i <= after && i < len(b.marks) && mouse.Y > b.Bottom(); i++ {
		if gap := b.x(b.marks[i].tick) - mouse.X; max(gap, -gap) < nearest {
			found, nearest = &b.marks[i], max(gap, -gap)
		}
	}
	return found
}

func (b bar) aimedAt(mouse render.Point) int {
	if m := b.markAt(mouse); m != nil {
		return m.tick
	}
	return b.tickAt(mouse.X)
}

// graph is an overview, a pixel's column at a time.
type graph struct {
	// ticks, marks and length say how much of which overview it holds.
	ticks, marks, length int
	columns              []column
	peak                 int32
}

type column struct {
	bullets int32
	// kinds has a bit for each of the markColors.
	kinds uint8
}

func (g *graph) update(s *overview, length, width int) {
	if g.length != length || len(g.columns) != width {
		*g = graph{length: length, columns: make([]column, width)}
	}
	crowd := s.history.Crowd()
	columnOf := func(tick int) int { return min(tick*width/max(length, 1), width-1) }
	for ; g.ticks < len(crowd); g.ticks++ {
		first := columnOf(g.ticks)
		for i := first; i == first || i < columnOf(g.ticks+1); i++ {
			g.columns[i].bullets = max(g.columns[i].bullets, crowd[g.ticks])
		}
		g.peak = max(g.peak, crowd[g.ticks])
	}
	for ; g.marks < len(s.marks); g.marks++ {
		for bit, look := range markColors {
			if m := s.marks[g.marks]; m.kind == look.kind {
				g.columns[columnOf(m.tick)].kinds |= 1 << bit
			}
		}
	}
}

// bar draws the scrub bar with its playhead at a tick.
func (c canvas) bar(b bar, tick int) {
	u, g, head, line := c.Unit, &b.graph, b.x(tick), c.hairline()
	g.update(&b.overview, b.barLength, max(int(b.W), 1))
	heightOf := func(i int) float32 { return (b.H - 2*u) * float32(g.columns[i].bullets) / float32(max(g.peak, 1)) }
	reached := min(int(b.x(b.reached())-b.X+1), len(g.columns))
	for i := range reached {
		x, color, height := b.X+float32(i), render.Dim.Fade(0.55), heightOf(i)
		if x < head {
			color = render.Cyan
		}
		c.Rect(box(x, b.Bottom()-height, 1, height), color.Fade(0.24))
		// The outline joins each column to the one before.
		before := heightOf(max(i-1, 0))
		c.Rect(box(x, b.Bottom()-max(height, before), 1, max(height-before, before-height)+line), color)
	}
	track := box(b.X, b.Bottom()-u/2, b.W, 2*u)
	c.Rect(track, render.Surface)
	track.W = float32(reached)
	c.Rect(track, render.Rule)
	track.W = head - b.X
	c.Rect(track, render.Cyan)
	if b.desync > 0 {
		c.Rect(box(b.x(b.desync), track.Y, b.Right()-b.x(b.desync), track.H), render.Red)
	}

	for bit, look := range markColors {
		for i, column := range g.columns {
			if column.kinds&(1<<bit) != 0 {
				c.mark(b, b.X+float32(i), look.kind, look.color)
			}
		}
	}
	c.Rect(box(head-line/2, b.Y, line, b.H), render.Bright)
	c.Disc(render.Pt(head, track.Center().Y), 7*u, render.Cyan.Fade(0.22))
	c.Disc(render.Pt(head, track.Center().Y), 3.8*u, render.Bright)
}

func (c canvas) mark(b bar, x float32, kind stage.MarkKind, color render.Color) {
	u, y := c.Unit, b.lane()
	switch kind {
	case stage.PlayerHit:
		c.Disc(render.Pt(x, y), 2.3*u, color)
	case stage.BombDropped:
		c.Ring(render.Pt(x, y), 2.2*u, 1.2*u, color)
	case desyncMark, differenceMark:
		c.Rect(box(x-u/2, b.Y, u, b.H), color)
		c.Line(render.Pt(x-2.5*u, y-2.5*u), render.Pt(x+2.5*u, y+2.5*u), 1.5*u, color)
		c.Line(render.Pt(x-2.5*u, y+2.5*u), render.Pt(x+2.5*u, y-2.5*u), 1.5*u, color)
	default:
		c.Rect(box(x, b.Y, 1, b.H), color.Fade(0.2))
		c.Line(render.Pt(x+0.5, y-2.2*u), render.Pt(x+0.5, y+2.2*u), 2*u, color)
	}
}

// tooltip says what a click on the bar would go to.
func (c canvas) tooltip(b bar, mouse render.Point) {
	u, tick := c.Unit, b.aimedAt(mouse)
	title, detail := b.section(tick), diag.Clock(tick)
	if m := b.markAt(mouse); m != nil {
		title = m.label
	}
	if tick <= b.reached() {
		detail += "  ·  " + render.Grouped(int(b.history.Crowd()[tick])) + " bullets"
	}
	upper, lower := aligned(c.bold(10, render.Bright), render.Center, 260*u), aligned(c.plain(9.5, render.Dim), render.Center, 0)
	width, height := max(c.Measure(title, upper), c.Measure(detail, lower))+20*u, 38*u
	if title == "" {
		height = 24 * u
	}
	card := box(min(max(b.x(tick)-width/2, b.X), b.Right()-width), b.Y-3*u-height, width, height)
	c.Rect(box(b.x(tick), b.Y-3*u, c.hairline(), b.H+3*u), render.Bright.Fade(0.45))
	c.card(card, render.Rule)
	c.Text(render.Pt(card.Center().X, card.Y+16*u), title, upper)
	c.Text(render.Pt(card.Center().X, card.Bottom()-8.5*u), detail, lower)
}
