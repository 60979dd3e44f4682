package bullets

import "math/bits"

// motion is what the motion loop needs besides the columns. All of a pool's bullets share it.
type motion struct {
	steers, brakes, drifts    bool
	cos, sin                  float32
	accel, keep               float32
	minSpeed, maxSpeed        float32
	accelX, accelY, driftKeep float32
	// anchored bullets have a speed, but it does not move them.
	anchored bool
	// A bullet is marked if it ends beyond a limit, and if it may have come near the player.
	limitX, limitY   float32
	playerX, playerY float32
	// reach is the square of the distance that counts as near, times reachWeight.
	reach float32
}

// (r + v)² is never more than r²·reachWeight + v²·moveWeight, which needs no root and is tight where v is r/8.
const (
	reachWeight = 1 + 1.0/8
	moveWeight  = 1 + 8
)

var noSpeeds [blockSize]float32

// speeds is the speeds that move a block's bullets.
func (m *motion) speeds(b *block) []float32 {
	if m.anchored {
		return noSpeeds[:]
	}
	return b.speed
}

type moveResult struct {
	// positions is the sum of mixPosition over the block.
	positions          uint32
	longestMoveSquared float32
}

// Drag would otherwise leave denormal speeds, which some CPUs handle a hundred times slower.
const slowest = 0x1p-60

const (
	mixFirst  = 0x9E3779B1
	mixSecond = 0x85EBCA77
	mixThird  = 0xC2B2AE3D
)

// mixPosition takes the bits of a position. It is one-to-one in each, so no change to one coordinate of one bullet is ever missed.
func mixPosition(x, y uint32) uint32 {
	h := x * mixFirst
	h = ((h ^ h>>15) + y) * mixSecond
	h = (h ^ h>>13) * mixThird
	return h ^ h>>16
}

// marks lists some of a block's bullets, in order. An entry is the index of a vector's first bullet,
// shifted left by lanes, and a bit for each lane.
type marks []uint32

// add marks a bullet after all those in the list, which has room.
func (m *marks) add(i int) {
	first, list := uint32(i&^(lanes-1))<<lanes, *m
	if len(list) == 0 || list[len(list)-1]&^(1<<lanes-1) != first {
		*m = list[:len(list)+1]
		(*m)[len(list)] = first
	}
	(*m)[len(*m)-1] |= 1 << (i % lanes)
}

// backward visits the bullets from the last, so that removing one leaves those to come in place.
func (m marks) backward(yield func(int) bool) {
	for e := len(m) - 1; e >= 0; e-- {
		for entry := m[e]; uint8(entry) != 0; {
			lane := bits.Len8(uint8(entry)) - 1
			if entry &^= 1 << lane; !yield(int(entry>>lanes) + lane) {
				return
			}
		}
	}
}

func drifted(drift, accel, keep float32) float32 { return Flushed(float32((drift + accel) * keep)) }

func rotated(x, y, cos, sin float32) (float32, float32) {
	return float32(x*cos) - float32(y*sin), float32(x*sin) + float32(y*cos)
}

func braked(speed, keep, lowest, highest float32) float32 {
	if speed = float32(speed * keep); speed < lowest {
		speed = lowest
	} else if speed > highest {
		speed = highest
	}
	return Flushed(speed)
}

// Flushed turns a speed that is nearly denormal into 0.
func Flushed(v float32) float32 {
	if v < slowest && v > -slowest {
		return 0
	}
	return v
}
