//go:build !amd64

package formula

const vectorized = false

func computeVectors(_ Op, _, _, _, _ *float64, _ int) {}

func fillVectors(*float64, int, float64) {}

func withinVectors(*float64, int, float64, float64) int { return 0 }
