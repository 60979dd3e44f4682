//go:build !amd64

package render

func (s *sampler) span(row []uint8, count int, u, v int32) { s.portableSpan(row, count, u, v) }
