package collision

import "math"

type areaKind int

const (
	rectArea areaKind = iota
	circleArea
	capsuleArea
)

// An area is the subject of one query. The assembly reads its fields.
type area struct {
	kind   areaKind
	box    Rect // holds every point that matches
	a, b   vec64
	radius float64
	reach  float64 // the squared radius
}

func (a *area) setRect(r Rect) {
	a.kind, a.box = rectArea, r
}

// setCapsule takes the fields apart, as the compiler keeps a whole Capsule in memory.
func (a *area) setCapsule(from, to Vec, radius float32) {
	if radius < 0 {
		a.setRect(Rect{Min: Vec{1, 1}})
		return
	}
	a.kind, a.a, a.b = circleArea, from.wide(), to.wide()
	a.radius, a.reach = float64(radius), square(float64(radius))
	box := Rect{from, from}
	if from != to {
		a.kind, box = capsuleArea, BoxOf(from, to)
	}
	// The exact test rounds too, so it can accept a point just outside the true bounds.
	a.box = box.Grown(radius + float32(float32(a.magnitude())*0x1p-20))
}

// magnitude is no less than any coordinate of the capsule, and so sets the scale of rounding errors.
func (a *area) magnitude() float64 {
	return math.Abs(a.a.x) + math.Abs(a.a.y) + math.Abs(a.b.x) + math.Abs(a.b.y) + a.radius
}

// holds is the exact test of a circle or a capsule.
func (a *area) holds(point vec64) bool {
	return originDistanceSquared(a.a.minus(point), a.b.minus(point)) <= a.reach
}

// batchSize is how many points are sifted at once; vectorSlack is how far past
// its last match the vector loop may write.
const (
	batchSize   = 1024
	vectorSlack = 8
)

type batch [batchSize + vectorSlack]int32

// siftPortable writes first+items[i] for each point in a, in order, and returns
// how many there are. It takes at most batchSize points.
func siftPortable(a *area, x, y []float32, items []int32, first int32, into *batch) int {
	y, items = y[:len(x)], items[:len(x)]
	n := 0
	// Matches are unpredictable, so each point is written, and kept only by counting it.
	if a.kind == circleArea {
		center, reach := a.a, a.reach
		for i := range x {
			into[n] = first + items[i]
			offset := center.minus(Vec{x[i], y[i]}.wide())
			n += count(offset.dot(offset) <= reach)
		}
		return n
	}
	box := a.box
	for i := range x {
		into[n] = int32(i)
		n += count(x[i] >= box.Min.X) & count(x[i] <= box.Max.X) & count(y[i] >= box.Min.Y) & count(y[i] <= box.Max.Y)
	}
	inBox := into[:n]
	n = 0
	for _, i := range inBox {
		into[n] = first + items[i]
		n += count(a.kind == rectArea || a.holds(Vec{x[i], y[i]}.wide()))
	}
	return n
}

// count compiles to a flag read, not a branch.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
