package detmath

import (
	"math"
	"math/bits"
	"testing"
)

func TestStreamIsSplitMix64(t *testing.T) {
	var stream Stream
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := stream.Uint64(); got != want {
			t.Errorf("drew %#x, want %#x", got, want)
		}
	}
}

// The values were worked out from docs/math.md by a separate program.
func TestStreamFollowsItsDefinition(t *testing.T) {
	stream := NewStream(7, "opening", 0)
	got := [...]uint64{Mix(0, 0), stream.State(), stream.Uint64(), uint64(stream.Float64() * (1 << 53)), stream.Below(6), 0}
	child := stream.Split()
	got[5] = child.Uint64()
	if want := [...]uint64{0xe220a8397b1dcdaf, 0x723dbb595ff51f2c, 0x6fee57667bd0dd6d, 0x116f9dc837232d, 0x1, 0xdf717b4fb1cb3255}; got != want {
		t.Errorf("got %#x, want %#x", got, want)
	}
}

func TestRelatedStreamsShareNoDraws(t *testing.T) {
	seen := map[uint64]bool{}
	drain := func(s Stream) {
		for range 50 {
			value := s.Uint64()
			if seen[value] {
				t.Fatalf("%#x was drawn twice", value)
			}
			seen[value] = true
		}
	}
	for seed := range uint64(12) {
		for _, name := range []string{"", "\x00", "\x01", "a", "b", "ab", "ba", "wave 1", "wave 2"} {
			for repeat := range 12 {
				parent := NewStream(seed, name, repeat)
				drain(parent.Split())
				drain(parent.Split())
				drain(parent)
			}
		}
	}
}

// isEven applies a chi-squared test to draws below 12, at a level of 1 in 10,000.
func isEven(draw func() uint64) bool {
	const each = 5000
	var counts [12]float64
	for range len(counts) * each {
		counts[draw()]++
	}
	var chiSquared float64
	for _, n := range counts {
		chiSquared += (n - each) * (n - each) / each
	}
	return chiSquared < 37.4
}

func TestDrawsAreEven(t *testing.T) {
	const awkward = 3 << 62
	s := NewStream(9, "even", 0)
	for name, draw := range map[string]func(s *Stream) uint64{
		"Float64":       func(s *Stream) uint64 { return uint64(s.Float64() * 12) },
		"Below":         func(s *Stream) uint64 { return s.Below(12) },
		"Below, large":  func(s *Stream) uint64 { return s.Below(awkward) % 12 },
		"Split, paired": func(s *Stream) uint64 { child := s.Split(); return child.Below(3)*4 + s.Below(4) },
	} {
		if own := s; !isEven(func() uint64 { return draw(&own) }) {
			t.Errorf("%s is uneven", name)
		}
	}
	if isEven(func() uint64 { biased, _ := bits.Mul64(s.Uint64(), awkward); return biased % 12 }) {
		t.Error("a draw with no rejection passed as even")
	}
}

func TestBelowTinyRanges(t *testing.T) {
	s := NewStream(10, "tiny", 0)
	if a, b := s.Below(0), s.Below(1); a != 0 || b != 0 {
		t.Errorf("Below(0) = %d and Below(1) = %d", a, b)
	}
}

func TestMixSpreadsEveryBit(t *testing.T) {
	const rounds = 2000
	s := NewStream(11, "avalanche", 0)
	for bit := range 64 {
		var byState, byValue int
		for range rounds {
			state, value := s.Uint64(), s.Below(1000)
			byState += bits.OnesCount64(Mix(state, value) ^ Mix(state^1<<bit, value))
			byValue += bits.OnesCount64(Mix(state, value) ^ Mix(state, value^1<<bit))
		}
		for _, flips := range []int{byState, byValue} {
			if mean := float64(flips) / rounds; math.Abs(mean-32) > 0.5 {
				t.Errorf("input bit %d flips %.2f output bits", bit, mean)
			}
		}
	}
}
