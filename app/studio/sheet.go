package studio

import (
	"slices"

	"stagerun/app/render"
	"stagerun/app/window"
)

// The sizes of the sheet, in units.
const (
	sheetMargin, sheetGutter = 10, 16
	// A box has as many columns as it has room for at this width.
	narrowestColumn             = 148
	sheetRowHeight, sheetIndent = 15, 8
	wheelStep                   = 3 * sheetRowHeight
)

// sheet is the scrollable list of tools. Its rows are drawn anew in each frame, between canvas.openSheet and page.close.
type sheet struct {
	// box, unit, height and widgets are as they were last drawn. The box is empty if the sheet was not drawn.
	box     render.Box
	unit    float32
	height  float32
	widgets []widget
	// scroll is how much is above the box. Like height, it is in units.
	scroll float32
	// held has the mouse from a press until its release.
	held mouseHandler
}

// mouseHandler is given a press of the left button, then each move, and then the release.
type mouseHandler func(window.Event)

// widget is a row that takes the mouse.
type widget struct {
	box    render.Box
	handle mouseHandler
}

// forget is for a frame in which the sheet may not be drawn. A drag under way goes on.
func (s *sheet) forget() { s.box, s.widgets = render.Box{}, s.widgets[:0] }

func (s *sheet) scrollTo(units float32) { s.scroll = max(min(units, s.height-s.box.H/s.unit), 0) }

// handleMouse reports whether an event was the sheet's.
func (s *sheet) handleMouse(e window.Event) bool {
	switch {
	case s.held != nil && e.Kind == window.Move:
		s.held(e)
	case s.held != nil && e.Kind == window.Release && e.Key == window.MouseLeft:
		s.held(e)
		s.held = nil
	case !s.box.Contains(e.Mouse) || e.Kind != window.Scroll && e.Kind != window.Press:
		return false
	case e.Kind == window.Scroll:
		s.scrollTo(s.scroll - e.Notches*wheelStep)
	case e.Key == window.MouseLeft:
		s.held = s.handlerAt(e.Mouse)
		s.held(e)
	}
	return true
}

// handlerAt is a widget's, or else one that drags the scroll mark or the rows.
func (s *sheet) handlerAt(at render.Point) mouseHandler {
	rate := -1 / s.unit
	if at.X >= s.box.Right()-sheetMargin*s.unit {
		rate = s.height / s.box.H
	} else if i := slices.IndexFunc(s.widgets, func(w widget) bool { return w.box.Contains(at) }); i >= 0 {
		return s.widgets[i].handle
	}
	from := s.scroll
	return func(e window.Event) { s.scrollTo(from + (e.Mouse.Y-at.Y)*rate) }
}

// page is the sheet while one frame's rows are drawn on it. In a wide box, its sections take turns among the columns,
// so that a section stays in its column when another grows.
type page struct {
	canvas
	sheet *sheet
	// width is that of a column in pixels, and filled has the height of each in units.
	width    float32
	filled   []float32
	column   int
	sections int
}

func (c canvas) openSheet(s *sheet, b render.Box) *page {
	u := c.Unit
	s.box, s.unit, s.widgets = b, u, s.widgets[:0]
	s.scrollTo(s.scroll)
	c.RoundRect(b, 7*u, render.Rule)
	c.RoundRect(b.Inset(c.hairline()), 7*u-c.hairline(), render.Surface)
	c.Clip(b.Inset(3 * u))
	room := b.W/u - 2*sheetMargin + sheetGutter
	columns := max(int(room/(narrowestColumn+sheetGutter)), 1)
	return &page{canvas: c, sheet: s, width: (room/float32(columns) - sheetGutter) * u, filled: make([]float32, columns)}
}

