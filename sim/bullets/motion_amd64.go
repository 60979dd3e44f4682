package bullets

import "golang.org/x/sys/cpu"

// moveBlock moves a block, and meanwhile fetches the one that will be next.
func moveBlock(b, next *block, m *motion) moveResult {
	if !cpu.X86.HasAVX2 {
		return movePortable(b, m)
	}
	if m.steers {
		steerAVX2(b, m)
	}
	positions, longestMoveSquared := moveAVX2(b, m, &m.speeds(b)[0], &next.x[0])
	return moveResult{positions, longestMoveSquared}
}

// steerAVX2 is a loop of its own because, joined to the next, their chain of results outgrows what a CPU can overlap.
//
//go:noescape
func steerAVX2(b *block, m *motion)

// moveAVX2 needs at least one bullet, columns padded to whole vectors, and room for a mark on each vector and one more.
//
//go:noescape
func moveAVX2(b *block, m *motion, speeds, next *float32) (positions uint32, longestMoveSquared float32)
