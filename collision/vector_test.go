package collision

import (
	"math"
	"slices"
	"testing"
)

func TestVectorLoopsMatchTheirTwins(t *testing.T) {
	if !vectorized {
		t.Skip("this CPU runs the portable loops")
	}
	random, matches := seeded(1), 0
	oddities := []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), math.MaxFloat32}
	for length := 1; length <= 70; length++ {
		for offset := range 8 {
			points := awkwardPoints(random, field, 96)
			points.x[random.IntN(96)], points.y[random.IntN(96)] = oddities[offset%4], oddities[length%4]
			x, y := points.x[offset:][:length], points.y[(offset+length)%8:][:length]
			pick := func() Vec { i := random.IntN(length); return Vec{x[i], y[i]} }

			cells := newGrid(field, 1+random.IntN(maxDepth))
			gotKeys, wantKeys := make([]uint16, 96), make([]uint16, 96)
			fillKeys(x, y, &cells, gotKeys[offset:])
			fillKeysPortable(x, y, &cells, wantKeys[offset:])
			if !slices.Equal(gotKeys, wantKeys) {
				t.Fatalf("length %d, offset %d: keys are %v, want %v", length, offset, gotKeys, wantKeys)
			}

			from, to := pick(), pick()
			radius := float32(math.Sqrt(SegmentDistanceSquared(pick(), from, to)))
			var areas [3]area
			areas[0].setRect(BoxOf(from, to))
			areas[1].setCapsule(from, from, radius)
			areas[2].setCapsule(from, to, radius)
			for _, a := range areas {
				if a.box.empty() {
					continue
				}
				var got, want batch
				items := counting[offset*5:]
				found, wanted := got[:sift(&a, x, y, items, 1000, &got)], want[:siftPortable(&a, x, y, items, 1000, &want)]
				if !slices.Equal(found, wanted) {
					t.Fatalf("length %d, offset %d, %+v: found %v, want %v", length, offset, a, found, wanted)
				}
				matches += len(found)
			}
		}
	}
	if matches == 0 {
		t.Error("no case matched anything")
	}
}
