package collision

import (
	"fmt"
	"testing"
)

var sizes = []int{20, 200, 1000, 10_000, 100_000}

func BenchmarkBuild(b *testing.B) {
	for _, n := range sizes {
		points := evenPoints(seeded(n), n)
		tree := built(DefaultSettings, points)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				tree.Reset(field)
				tree.Add(points.x, points.y)
				tree.Build()
			}
		})
	}
}

func BenchmarkQuery(b *testing.B) {
	const places = 1 << 14
	centers := evenPoints(seeded(0), places)
	shapes := []struct {
		name  string
		query func(ix *Index, at Vec, out []int32) []int32
	}{
		{"circle", func(ix *Index, at Vec, out []int32) []int32 { return ix.InCircle(at, 16, out) }},
		{"rect", func(ix *Index, at Vec, out []int32) []int32 { return ix.InRect(Rect{at, at}.Grown(16), out) }},
		{"shot", func(ix *Index, at Vec, out []int32) []int32 {
			return ix.InCapsule(Capsule{at, Vec{at.X, at.Y + 16}, 16}, out)
		}},
		{"ray", func(ix *Index, at Vec, out []int32) []int32 {
			return ix.InCapsule(Capsule{at, Vec{-at.X, -at.Y}, 4}, out)
		}},
	}
	for _, shape := range shapes {
		for _, n := range sizes {
			for _, mode := range []Mode{Scan, Tree} {
				ix := indexed(mode, evenPoints(seeded(n), n))
				b.Run(fmt.Sprintf("%s/%d/%v", shape.name, n, mode), func(b *testing.B) {
					var out []int32
					for i := int32(0); b.Loop(); i = (i + 1) % places {
						out = shape.query(ix, centers.at(i), out[:0])
					}
				})
			}
		}
	}
}

func BenchmarkSweptDistanceSquared(b *testing.B) {
	points := evenPoints(seeded(0), 1024)
	for i := int32(0); b.Loop(); i = (i + 1) % 1024 {
		from := points.at(i)
		SweptDistanceSquared(from, Vec{from.X, from.Y - 3}, Vec{0, -176}, Vec{2, -176})
	}
}
