//go:build !linux

package parallel

import "math"

func addressSpace() uint64 { return math.MaxUint64 }
