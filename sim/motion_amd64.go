package sim

import "golang.org/x/sys/cpu"

func moveBlock(b *block, m *motion) moveResult {
	if !cpu.X86.HasAVX2 {
		return movePortable(b, m)
	}
	positions, longestMove := moveAVX2(b, m)
	return moveResult{positions, longestMove}
}

// moveAVX2 needs at least one bullet, and columns padded to whole vectors.
//
//go:noescape
func moveAVX2(b *block, m *motion) (positions uint32, longestMove float32)
