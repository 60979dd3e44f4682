package formula

import (
	"math"

	"stagerun/internal/detmath"
)

// The vector loops take whole blocks of lanes, and are worth their start from fewestForVectors on.
const lanes, fewestForVectors = 4, 8

// inVectors is how many of some numbers the vector loops take.
func inVectors(count int) int {
	if !vectorized || count < fewestForVectors {
		return 0
	}
	return count &^ (lanes - 1)
}

// Fill sets a whole column to a value.
func Fill(column []float64, value float64) {
	done := inVectors(len(column))
	if done > 0 {
		fillVectors(&column[0], done, value)
	}
	for i := done; i < len(column); i++ {
		column[i] = value
	}
}

// Within counts the numbers before the first that is NaN or outside a range.
func Within(column []float64, low, high float64) int {
	i := inVectors(len(column))
	if i > 0 {
		i = withinVectors(&column[0], i, low, high)
	}
	for i < len(column) && column[i] >= low && column[i] <= high {
		i++
	}
	return i
}

// Fold applies an operation to numbers that are known already.
func Fold(op Op, a, b float64) float64 {
	columns := []float64{a, b, 0, 0}
	compute(op, columns[0:1], columns[1:2], nil, columns[2:3], columns[3:4])
	return columns[2]
}

func compute(op Op, a, b, c, out, spare []float64) {
	switch done := inVectors(len(out)); {
	case op == SinDeg:
		detmath.SinCosDegColumn(a, out, spare)
	case op == CosDeg:
		detmath.SinCosDegColumn(a, spare, out)
	case done == 0:
		computePortable(op, a, b, c, out)
	default:
		if computeVectors(op, &a[0], &b[0], &c[0], &out[0], done); done < len(out) {
			computePortable(op, a[done:], b[done:], c[done:], out[done:])
		}
	}
}

func computePortable(op Op, a, b, c, out []float64) {
	a, b = a[:len(out)], b[:len(out)]
	switch op {
	case Add:
		for i := range out {
			out[i] = a[i] + b[i]
		}
	case Subtract:
		for i := range out {
			out[i] = a[i] - b[i]
		}
	case Multiply:
		for i := range out {
			out[i] = a[i] * b[i]
		}
	case Divide:
		for i := range out {
			out[i] = a[i] / b[i]
		}
	case Less:
		for i := range out {
			out[i] = truth(a[i] < b[i])
		}
	case LessOrEqual:
		for i := range out {
			out[i] = truth(a[i] <= b[i])
		}
	case Equal:
		for i := range out {
			out[i] = truth(a[i] == b[i])
		}
	case Select:
		copy(out, c)
		for i := range out {
			if a[i] != 0 {
				out[i] = b[i]
			}
		}
	case Floor:
		for i := range out {
			out[i] = math.Floor(a[i])
		}
	case Abs:
		for i := range out {
			out[i] = math.Abs(a[i])
		}
	}
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
