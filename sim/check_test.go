//go:build checks

package sim

import (
	"math"
	"testing"
)

func TestTheCheckFindsNaN(t *testing.T) {
	w := New(testSettings())
	advance(t, w, rings(3, kindWith(func(*Kind) {})), 0, 1)
	w.bullets.blocks[1].dirY[2] = float32(math.NaN())
	defer func() {
		if recover() == nil {
			t.Error("NaN was hashed")
		}
	}()
	advance(t, w, nil, 0, 1)
}
