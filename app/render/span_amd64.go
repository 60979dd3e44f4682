package render

import "golang.org/x/sys/cpu"

// span draws the first pixels of a row. The vector loop takes four at a time, and rewrites those past the count unchanged.
func (s *sampler) span(row []uint8, count int, u, v int32) {
	done := 0
	if whole := min(count, len(row)/16*4); cpu.X86.HasAVX2 && whole > 0 {
		vectorSpan(s, &row[0], whole, u, v)
		done = whole
	}
	if done < count {
		s.portableSpan(row[4*done:], count-done, u+int32(done)*s.stepU, v+int32(done)*s.stepV)
	}
}

//go:noescape
func vectorSpan(s *sampler, row *uint8, count int, u, v int32)
