//go:build amd64 || arm64

package bullets

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func columns(b *block) []*[]float32 {
	return []*[]float32{&b.x, &b.y, &b.dirX, &b.dirY, &b.speed, &b.driftX, &b.driftY}
}

func sameBits(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Float32bits(x) == math.Float32bits(y) })
}

func TestVectorLoopEqualsItsTwin(t *testing.T) {
	if !vectorized {
		t.Skip("no AVX2")
	}
	random := rand.New(rand.NewPCG(1, 2))
	awkward := []float32{0, float32(math.Copysign(0, -1)), 1, -1, 256, -288, slowest, slowest / 2, 1e-40, 1e6}
	number := func(scale float32) float32 {
		if random.IntN(4) == 0 {
			return awkward[random.IntN(len(awkward))]
		}
		return (random.Float32()*2 - 1) * scale
	}
	marked := 0
	for count := 1; count <= 140; count++ {
		for alignment := range lanes * 4 {
			m := motion{
				steers: alignment&8 != 0, drifts: alignment&16 != 0, cos: number(1), sin: number(1), accel: number(1), keep: number(1),
				minSpeed: -abs(number(5)), maxSpeed: abs(number(5)), accelX: number(1), accelY: number(1), driftKeep: number(1),
				brakes: random.IntN(2) == 0, anchored: random.IntN(4) == 0, limitX: 256, limitY: 288, playerX: number(200), playerY: number(200), reach: abs(number(9000)),
			}
			vector, portable := &block{count: count, near: make(marks, 19), beyond: make(marks, 19)}, &block{count: count, near: make(marks, 19), beyond: make(marks, 19)}
			for i, column := range columns(vector) {
				*column = make([]float32, count+2*lanes)[alignment%lanes:]
				for j := range *column {
					(*column)[j] = number([]float32{300, 300, 1, 1, 6, 2, 2}[i])
				}
				*columns(portable)[i] = slices.Clone(*column)
			}
			got, want := moveBlock(vector, vector, &m), movePortable(portable, &m)
			if got != want || !slices.Equal(vector.near, portable.near) || !slices.Equal(vector.beyond, portable.beyond) {
				t.Fatalf("count %d, case %d: got %v %v %v, want %v %v %v", count, alignment, got, vector.near, vector.beyond, want, portable.near, portable.beyond)
			}
			for i, column := range columns(vector) {
				if !sameBits((*column)[:count], (*columns(portable)[i])[:count]) {
					t.Fatalf("count %d, case %d: column %d differs", count, alignment, i)
				}
			}
			marked += min(len(vector.near), len(vector.beyond))
		}
	}
	if marked < 100 {
		t.Errorf("only %d vectors were marked, so the marks were hardly tested", marked)
	}
}
