package render

// pathPoint is a point of the list's path, with the half width of the ribbon there.
type pathPoint struct {
	at     Point
	radius float32
	// row is the cross section there, from 0 for the figure's middle to 1 for its front.
	row float32
}

// extend adds a pathPoint to the path, unless it is too near the last to give a direction.
func (l *List) extend(at Point, radius float32) {
	if n := len(l.path); n == 0 || length(minus(at, l.path[n-1].at)) > 0.05 {
		l.path = append(l.path, pathPoint{at: at, radius: radius})
	}
}

// arcSteps is how many straight pieces make a share of a circle look round.
func arcSteps(radius, share float32) int { return int(clamp(6*sqrt(radius), 12, 360)*share) + 1 }

// arc makes the path a share of a circle, clockwise from the top.
func (l *List) arc(center Point, radius, share, halfWidth float32) {
	l.path = l.path[:0]
	steps := arcSteps(radius, share)
	for i := range steps + 1 {
		l.extend(plus(center, times(toward(fullTurn*share*float32(i)/float32(steps)), radius)), halfWidth)
	}
}

// ribbon sweeps rows of a figure along the path, and ends it with the figure's front.
// Its pieces share their corners, so that no pixel of a translucent ribbon is drawn twice.
// A closed path repeats its first pathPoint at the end.
func (l *List) ribbon(f figure, closed bool, paint Paint) {
	l.makeRoom()
	path, widest := l.path, float32(0)
	for _, k := range path {
		widest = max(widest, k.radius)
	}
	if len(path) < 2 {
		for _, k := range path {
			l.stamp(f, k.at, up, k.radius, paint)
		}
		return
	}
	t, pieces := l.atlas.tile(f, widest), len(path)-1
	_, middle := t.middle()
	rowOf := func(k pathPoint) uint16 { return middle - uint16(k.row*float32(middle-t.Top)+0.5) }
	wayOf := func(piece int) Point {
		piece = (piece + pieces) % pieces
		return unit(minus(path[piece+1].at, path[piece].at))
	}
	// rung is the two sides of the ribbon at a pathPoint, where it meets another piece or else is capped.
	rung := func(k pathPoint, way, other Point, joined bool, outward float32) (left, right Point) {
		reach := k.radius * t.reach.X
		if turn := dot(way, other); joined && turn > 0.5 {
			side := times(normal(plus(way, other)), reach/(1+turn))
			return minus(k.at, side), plus(k.at, side)
		}
		side := times(normal(way), reach)
		left, right = minus(k.at, side), plus(k.at, side)
		l.quads = append(l.quads, Quad{A: left, B: right, C: plus(left, times(way, outward*reach)), Texels: Texels{t.Left, rowOf(k), t.Right, t.Top}, Paint: paint})
		return left, right
	}
	before, way := wayOf(-1), wayOf(0)
	for i := range pieces {
		after := wayOf(i + 1)
		a, b := rung(path[i], way, before, closed || i > 0, -1)
		c, d := rung(path[i+1], way, after, closed || i+1 < pieces, 1)
		from, to := rowOf(path[i]), rowOf(path[i+1])
		l.quads = append(l.quads,
			Quad{A: a, B: b, C: c, Texels: Texels{t.Left, from, t.Right, to}, Paint: paint, Half: true},
			Quad{A: d, B: c, C: b, Texels: Texels{t.Right, to, t.Left, from}, Paint: paint, Half: true})
		before, way = way, after
	}
}

// fillPath fills the path, which is convex. Its edge is hard, for a ribbon to cover.
func (l *List) fillPath(paint Paint) {
	solid := l.solid()
	for i := 2; i < len(l.path); i++ {
		l.quads = append(l.quads, Quad{A: l.path[0].at, B: l.path[i-1].at, C: l.path[i].at, Texels: solid, Paint: paint, Half: true})
	}
}
