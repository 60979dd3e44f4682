package formula

import "golang.org/x/sys/cpu"

var vectorized = cpu.X86.HasAVX2

// Each takes a count that is a multiple of lanes, and above 0.

//go:noescape
func computeVectors(op Op, a, b, c, out *float64, count int)

//go:noescape
func fillVectors(out *float64, count int, value float64)

// withinVectors stops at the first block that has a number outside.
//
//go:noescape
func withinVectors(column *float64, count int, low, high float64) int
