package render

// Rect fills a box, to the nearest whole pixels.
func (l *List) Rect(box Box, c Color) {
	if box = box.snapped(); box.W > 0 && box.H > 0 {
		l.block(box.X, box.Y, box.Right(), box.Bottom(), l.solid(), c.paint())
	}
}

// Frame draws the edge of a box, inside it.
func (l *List) Frame(box Box, width float32, c Color) {
	box, width = box.snapped(), max(round(width), 1)
	l.Rect(Box{box.X, box.Y, box.W, width}, c)
	l.Rect(Box{box.X, box.Bottom() - width, box.W, width}, c)
	l.Rect(Box{box.X, box.Y + width, width, box.H - 2*width}, c)
	l.Rect(Box{box.Right() - width, box.Y + width, width, box.H - 2*width}, c)
}

// RoundRect fills a box with rounded corners.
func (l *List) RoundRect(box Box, corner float32, c Color) {
	if box = box.snapped(); box.W <= 0 || box.H <= 0 {
		return
	}
	corner = max(min(corner, box.W/2, box.H/2), 0.5)
	t, inner, paint := l.atlas.tile(disc, corner), box.Inset(corner), c.paint()
	outer := inner.Inset(-corner * t.reach.X)
	middleX, middleY := t.middle()
	xs, columns := [...]float32{outer.X, inner.X, inner.Right(), outer.Right()}, [...]uint16{t.Left, middleX, middleX, t.Right}
	ys, rows := [...]float32{outer.Y, inner.Y, inner.Bottom(), outer.Bottom()}, [...]uint16{t.Top, middleY, middleY, t.Bottom}
	for y := range 3 {
		for x := range 3 {
			l.block(xs[x], ys[y], xs[x+1], ys[y+1], Texels{columns[x], rows[y], columns[x+1], rows[y+1]}, paint)
		}
	}
}

// Disc fills a circle.
func (l *List) Disc(center Point, radius float32, c Color) {
	l.stamp(disc, center, up, radius, c.paint())
}

// Ring draws a line round a circle.
func (l *List) Ring(center Point, radius, width float32, c Color) {
	l.arc(center, radius, 1, width/2)
	l.ribbon(disc, true, c.paint())
}

// Line draws a line with round ends.
func (l *List) Line(from, to Point, width float32, c Color) { l.Polyline([]Point{from, to}, width, c) }

// Polyline draws a line through points.
func (l *List) Polyline(points []Point, width float32, c Color) {
	l.path = l.path[:0]
	for _, at := range points {
		l.extend(at, width/2)
	}
	l.ribbon(disc, false, c.paint())
}

func (l *List) solid() Texels {
	x, y := l.atlas.tile(disc, 4).middle()
	return Texels{x, y, x, y}
}

// column fills a box with the middle column of a figure.
func (l *List) column(f figure, box Box, paint Paint) {
	t := l.atlas.tile(f, 128)
	x, _ := t.middle()
	l.block(box.X, box.Y, box.Right(), box.Bottom(), Texels{x, min(t.Top+1, t.Bottom), x, max(t.Bottom, 1) - 1}, paint)
}
