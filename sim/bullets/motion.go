package bullets

import (
	"math"
	"math/bits"
)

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

// movePortable steers, moves, marks and hashes a block. It is the twin of moveVectors, and gives the same bits.
func movePortable(b *block, m *motion) moveResult {
	if m.steers {
		steerPortable(b, m)
	}
	if m.drifts {
		driftPortable(b, m)
	}

	b.near, b.beyond = b.near[:0], b.beyond[:0]
	c := courses{x: b.x[:b.count], y: b.y, dirX: b.dirX, dirY: b.dirY, speed: m.speeds(b), motion: *m}
	if m.drifts {
		c.driftX, c.driftY = b.driftX, b.driftY
	}
	for first := 0; first < b.count; {
		i, isNear := c.advance(uint(first))
		if isNear {
			b.near.add(i)
		}
		if abs(b.x[i]) > m.limitX || abs(b.y[i]) > m.limitY {
			b.beyond.add(i)
		}
		first = i + 1
	}
	return c.moveResult
}

// courses is all that the portable loop reads and writes, behind one pointer, as it is short of registers.
type courses struct {
	x, y, dirX, dirY, speed, driftX, driftY []float32
	motion
	moveResult
}

// advance moves bullets up to the next that is to be marked, or the last.
func (c *courses) advance(i uint) (last int, isNear bool) {
	xs := c.x
	ys, dirX, dirY, speeds := c.y[:len(xs)], c.dirX[:len(xs)], c.dirY[:len(xs)], c.speed[:len(xs)]
	playerX, playerY, reach, positions := c.playerX, c.playerY, c.reach, c.positions
	// Shifted past the sign, the bits of floats are in the order of their magnitudes.
	limitX, limitY := math.Float32bits(c.limitX)<<1, math.Float32bits(c.limitY)<<1
	for ; i < uint(len(xs)); i++ {
		vx, vy := float32(dirX[i]*speeds[i]), float32(dirY[i]*speeds[i])
		if i < uint(len(c.driftX)) {
			vx, vy = vx+c.driftX[i], vy+c.driftY[i]
		}
		x, y := xs[i]+vx, ys[i]+vy
		xs[i], ys[i] = x, y
		move := float32(vx*vx) + float32(vy*vy)
		if move > c.longestMoveSquared {
			c.longestMoveSquared = move
		}
		xBits, yBits := math.Float32bits(x), math.Float32bits(y)
		positions += mixPosition(xBits, yBits)
		if dx, dy := x-playerX, y-playerY; float32(dx*dx)+float32(dy*dy) <= float32(move*moveWeight)+reach {
			isNear = true
			break
		}
		if xBits<<1 > limitX || yBits<<1 > limitY {
			break
		}
	}
	c.positions = positions
	return min(int(i), len(xs)-1), isNear
}

func driftPortable(b *block, m *motion) {
	driftX, driftY := b.driftX[:b.count], b.driftY[:b.count]
	for i := range driftX {
		driftX[i] = drifted(driftX[i], m.accelX, m.driftKeep)
		driftY[i] = drifted(driftY[i], m.accelY, m.driftKeep)
	}
}

func steerPortable(b *block, m *motion) {
	speeds := b.speed[:b.count]
	dirX, dirY := b.dirX[:len(speeds)], b.dirY[:len(speeds)]
	cos, sin, accel, keep, lowest, highest := m.cos, m.sin, m.accel, m.keep, m.minSpeed, m.maxSpeed
	for i := range speeds {
		dirX[i], dirY[i] = rotated(dirX[i], dirY[i], cos, sin)
		speeds[i] += accel
	}
	if !m.brakes {
		return
	}
	for i := range speeds {
		speeds[i] = braked(speeds[i], keep, lowest, highest)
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
