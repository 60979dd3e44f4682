package sim

import "golang.org/x/sys/cpu"

func moveBlock(b *block, m *motion) moveResult {
	if !cpu.X86.HasAVX2 {
		return movePortable(b, m)
	}
	positions, longestMoveSquared := moveAVX2(b, m)
	return moveResult{positions, longestMoveSquared}
}

// moveAVX2 needs at least one bullet, columns padded to whole vectors, and room for a mark on each vector and one more.
//
//go:noescape
func moveAVX2(b *block, m *motion) (positions uint32, longestMoveSquared float32)
