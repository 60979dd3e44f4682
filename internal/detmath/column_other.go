//go:build !amd64

package detmath

const vectorized = false

func sinCosBlocks([]float64, *float64, *float64) int { return 0 }

func directionBlocks([]float64, *float32, *float32) int { return 0 }

func turnBlocks([]float64, *float64, *float64, float64) int { return 0 }

func mixBlocks([]uint64, *uint64, *uint64) uint64 { return 0 }
