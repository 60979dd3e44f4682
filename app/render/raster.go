package render

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
)

// Rasterize draws the list on every core, with the same result for any number of them.
// It draws into the picture of an earlier call if that has the right size, and otherwise, as for nil, makes one.
func (l *List) Rasterize(picture *image.RGBA) *image.RGBA {
	if bounds := (image.Rectangle{Max: l.size}); l.drawn != nil {
		picture = l.drawn
	} else if picture == nil || picture.Rect != bounds {
		picture = image.NewRGBA(bounds)
	}
	runs := l.Runs()
	inBands(l.size.Y, max(l.size.Y/(6*runtime.GOMAXPROCS(0)), 32), func(top, bottom int) {
		if l.drawn == nil {
			fillPixels(picture.Pix[top*picture.Stride:bottom*picture.Stride], [4]uint8{Night.R, Night.G, Night.B, 255})
		}
		for _, run := range runs {
			clip := run.Clip.Intersect(image.Rect(0, top, l.size.X, bottom))
			if clip.Empty() {
				continue
			}
			above, below := float32(clip.Min.Y), float32(clip.Max.Y)
			for i := range run.Quads {
				q := &run.Quads[i]
				// The middle of BC is the middle of the parallelogram.
				if middle, reach := (q.B.Y+q.C.Y)/2, (abs(q.B.Y-q.A.Y)+abs(q.C.Y-q.A.Y))/2; middle+reach >= above && middle-reach <= below {
					scan(picture, clip, q, l.atlas.picture.Pix)
				}
			}
		}
	})
	return picture
}

// inBands shares rows among the cores, a band at a time.
func inBands(rows, height int, work func(top, bottom int)) {
	var taken atomic.Int64
	take := func() {
		for {
			top := int(taken.Add(1)-1) * height
			if top >= rows {
				return
			}
			work(top, min(top+height, rows))
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, (rows-1)/height) {
		helpers.Go(take)
	}
	take()
	helpers.Wait()
}

func fillPixels(pixels []uint8, color [4]uint8) {
	for done := copy(pixels, color[:]); done < len(pixels); {
		done += copy(pixels[done:], pixels[:done])
	}
}

// edge is a side of a quad, always taken from its upper end, so that two quads which share it agree on every pixel.
type edge struct{ x, y, slope float64 }

func (e *edge) at(y float64) float64 { return e.x + (y-e.y)*e.slope }

// sides is the edges that bound a convex shape on one side. A shape with only one there has it twice.
type sides struct {
	edges [2]edge
	count int
}

func (s *sides) add(upper, lower Point) {
	e := edge{float64(upper.X), float64(upper.Y), (float64(lower.X) - float64(upper.X)) / (float64(lower.Y) - float64(upper.Y))}
	if s.edges[1] = e; s.count == 0 {
		s.edges[0] = e
	}
	s.count++
}

// firstPixel is the first pixel, from low to high, whose center is at or past a coordinate.
func firstPixel(coordinate float64, low, high int) int {
	if coordinate >= float64(high) {
		return high
	}
	if coordinate > float64(low) {
		return high - int(float64(high)+0.5-coordinate)
	}
	return low
}

// scan draws the pixels whose centers are in a quad.
func scan(picture *image.RGBA, clip image.Rectangle, q *Quad, atlas []uint8) {
	ux, uy := float64(q.B.X)-float64(q.A.X), float64(q.B.Y)-float64(q.A.Y)
	vx, vy := float64(q.C.X)-float64(q.A.X), float64(q.C.Y)-float64(q.A.Y)
	area := ux*vy - uy*vx
	if area == 0 {
		return
	}
	corners := [...]Point{q.A, q.B, Pt(float32(float64(q.B.X)+vx), float32(float64(q.C.Y)+uy)), q.C, q.A}
	if q.Half {
		corners[2] = q.C
	}
	var left, right sides
	top, bottom := q.A.Y, q.A.Y
	for i, from := range corners[:4] {
		upper, lower, side := from, corners[i+1], &right
		if upper.Y == lower.Y {
			continue
		}
		if (upper.Y < lower.Y) != (area > 0) {
			side = &left
		}
		if upper.Y > lower.Y {
			upper, lower = lower, upper
		}
		side.add(upper, lower)
		top, bottom = min(top, upper.Y), max(bottom, lower.Y)
	}

	t := q.Texels
	across, along := (float64(t.Right)-float64(t.Left))*texelOne/area, (float64(t.Bottom)-float64(t.Top))*texelOne/area
	uPerX, uPerY, vPerX, vPerY := vy*across, -vx*across, -uy*along, ux*along
	s := newSampler(q, atlas, fixedPoint(uPerX), fixedPoint(vPerX))
	firstU, firstV := int32(t.Left-min(t.Left, t.Right))*texelOne+texelRounding, int32(t.Top-min(t.Top, t.Bottom))*texelOne+texelRounding
	for y, end := firstPixel(float64(top), clip.Min.Y, clip.Max.Y), firstPixel(float64(bottom), clip.Min.Y, clip.Max.Y); y < end; y++ {
		middle := float64(y) + 0.5
		from, to := left.edges[0].at(middle), right.edges[0].at(middle)
		if x := left.edges[1].at(middle); x > from {
			from = x
		}
		if x := right.edges[1].at(middle); x < to {
			to = x
		}
		first, last := firstPixel(from, clip.Min.X, clip.Max.X), firstPixel(to, clip.Min.X, clip.Max.X)
		if first < last {
			dx, dy := float64(first)+0.5-float64(q.A.X), middle-float64(q.A.Y)
			row := picture.Pix[y*picture.Stride+4*first : (y+1)*picture.Stride]
			s.span(row, last-first, firstU+fixedPoint(dx*uPerX+dy*uPerY), firstV+fixedPoint(dx*vPerX+dy*vPerY))
		}
	}
}

func fixedPoint(x float64) int32 { return int32(int64(x)) }