// close draws the scroll mark, if there is more than the box shows.
func (p *page) close() {
	p.Unclip()
	s, u := p.sheet, p.Unit
	s.height = slices.Max(p.filled) + 2*sheetMargin
	if hidden := s.height - s.box.H/u; hidden > 0 {
		track := box(s.box.Right()-6*u, s.box.Y+6*u, 3*u, s.box.H-12*u)
		length := max(track.H*(1-hidden/s.height), min(14*u, track.H))
		p.RoundRect(track, 1.5*u, render.Rule.Fade(0.6))
		p.RoundRect(box(track.X, track.Y+(track.H-length)*min(s.scroll/hidden, 1), track.W, length), 1.5*u, render.Dim)
	}
}

// row takes the next row, of a height in units, and reports whether any of it is in sight.
func (p *page) row(height float32) (b render.Box, inSight bool) {
	s, u := p.sheet, p.Unit
	b = box(s.box.X+sheetMargin*u+float32(p.column)*(p.width+sheetGutter*u), s.box.Y+(sheetMargin+p.filled[p.column]-s.scroll)*u, p.width, height*u)
	p.filled[p.column] += height
	return b, b.Bottom() > s.box.Y && b.Y < s.box.Bottom()
}

// widget is row for what takes the mouse. The handler of the frame of a press keeps the mouse until its release, wherever it goes.
func (p *page) widget(height float32, handle func(e window.Event, row render.Box)) (b render.Box, inSight bool) {
	if b, inSight = p.row(height); inSight {
		p.sheet.widgets = append(p.sheet.widgets, widget{b, func(e window.Event) { handle(e, b) }})
	}
	return b, inSight
}

// baseline is where the text of a row starts.
func (c canvas) baseline(row render.Box) render.Point {
	return render.Pt(row.X, row.Bottom()-4*c.Unit)
}

// section starts the rows that stay together in a column.
func (p *page) section() {
	p.column = p.sections % len(p.filled)
	p.sections++
	if p.filled[p.column] > 0 {
		b, _ := p.row(13)
		p.Rect(box(b.X, b.Center().Y, b.W, p.hairline()), render.Rule)
	}
}

// heading starts a section with its name.
func (p *page) heading(text string) {
	p.section()
	p.line(text, p.label(render.Violet))
}

// line is a row with one text, which is cut to fit.
func (p *page) line(text string, style render.Style) {
	if b, inSight := p.row(sheetRowHeight); inSight {
		p.Text(p.baseline(b), text, aligned(style, render.Left, b.W))
	}
}

// paragraph is a text broken into at most some lines.
func (p *page) paragraph(text string, style render.Style, most int) {
	style.Width = p.width
	for _, line := range p.Wrap(text, style, most) {
		if b, inSight := p.row(style.Size/p.Unit + 3.5); inSight {
			p.Text(p.baseline(b), line, style)
		}
	}
}

// value is a row with a name, indented to a depth, and its value.
func (p *page) value(depth int, name, value string) {
	if b, inSight := p.row(sheetRowHeight); inSight {
		p.namedValue(b, depth, name, value)
	}
}

// namedValue puts a name on the left of a row and a value on the right. If they do not both fit, the shorter keeps up to half the row.
func (c canvas) namedValue(row render.Box, depth int, name, value string) {
	at, left, right := c.baseline(row), c.plain(10, render.Dim), c.plain(10, render.Bright)
	at.X += float32(depth) * sheetIndent * c.Unit
	room := row.Right() - at.X - 6*c.Unit
	room -= c.Text(at, name, aligned(left, render.Left, max(room-c.Measure(value, right), room/2)))
	c.Text(render.Pt(row.Right(), at.Y), value, aligned(right, render.Right, room+1))
}

// code is a line of a script on a dark ground, broken into at most some lines.
func (p *page) code(text string, most int) {
	const pitch = 11
	u := p.Unit
	style := render.Style{Size: 8 * u, Color: render.Bright, Font: render.Mono, Width: p.width - 8*u}
	lines := p.Wrap(text, style, most)
	b, inSight := p.row(pitch*float32(len(lines)) + 7)
	if !inSight {
		return
	}
	p.RoundRect(box(b.X, b.Y, b.W, b.H-2*u), 3*u, render.Night)
	for i, line := range lines {
		p.Text(render.Pt(b.X+4*u, b.Y+pitch*float32(i+1)*u), line, style)
	}
}
