package collision

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// latticePoint draws from so few places that exact touches and degenerate shapes are common.
func latticePoint(random *rand.Rand) Vec {
	return Vec{float32(random.IntN(13) - 6), float32(random.IntN(13) - 6)}
}

func latticeCapsule(random *rand.Rand) Capsule {
	c := Capsule{latticePoint(random), latticePoint(random), float32(random.IntN(4))}
	if random.IntN(4) == 0 {
		c.B = c.A
	}
	return c
}

// exactWithin decides in rational numbers, for lattice points, whether the
// nearest point of ab is within reach.
func exactWithin(point, a, b Vec, reach float32) bool {
	px, py, dx, dy := int64(point.X-a.X), int64(point.Y-a.Y), int64(b.X-a.X), int64(b.Y-a.Y)
	full := max(1, dx*dx+dy*dy)
	progress := min(max(px*dx+py*dy, 0), full)
	x, y := px*full-dx*progress, py*full-dy*progress
	return big.NewRat(x*x+y*y, full*full).Cmp(big.NewRat(int64(reach*reach), 1)) <= 0
}

// exactTouch solves for the crossing of the segments; otherwise an end is nearest.
func exactTouch(c, d Capsule) bool {
	u, v, w := c.B.minus(c.A), d.B.minus(d.A), d.A.minus(c.A)
	if s, t := w.cross(v)/u.cross(v), w.cross(u)/u.cross(v); s >= 0 && s <= 1 && t >= 0 && t <= 1 {
		return true
	}
	reach := c.Radius + d.Radius
	return exactWithin(c.A, d.A, d.B, reach) || exactWithin(c.B, d.A, d.B, reach) ||
		exactWithin(d.A, c.A, c.B, reach) || exactWithin(d.B, c.A, c.B, reach)
}

// checkCases compares two answers over many cases, which must include both outcomes.
func checkCases(t *testing.T, try func(random *rand.Rand) (got, want bool, shapes any)) {
	t.Helper()
	random, outcomes := seeded(1), map[bool]int{}
	for range 30000 {
		got, want, shapes := try(random)
		if got != want {
			t.Fatalf("%v: got %v", shapes, got)
		}
		outcomes[got]++
	}
	if min(outcomes[true], outcomes[false]) < 1000 {
		t.Errorf("one-sided cases: %v", outcomes)
	}
}

func TestCapsuleTouchesIsExact(t *testing.T) {
	checkCases(t, func(random *rand.Rand) (bool, bool, any) {
		c, d := latticeCapsule(random), latticeCapsule(random)
		return c.Touches(d), exactTouch(c, d), [...]Capsule{c, d}
	})
}

func TestRectTouchesIsExact(t *testing.T) {
	checkCases(t, func(random *rand.Rand) (bool, bool, any) {
		r, c := BoxOf(latticePoint(random), latticePoint(random)), latticeCapsule(random)
		// A lattice segment that meets the box meets a side, or ends on one of its rows.
		want := exactTouch(c, Capsule{A: r.Min, B: Vec{r.Min.X, r.Max.Y}}) || exactTouch(c, Capsule{A: r.Max, B: Vec{r.Max.X, r.Min.Y}})
		for y := r.Min.Y; y <= r.Max.Y; y++ {
			want = want || exactTouch(c, Capsule{A: Vec{r.Min.X, y}, B: Vec{r.Max.X, y}})
		}
		return r.Touches(c), want, []any{r, c}
	})
}

func TestEmptyRectTouchesNothing(t *testing.T) {
	if (Rect{Vec{1, 1}, Vec{-1, 5}}).Touches(Capsule{Radius: 100}) {
		t.Error("an empty box was touched")
	}
}

func TestCapsuleBounds(t *testing.T) {
	if got, want := (Capsule{Vec{3, -1}, Vec{-2, 4}, 2}).Bounds(), (Rect{Vec{-4, -3}, Vec{5, 6}}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSweptDistanceSquared(t *testing.T) {
	for name, c := range map[string]struct {
		from, to, otherFrom, otherTo Vec
		want                         float64
	}{
		"both still":              {Vec{3, 4}, Vec{3, 4}, Vec{}, Vec{}, 25},
		"passing in mid-step":     {Vec{-20, 3}, Vec{20, 3}, Vec{}, Vec{}, 9},
		"side by side":            {Vec{0, 5}, Vec{40, 5}, Vec{}, Vec{40, 0}, 25},
		"head on":                 {Vec{-9, 0}, Vec{9, 0}, Vec{9, 0}, Vec{-9, 0}, 0},
		"one path at other times": {Vec{}, Vec{10, 0}, Vec{7, 0}, Vec{17, 0}, 49},
		"leaving":                 {Vec{2, 0}, Vec{9, 0}, Vec{}, Vec{-1, 0}, 4},
		"still closing":           {Vec{9, 0}, Vec{4, 0}, Vec{}, Vec{1, 0}, 9},
		"very fast":               {Vec{-1e13, 2}, Vec{1e13, 2}, Vec{}, Vec{}, 4},
	} {
		if got := SweptDistanceSquared(c.from, c.to, c.otherFrom, c.otherTo); math.Abs(got-c.want) > 1e-14 {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
