package sim

import "math"

// motion is what the motion loop needs besides the columns. All of a pool's bullets share it.
type motion struct {
	steers, drifts            bool
	cos, sin                  float32
	accel, keep               float32
	minSpeed, maxSpeed        float32
	accelX, accelY, driftKeep float32
	// gain is 1, or 0 for bullets that their speed does not move.
	gain float32
	// A bullet is marked if it ends beyond a limit, or may have come within reach of the player.
	limitX, limitY          float32
	playerX, playerY, reach float32
}

type moveResult struct {
	// positions is the sum of mixPosition over the block.
	positions   uint32
	longestMove float32
}

// Drag would otherwise leave denormal speeds, which some CPUs handle a hundred times slower.
const slowest = 0x1p-60

const (
	mixFirst  = 0x9E3779B1
	mixSecond = 0x85EBCA77
	mixThird  = 0xC2B2AE3D
)

// mixPosition is one-to-one in each coordinate, so no change to one coordinate of one bullet is ever missed.
func mixPosition(x, y float32) uint32 {
	h := math.Float32bits(x) * mixFirst
	h = ((h ^ h>>15) + math.Float32bits(y)) * mixSecond
	h = (h ^ h>>13) * mixThird
	return h ^ h>>16
}

// movePortable steers, moves, marks and hashes a block. It is the twin of moveAVX2, and gives the same bits.
func movePortable(b *block, m *motion) moveResult {
	if m.steers {
		steerPortable(b, m)
	}
	if m.drifts {
		driftX, driftY := b.driftX[:b.count], b.driftY[:b.count]
		for i := range driftX {
			driftX[i] = flushed(float32((driftX[i] + m.accelX) * m.driftKeep))
			driftY[i] = flushed(float32((driftY[i] + m.accelY) * m.driftKeep))
		}
	}

	xs := b.x[:b.count]
	ys, dirX, dirY, speeds := b.y[:len(xs)], b.dirX[:len(xs)], b.dirY[:len(xs)], b.speed[:len(xs)]
	clear(b.marks[:(len(xs)+7)/8])
	// For numbers that are not negative, the order of the bits is the order of the values.
	const magnitude = 1<<31 - 1
	limitX, limitY := math.Float32bits(m.limitX), math.Float32bits(m.limitY)
	gain, drifts, playerX, playerY, reach := m.gain, m.drifts, m.playerX, m.playerY, m.reach
	var positions, longest uint32
	for i := range xs {
		speed := float32(speeds[i] * gain)
		vx, vy := float32(dirX[i]*speed), float32(dirY[i]*speed)
		if drifts {
			vx, vy = vx+b.driftX[i], vy+b.driftY[i]
		}
		x, y := xs[i]+vx, ys[i]+vy
		xs[i], ys[i] = x, y
		positions += mixPosition(x, y)

		move := abs(vx) + abs(vy)
		longest = max(longest, math.Float32bits(move))
		dx, dy, radius := x-playerX, y-playerY, move+reach
		if math.Float32bits(x)&magnitude > limitX || math.Float32bits(y)&magnitude > limitY ||
			float32(dx*dx)+float32(dy*dy) <= float32(radius*radius) {
			b.marks[i/8] |= 1 << (i % 8)
		}
	}
	return moveResult{positions, math.Float32frombits(longest)}
}

func steerPortable(b *block, m *motion) {
	speeds := b.speed[:b.count]
	dirX, dirY := b.dirX[:len(speeds)], b.dirY[:len(speeds)]
	cos, sin, accel, keep, lowest, highest := m.cos, m.sin, m.accel, m.keep, m.minSpeed, m.maxSpeed
	for i := range speeds {
		x, y := dirX[i], dirY[i]
		dirX[i], dirY[i] = float32(x*cos)-float32(y*sin), float32(x*sin)+float32(y*cos)
		speed := float32((speeds[i] + accel) * keep)
		if speed < lowest {
			speed = lowest
		}
		if speed > highest {
			speed = highest
		}
		speeds[i] = flushed(speed)
	}
}

func flushed(v float32) float32 {
	if abs(v) < slowest {
		return 0
	}
	return v
}
