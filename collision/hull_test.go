package collision

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func latticePolygon(random *rand.Rand) Hull {
	for {
		points := make([]Vec, 3+random.IntN(3))
		for i := range points {
			points[i] = latticePoint(random)
		}
		if hull, err := NewPolygon(points); err == nil {
			return hull
		}
	}
}

func latticeHull(random *rand.Rand) Hull {
	switch c := latticeCapsule(random); random.IntN(4) {
	case 0:
		return NewCircle(c.Radius)
	case 1:
		return NewCapsule(c.A, c.B, c.Radius)
	}
	return latticePolygon(random)
}

// enclosed counts crossings of a ray that passes through no lattice point.
func enclosed(corners []Vec, point Vec) bool {
	inside := false
	for a, b := range edges(corners) {
		inside = inside != exactTouch(Capsule{A: a, B: b}, Capsule{A: point, B: Vec{point.X + 101, point.Y + 1}})
	}
	return inside
}

func exactHullTouch(h Hull, c Capsule) bool {
	touches := len(h.Points) > 2 && enclosed(h.Points, c.A)
	for a, b := range edges(h.Points) {
		touches = touches || exactTouch(Capsule{a, b, h.Radius}, c)
	}
	return touches
}

func TestHullTouchesIsExact(t *testing.T) {
	checkCases(t, func(random *rand.Rand) (bool, bool, any) {
		h, c := latticeHull(random), latticeCapsule(random)
		return h.Touches(c), exactHullTouch(h, c), []any{h, c}
	})
}

func TestHullDistanceAgreesWithTouching(t *testing.T) {
	checkCases(t, func(random *rand.Rand) (bool, bool, any) {
		h, c := latticeHull(random), latticeCapsule(random)
		c.B = c.A
		distance := h.Distance(c.A)
		return distance >= 0 && distance <= float64(c.Radius), exactHullTouch(h, c), []any{h, c}
	})
}

func TestReachJustHoldsTheHull(t *testing.T) {
	random := seeded(1)
	for range 1000 {
		h := latticeHull(random)
		var want float64
		for _, point := range h.Points {
			want = max(want, math.Sqrt(float64(point.X*point.X+point.Y*point.Y))+float64(h.Radius))
		}
		if got := float64(h.Reach()); got < want || got > want+1e-5 {
			t.Fatalf("%v reaches %v, want %v", h, got, want)
		}
	}
}

func TestPushOutFindsTheNearestFreePlace(t *testing.T) {
	random, pushes := seeded(1), 0
	for range 5000 {
		h, center, radius := latticeHull(random), latticePoint(random), float32(1+random.IntN(6))/2
		if random.IntN(2) == 0 {
			center = Vec{between(random, -6, 6), between(random, -6, 6)}
		}
		got, moved := h.PushOut(center, radius)
		if moved != (h.Distance(center) < float64(radius)) || !moved && got != center {
			t.Fatalf("%v, %v, %v: got %v, %v", h, center, radius, got, moved)
		}
		if !moved {
			continue
		}
		pushes++
		if _, again := h.PushOut(got, radius); again || math.Abs(h.Distance(got)-float64(radius)) > 1e-5 {
			t.Fatalf("%v, %v, %v: %v is %v away", h, center, radius, got, h.Distance(got))
		}
		shorter := got.minus(center).length() - 1e-4
		for step := 0; step < 90 && shorter > 0; step++ {
			sin, cos := math.Sincos(float64(step) * math.Pi / 45)
			if nearer := center.wide().along(vec64{cos, sin}, shorter).narrow(); h.Distance(nearer) >= float64(radius) {
				t.Fatalf("%v, %v, %v: got %v, but %v is nearer", h, center, radius, got, nearer)
			}
		}
	}
	if pushes < 1000 {
		t.Errorf("only %d circles were pushed", pushes)
	}
}

func TestPushOutPutsAPointOnTheOutline(t *testing.T) {
	box, _ := NewPolygon([]Vec{{-4, -2}, {4, -2}, {4, 2}, {-4, 2}})
	if got, moved := box.PushOut(Vec{1, 1}, 0); !moved || got != (Vec{1, 2}) {
		t.Errorf("got %v, %v", got, moved)
	}
}

func regular(n, stride int) []Vec {
	points := make([]Vec, n)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i*stride%n) / float64(n))
		points[i] = Vec{float32(30 * cos), float32(30 * sin)}
	}
	return points
}

func TestNewPolygonTidiesItsPoints(t *testing.T) {
	for name, c := range map[string]struct {
		points  []Vec
		corners int
	}{
		"counterclockwise":       {[]Vec{{0, 0}, {4, 0}, {0, 4}}, 3},
		"clockwise":              {[]Vec{{0, 0}, {0, 4}, {4, 0}}, 3},
		"closed":                 {[]Vec{{0, 0}, {4, 0}, {0, 4}, {0, 0}}, 3},
		"repeated":               {[]Vec{{0, 0}, {4, 0}, {4, 0}, {4, 4}, {0, 4}}, 4},
		"rounded onto one edge":  {[]Vec{{0, 0}, {0.1, 0.3}, {0.2, 0.6}, {0.7, 2.1}, {1, 3}, {-5, 3}}, 3},
		"thin":                   {[]Vec{{-500, 0}, {500, 0}, {500, 0.01}, {-500, 0.01}}, 4},
		"thin, short edge first": {[]Vec{{500, 0}, {500, 0.01}, {-500, 0.01}, {-500, 0}}, 4},
		"largest":                {regular(32, 1), 32},
	} {
		original := slices.Clone(c.points)
		hull, err := NewPolygon(c.points)
		if err != nil || len(hull.Points) != c.corners || side(hull.Points[0], hull.Points[1], hull.Points[2]) <= 0 {
			t.Errorf("%s: got %v, %v", name, hull, err)
		}
		if !slices.Equal(original, c.points) {
			t.Errorf("%s: the caller's points changed", name)
		}
	}
}

func TestNewPolygonRefuses(t *testing.T) {
	for _, c := range []struct {
		points []Vec
		want   string
	}{
		{nil, "needs 3 to 32 points, not 0"},
		{regular(33, 1), "needs 3 to 32 points, not 33"},
		{[]Vec{{0, 0}, {1, float32(math.NaN())}, {0, 1}}, "point 2 of the polygon is not finite"},
		{[]Vec{{0, 0}, {1, 0}, {float32(math.Inf(-1)), 1}}, "point 3 of the polygon is not finite"},
		{[]Vec{{}, {}, {}}, "flat"},
		{[]Vec{{0, 0}, {0.1, 0.3}, {1, 3}}, "flat"},
		{[]Vec{{0, 0}, {4, 0}, {1, 0}, {3, 0}}, "flat"},
		{[]Vec{{0, 0}, {4, 4}, {4, 0}, {0, 4}}, "crosses itself"},
		{regular(5, 2), "crosses itself"},
		{regular(8, 2), "crosses itself"},
		{[]Vec{{0, 0}, {2, 1}, {4, 0}, {2, 4}}, "concave at point 2 (2, 1)"},
		{[]Vec{{2, 4}, {4, 0}, {2, 1}, {0, 0}}, "concave at point 3 (2, 1)"},
	} {
		if _, err := NewPolygon(c.points); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.points, err, c.want)
		}
	}
}
