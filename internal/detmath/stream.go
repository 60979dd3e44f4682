package detmath

import "math/bits"

// golden is 2^64 divided by the golden ratio, and odd.
const golden = 0x9e3779b97f4a7c15

// scramble is the output function of SplitMix64, a bijection.
func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Mix folds value into a chained hash. It is a bijection in each argument, so
// one changed value always changes the end of the chain.
func Mix(state, value uint64) uint64 {
	return scramble((state+1)*golden + value)
}

// A Stream is a SplitMix64 random sequence. A copy repeats the original's draws.
type Stream struct{ state uint64 }

// NewStream returns the stream for one repeat of the named event.
func NewStream(seed uint64, name string, repeat int) Stream {
	state := Mix(seed, uint64(len(name)))
	for i := range len(name) {
		state = Mix(state, uint64(name[i]))
	}
	return Stream{Mix(state, uint64(repeat))}
}

// Uint64 draws 64 bits.
func (s *Stream) Uint64() uint64 {
	s.state += golden
	return scramble(s.state)
}

// Skip moves past some draws.
func (s *Stream) Skip(draws int) { s.state += uint64(draws) * golden }

// Float64 draws a multiple of 2^-53 in [0, 1).
func (s *Stream) Float64() float64 {
	return float64(float64(s.Uint64()>>11) * 0x1p-53)
}

// Below draws an integer in [0, n) without bias. Below(0) draws once and is 0.
func (s *Stream) Below(n uint64) uint64 {
	for {
		// -n % n is 2^64 mod n: the draws that would favor some results.
		result, fraction := bits.Mul64(s.Uint64(), n)
		if fraction >= n || fraction >= -n%n {
			return result
		}
	}
}

// Split draws once and returns an independent stream.
func (s *Stream) Split() Stream {
	return Stream{s.Uint64()}
}

// State identifies the stream's position, for hashing.
func (s *Stream) State() uint64 {
	return s.state
}

// DrawsBetween counts the draws that lead from one State to another. It is huge for those of unrelated streams.
func DrawsBetween(from, to uint64) int64 {
	const goldenInverse = 0xf1de83e19937733d
	return int64((to - from) * goldenInverse)
}

// StreamAt returns the stream whose State is state.
func StreamAt(state uint64) Stream { return Stream{state} }
