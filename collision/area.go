package collision

type areaKind int

const (
	rectArea areaKind = iota
	circleArea
	capsuleArea
)

// An area is the subject of one query. The assembly reads its fields.
type area struct {
	kind    areaKind
	box     Rect // holds every point that matches
	capsule Capsule
	center  vec64
	reach   float64 // the squared radius
}

func areaOfRect(r Rect) area {
	return area{kind: rectArea, box: r}
}

func areaOfCapsule(c Capsule) area {
	a := area{kind: capsuleArea, box: c.Bounds(), capsule: c, center: c.A.wide(), reach: square(float64(c.Radius))}
	if c.A == c.B {
		a.kind = circleArea
	}
	if c.Radius < 0 {
		a.box = Rect{Min: Vec{1, 1}}
		return a
	}
	// The exact test rounds too, so it can accept a point just outside the true bounds.
	a.box = a.box.grown(float32(a.box.magnitude() * 0x1p-20))
	return a
}

// batchSize is how many points are sifted at once; vectorSlack is how far past
// its last match a vector loop may write.
const (
	batchSize   = 1024
	vectorSlack = 8
)

type batch [batchSize + vectorSlack]int32

// sift returns, in order, the positions in x and y of the points in a. It takes
// at most batchSize points.
func (a *area) sift(x, y []float32, into *batch) []int32 {
	if a.kind == circleArea {
		return into[:siftCircle(x, y, a, into)]
	}
	found := into[:siftBox(x, y, a, into)]
	if a.kind == rectArea {
		return found
	}
	kept := 0
	for _, i := range found {
		found[kept] = i
		kept += count(SegmentDistanceSquared(Vec{x[i], y[i]}, a.capsule.A, a.capsule.B) <= a.reach)
	}
	return found[:kept]
}

func siftBoxPortable(x, y []float32, a *area, into *batch) int {
	y = y[:len(x)]
	box, n := a.box, 0
	for i := range x {
		into[n] = int32(i)
		n += count(x[i] >= box.Min.X) & count(x[i] <= box.Max.X) & count(y[i] >= box.Min.Y) & count(y[i] <= box.Max.Y)
	}
	return n
}

func siftCirclePortable(x, y []float32, a *area, into *batch) int {
	y = y[:len(x)]
	center, reach, n := a.center, a.reach, 0
	for i := range x {
		into[n] = int32(i)
		n += count(square(float64(x[i])-center.x)+square(float64(y[i])-center.y) <= reach)
	}
	return n
}

// count compiles to a flag read, where a branch would often be mispredicted.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
