//go:build !amd64

package base

const vectorized = false

func rampVectors(*Ramp, int, int32, *float64) uint64 { return 0 }
