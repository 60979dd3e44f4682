//go:build amd64 || arm64

package bullets

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Every arm64 CPU has NEON.
var vectorized = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2

// moveBlock moves a block, and meanwhile may fetch the one that will be next.
func moveBlock(b, next *block, m *motion) moveResult {
	if !vectorized {
		return movePortable(b, m)
	}
	if m.steers {
		steerVectors(b, m)
	}
	positions, longestMoveSquared := moveVectors(b, m, &m.speeds(b)[0], &next.x[0])
	return moveResult{positions, longestMoveSquared}
}

// steerVectors is a loop of its own because, joined to the next, their chain of results outgrows what a CPU can overlap.
//
//go:noescape
func steerVectors(b *block, m *motion)

// moveVectors needs at least one bullet, columns padded to whole vectors, and room for a mark on each vector and one more.
//
//go:noescape
func moveVectors(b *block, m *motion, speeds, next *float32) (positions uint32, longestMoveSquared float32)

// fetchRecords asks for the marked records to be brought to the cache, and does not wait for them.
//
//go:noescape
func fetchRecords(records []record, list marks)
