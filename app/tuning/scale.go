package tuning

import (
	"fmt"
	"math"
	"strconv"
)

const (
	// leastWholeReach is how far the slider of a small whole number goes on each side.
	leastWholeReach = 5
	// stepsInReach is about how many values a slider has on each side of the file's.
	stepsInReach = 60
	// mostWhole is as far as Lua holds every whole number.
	mostWhole = 1 << 53
	mostFloat = 1e300
)

// Scale is the range of a slider, and the round values on it.
type Scale struct {
	// center is the file's value, and reach how far each end is from it.
	center, reach float64
	whole         bool
	// Values are multiples of digit times ten to the exponent.
	digit    float64
	exponent int
}

// Scale runs from 0 to twice the file's value. It is doubled until it holds the value as it is now.
func (v *Value) Scale() Scale {
	s := Scale{center: v.Value, reach: min(max(math.Abs(v.Value), 1/mostFloat), mostFloat), whole: v.Whole}
	if v.Whole {
		s.reach = max(s.reach, leastWholeReach)
	} else if v.Value == 0 {
		s.reach = 1
	}
	for math.Abs(v.Now-s.center) > s.reach && s.reach < mostFloat {
		s.reach *= 2
	}
	least := s.reach / stepsInReach
	if v.Whole {
		least = max(least, 1)
	}
	s.exponent = int(math.Floor(math.Log10(least)))
	for _, s.digit = range []float64{1, 2, 5, 10} {
		if s.step() >= least {
			break
		}
	}
	return s
}

func (s Scale) step() float64 { return s.digit * math.Pow10(s.exponent) }

// Finer has smaller steps, of a power of ten.
func (s Scale) Finer() Scale {
	if s.digit == 1 && (!s.whole || s.exponent > 0) {
		s.exponent--
	}
	s.digit = 1
	return s
}

// Place is where a value is: -1 and 1 at the ends, and 0 for the file's value.
func (s Scale) Place(value float64) float64 { return (value - s.center) / s.reach }

// At is the round value nearest to a place, which may be past the ends. The file's value counts as round.
func (s Scale) At(place float64) float64 { return s.round(s.center + place*s.reach) }

// Next is the round value after another, in the direction of a sign. It stops at the file's value.
func (s Scale) Next(value float64, sign int) float64 {
	next := s.round(value + float64(sign)*s.step())
	if (value-s.center)*(next-s.center) < 0 {
		return s.center
	}
	return next
}

func (s Scale) round(value float64) float64 {
	if math.Abs(value-s.center) < s.step()/2 {
		return s.center
	}
	most := mostFloat
	if s.whole {
		most = mostWhole
	}
	steps := math.Round(min(max(value, -most), most) / s.step())
	// Multiplying would give 1.3500000000000001, where reading the decimal gives the float that is written 1.35.
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.0fe%d", steps*s.digit, s.exponent), 64)
	return min(max(rounded, -most), most)
}
