package detmath

import "math"

// Mantissas run from 3/4 to 3/2, so that nothing cancels for arguments near 1.
const (
	logSteps = 128
	logFirst = logSteps * 3 / 4
	logLast  = logSteps * 3 / 2
)

// A logEntry brings the mantissas near one step close to 1.
type logEntry struct {
	factor float64 // has at most 10 bits
	log    wide    // of 1/factor
}

// logTable grows outward from 1, each entry adding the small logarithm of its
// ratio to the one before.
var logTable = func() (table [logLast - logFirst + 1]logEntry) {
	for _, direction := range [...]int{-1, 1} {
		entry := logEntry{factor: 1}
		for step := logSteps; step >= logFirst && step <= logLast; step += direction {
			factor := scale(float64((512*logSteps+step/2)/step), -9)
			s := wide{hi: entry.factor - factor}.div(wide{hi: entry.factor + factor})
			entry = logEntry{factor, entry.log.add(oddSeries(s, s.mul(s)).scale(1))}
			table[step-logFirst] = entry
		}
	}
	return table
}()

// logarithm is ln x to about 66 bits, for a finite x above zero.
func logarithm(x float64) wide {
	var power int64
	if x < 0x1p-1022 {
		x, power = float64(x*0x1p52), -52
	}
	whole := int64(math.Float64bits(x)-math.Float64bits(0.75)) >> 52
	mantissa := math.Float64frombits(math.Float64bits(x) - uint64(whole<<52))
	twos := float64(power + whole)

	_, step := nearest(float64(mantissa * logSteps))
	entry := &logTable[step-logFirst]
	top, bottom := halves(mantissa)
	r := sum(float64(top*entry.factor)-1, float64(bottom*entry.factor))

	// ln(1 + r) = r - r^2/2 + r^3 * series
	u := r.hi
	square := product(u, u)
	z := square.hi
	series := 1.0/7 - float64(u*(1.0/8)) + float64(z*(1.0/9-float64(u*0.1)))
	series = 1.0/5 - float64(u*(1.0/6)) + float64(z*series)
	series = 1.0/3 - float64(u*0.25) + float64(z*series)
	near := orderedSum(u, float64(z*-0.5))
	near.lo += r.lo - float64(square.lo*0.5) - float64(u*r.lo) + float64(float64(u*z)*series)

	far := orderedSum(float64(twos*ln2Hi), entry.log.hi)
	far.lo += entry.log.lo + float64(twos*ln2Lo)
	return far.add(near)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if x > 0 && finite(x) {
		return logarithm(x).hi
	}
	return specialLog(x)
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	const log10EHi = 0x1.bcb7b1526e50ep-2
	if x > 0 && finite(x) {
		return logarithm(x).mul(wide{log10EHi, math.Log10E - log10EHi}).hi
	}
	return specialLog(x)
}

func specialLog(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x > 0:
		return x
	}
	return math.NaN()
}
