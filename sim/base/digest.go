package base

import (
	"math"
	"math/bits"

	"stagerun/internal/detmath"
)

// Part is a part of the state with a hash chain of its own, so that a desync can be placed.
type Part uint8

// The parts.
const (
	InputPart Part = iota
	PlayerPart
	BulletsPart
	LasersPart
	EnemiesPart
	ShotsPart
	ItemsPart
	RandomPart
	SharedPart
	parts
)

// PartNames is the name of each Part.
var PartNames = []string{"input", "player", "bullets", "lasers", "enemies", "shots", "items", "random", "shared"}

// Digest is the hash of every tick so far.
type Digest struct {
	Chain uint64
	Parts [parts]uint64
	// Draws is the order-free sum of the random streams that moved in this step.
	Draws uint64
	// used has a bit for each part that has been fed.
	used uint16
}

// Mix feeds a value to the chain of a part.
func (d *Digest) Mix(part Part, value uint64) { d.Set(part, detmath.Mix(d.Parts[part], value)) }

// Set is for a chain that was fed several values elsewhere.
func (d *Digest) Set(part Part, chain uint64) {
	d.Parts[part] = chain
	d.used |= 1 << part
}

// EndStep adds the parts to the whole chain. One that was never used stays out of it.
func (d *Digest) EndStep() {
	if d.Draws != 0 {
		d.Mix(RandomPart, d.Draws)
		d.Draws = 0
	}
	var sum uint64
	for rest := d.used; rest != 0; rest &= rest - 1 {
		if part := bits.TrailingZeros16(rest); d.Parts[part] != 0 {
			sum += detmath.Mix(uint64(part), d.Parts[part])
		}
	}
	d.Chain = detmath.Mix(d.Chain, sum)
}

// Pair joins two 32-bit counts.
func Pair(low, high int) uint64 { return uint64(uint32(low)) | uint64(high)<<32 }

// Pack joins the bits of two floats.
func Pack(a, b float32) uint64 {
	CheckFinite(float64(a), float64(b))
	return uint64(math.Float32bits(a)) | uint64(math.Float32bits(b))<<32
}

// DigestOf skips fields that are zero, so that a field added at the end changes no stored hash.
func DigestOf(digest uint64, fields ...float64) uint64 {
	for i, field := range fields {
		if field != 0 {
			digest = detmath.Mix(detmath.Mix(digest, uint64(i)), math.Float64bits(field))
		}
	}
	return digest
}

// Number is 1 for true.
func Number(flag bool) float64 {
	if flag {
		return 1
	}
	return 0
}

// CheckFinite panics at NaN or infinity, whose bits differ between machines. It does nothing without Checks.
func CheckFinite(a, b float64) {
	if Checks && (a-a != 0 || b-b != 0) { // Only a finite number less itself is 0.
		panic("a number in the world is NaN or infinite")
	}
}
