package bullets

import "math"

// movePortable steers, moves, marks and hashes a block. It is the twin of moveVectors, and gives the same bits.
func movePortable(b *block, m *motion) moveResult {
	t := tally{block: b, limitX: math.Float32bits(m.limitX) << 1, limitY: math.Float32bits(m.limitY) << 1}
	b.near, b.beyond = b.near[:0], b.beyond[:0]
	switch {
	case !m.steers:
	case m.drifts || m.anchored:
		advance[[onlySteering]byte](&t, m)
	case m.brakes:
		return advance[[braking]byte](&t, m)
	default:
		return advance[[curving]byte](&t, m)
	}
	if m.drifts {
		return advance[[drifting]byte](&t, m)
	}
	return advance[[straight]byte](&t, m)
}

// tally is what the portable loop keeps behind one pointer, as it is short of registers.
type tally struct {
	*block
	// The limits are shifted past the sign, where the bits of floats are in the order of their sizes.
	limitX, limitY uint32
	positions      uint32
}

// The forms of the portable loop.
const (
	straight = iota
	drifting
	curving
	braking
	// onlySteering is a pass before the one that moves.
	onlySteering
)

// advance takes its form as the length of an array, so that each form is compiled apart and tests for none in the loop.
func advance[Form [straight]byte | [drifting]byte | [curving]byte | [braking]byte | [onlySteering]byte](t *tally, m *motion) moveResult {
	var form Form
	xs, speeds := t.x[:t.count], m.speeds(t.block)
	if len(form) == onlySteering {
		speeds = t.speed
	}
	ys, dirX, dirY, speeds := t.y[:len(xs)], t.dirX[:len(xs)], t.dirY[:len(xs)], speeds[:len(xs)]
	playerX, playerY, reach := m.playerX, m.playerY, m.reach
	cos, sin, accel := m.cos, m.sin, m.accel
	// The bits of the longest squared move, whose maximum takes no branch.
	var longest uint32
	for i, speed := range speeds {
		aheadX, aheadY := dirX[i], dirY[i]
		if len(form) >= curving {
			aheadX, aheadY = rotated(aheadX, aheadY, cos, sin)
			if speed += accel; len(form) == braking || len(form) == onlySteering && m.brakes {
				speed = braked(speed, m.keep, m.minSpeed, m.maxSpeed)
			}
			dirX[i], dirY[i], speeds[i] = aheadX, aheadY, speed
		}
		if len(form) == onlySteering {
			continue
		}
		vx, vy := float32(aheadX*speed), float32(aheadY*speed)
		if len(form) == drifting {
			driftX, driftY := drifted(t.driftX[i], m.accelX, m.driftKeep), drifted(t.driftY[i], m.accelY, m.driftKeep)
			t.driftX[i], t.driftY[i] = driftX, driftY
			vx, vy = vx+driftX, vy+driftY
		}
		x, y := xs[i]+vx, ys[i]+vy
		xs[i], ys[i] = x, y
		move := float32(vx*vx) + float32(vy*vy)
		longest = max(longest, math.Float32bits(move))
		xBits, yBits := math.Float32bits(x), math.Float32bits(y)
		if xBits<<1 > t.limitX || yBits<<1 > t.limitY {
			t.beyond.add(i)
		}
		if dx, dy := x-playerX, y-playerY; float32(dx*dx)+float32(dy*dy) <= float32(move*moveWeight)+reach {
			t.near.add(i)
		}
		t.positions += mixPosition(xBits, yBits)
	}
	return moveResult{t.positions, math.Float32frombits(longest)}
}
