package formula

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var oddNumbers = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -2.5, 3, 1e300, -1e-310, math.Inf(1), math.Inf(-1), math.NaN()}

func oddColumn(r *rand.Rand, length int) []float64 {
	column := make([]float64, length)
	for i := range column {
		column[i] = oddNumbers[r.IntN(len(oddNumbers))]
	}
	return column
}

func sameNumber(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func TestVectorLoopsMatchThePortableOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for length := range Batch + 1 {
		a, b, c := oddColumn(r, length), oddColumn(r, length), oddColumn(r, length)
		for op := Add; op < moveAndJump; op++ {
			if op == SinDeg || op == CosDeg {
				continue
			}
			got := oddColumn(r, length+lanes)
			want := slices.Clone(got)
			compute(op, a, b, c, got[:length], nil)
			if computePortable(op, a, b, c, want[:length]); !slices.EqualFunc(got, want, sameNumber) {
				t.Fatalf("operation %d of %v, %v and %v: got %v, want %v", op, a, b, c, got, want)
			}
		}
	}
}

func TestWithinFindsTheFirstNumberOutside(t *testing.T) {
	for length := range 20 {
		for _, odd := range oddNumbers {
			for at := range length {
				column, want := make([]float64, length+1), at
				Fill(column[:length], 0.75)
				if column[at] = odd; odd >= 0.5 && odd <= 1 {
					want = length
				}
				if got := Within(column, 0.5, 1); got != want {
					t.Fatalf("%v: got %d, want %d", column, got, want)
				}
			}
		}
	}
}
