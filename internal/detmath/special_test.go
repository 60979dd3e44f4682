package detmath

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"testing"
)

var (
	inf          = math.Inf(1)
	negativeZero = math.Copysign(0, -1)
	strangeNaN   = math.Float64frombits(0xfff8000000000bad)
	specials     = []float64{
		0, negativeZero, inf, -inf, strangeNaN, 1, -1, 0.5, -0.5, 2, -2, 3, -3, 2.5, -2.5,
		5e-324, -5e-324, 1e-310, 1e-200, -1e-200, 1e200, -1e200, math.MaxFloat64, -math.MaxFloat64,
		800, -800, 1<<53 - 1, 1 - 1<<53, 1 << 53,
	}
)

func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b)
}

func TestSpecialValuesFollowC(t *testing.T) {
	for _, f := range functions {
		if strings.HasSuffix(f.name, "Deg") {
			continue
		}
		for _, x := range specials {
			for _, y := range specials {
				got, want := f.ours(x, y), f.standard(x, y)
				switch {
				case math.IsNaN(want):
					want = math.NaN()
				case f.name == "Atan2":
					// Go loses the sign where y/x underflows.
					want = math.Copysign(want, x)
				case strings.HasPrefix(f.name, "Log") && x > 0 && x < 0x1p-1022:
					continue // Go's assembly mishandles subnormals.
				}
				rounded := want != 0 && finite(want) && math.Abs(got/want-1) < 1e-12
				if !same(got, want) && !rounded {
					t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				}
			}
		}
	}
}

func TestEverydayResultsAreExact(t *testing.T) {
	for name, c := range map[string][2]float64{
		"2^10":           {Pow(2, 10), 1024},
		"2^-1074":        {Pow(2, -1074), 5e-324},
		"2^1023":         {Pow(2, 1023), 0x1p1023},
		"2^1024":         {Pow(2, 1024), inf},
		"(-2)^3":         {Pow(-2, 3), -8},
		"(-1)^101":       {Pow(-1, 101), -1},
		"9^0.5":          {Pow(9, 0.5), 3},
		"4^1.5":          {Pow(4, 1.5), 8},
		"16^-0.25":       {Pow(16, -0.25), 0.5},
		"8^(1/3)":        {Pow(8, 1.0/3), 2},
		"27^(1/3)":       {Pow(27, 1.0/3), 3},
		"1000^(1/3)":     {Pow(1000, 1.0/3), 9.999999999999998},
		"exp 0":          {Exp(0), 1},
		"exp 1":          {Exp(1), math.E},
		"exp -745":       {Exp(-745), 5e-324},
		"log 1":          {Log(1), 0},
		"log e":          {Log(math.E), 1},
		"log 5e-324":     {Log(5e-324), -1074 * math.Ln2},
		"cosh 0":         {Cosh(0), 1},
		"cosh 710":       {Cosh(710), 1.1169973830808555e308},
		"tanh 20":        {Tanh(20), 1},
		"sin pi":         {Sin(math.Pi), 1.2246467991473532e-16},
		"sin pi/2":       {Sin(math.Pi / 2), 1},
		"sin 1e22":       {Sin(1e22), -0.8522008497671888},
		"cos pi":         {Cos(math.Pi), -1},
		"hardest cosine": {Cos(6381956970095103 * 0x1p797), -4.687165924254628e-19},
		"asin 1":         {Asin(1), math.Pi / 2},
		"acos -1":        {Acos(-1), math.Pi},
		"acos 1":         {Acos(1), 0},
		"atan 1":         {Atan(1), math.Pi / 4},
	} {
		if !same(c[0], c[1]) {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

func TestPowersOfTen(t *testing.T) {
	for n := -300; n <= 308; n++ {
		literal, _ := strconv.ParseFloat(fmt.Sprintf("1e%d", n), 64)
		if got := Log10(literal); got != float64(n) {
			t.Errorf("Log10(1e%d) = %v", n, got)
		}
		if got := Pow(10, float64(n)); got != literal && max(n, -n) <= 32 {
			t.Errorf("Pow(10, %d) = %v", n, got)
		}
	}
}

func TestWholePowersAreExactWhileTheyFit(t *testing.T) {
	for base := int64(2); base < 200; base++ {
		for n := int64(0); ; n++ {
			want, accuracy := new(big.Int).Exp(big.NewInt(base), big.NewInt(n), nil).Float64()
			if accuracy != big.Exact {
				break
			}
			if got := Pow(float64(base), float64(n)); got != want {
				t.Errorf("Pow(%d, %d) = %v, want %v", base, n, got, want)
			}
		}
	}
}

func TestSquareIsOneProduct(t *testing.T) {
	stream, draw := NewStream(4, "square", 0), signed(sized(-600, 600))
	for range 1000 {
		if x := draw(&stream); Pow(x, 2) != x*x {
			t.Fatalf("Pow(%v, 2) = %v", x, Pow(x, 2))
		}
	}
}
