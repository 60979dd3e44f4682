package detmath

import "math"

// wide is the unevaluated sum hi + lo, good for about 104 bits. Functions work
// in it so that their only sizable error is the last rounding. Its products
// need operands well inside float64's range.
type wide struct{ hi, lo float64 }

var one = wide{hi: 1}

// sum is a + b, exactly.
func sum(a, b float64) wide {
	hi := a + b
	fromB := hi - a
	return wide{hi, (a - (hi - fromB)) + (b - fromB)}
}

// orderedSum is a + b, exactly, when a is zero or |a| >= |b|.
func orderedSum(a, b float64) wide {
	hi := a + b
	return wide{hi, b - (hi - a)}
}

// halves cuts x into two parts of 26 bits, whose products are exact.
func halves(x float64) (top, bottom float64) {
	spread := float64(x * (1<<27 + 1))
	top = spread - (spread - x)
	return top, x - top
}

// product is a * b, exactly.
func product(a, b float64) wide {
	aTop, aBottom := halves(a)
	bTop, bBottom := halves(b)
	hi := float64(a * b)
	return wide{hi, float64(aTop*bTop) - hi + float64(aTop*bBottom) + float64(aBottom*bTop) + float64(aBottom*bBottom)}
}

func (a wide) neg() wide {
	return wide{-a.hi, -a.lo}
}

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+(a.lo+b.lo))
}

func (a wide) mul(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	p := product(q, b.hi)
	return orderedSum(q, (a.hi-p.hi-p.lo+a.lo-float64(q*b.lo))/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return wide{}
	}
	root := math.Sqrt(a.hi)
	p := product(root, root)
	return orderedSum(root, (a.hi-p.hi-p.lo+a.lo)/(root+root))
}

func (a wide) scale(n int) wide {
	return wide{scale(a.hi, n), scale(a.lo, n)}
}

// oddSeries is x + ratio*x/3 + ratio^2*x/5 + ...: atanh x when ratio is x^2, and
// atan x when it is -x^2. It fills the tables, and needs a small ratio.
func oddSeries(x, ratio wide) wide {
	total := x
	for n := 3.0; math.Abs(x.hi) > 0x1p-90; n += 2 {
		x = x.mul(ratio)
		total = total.add(x.div(wide{hi: n}))
	}
	return total
}
