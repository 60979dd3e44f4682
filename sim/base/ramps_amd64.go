package base

import "golang.org/x/sys/cpu"

var vectorized = cpu.X86.HasAVX2

// rampVectors is the twin of the loop of RampsAt, for a count that is a multiple of four.
//
//go:noescape
func rampVectors(ramps *Ramp, count int, now int32, values *float64) (arrived uint64)
