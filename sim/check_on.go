//go:build checks

package sim

import (
	"fmt"
	"math"
)

// checkFinite panics at NaN or infinity, whose bits differ between machines. Only a build with the tag "checks" looks.
func checkFinite(values ...float64) {
	for _, value := range values {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			panic(fmt.Sprint("a number in the world is ", value))
		}
	}
}

// checkState covers the floats that the motion loop hashes, and those from which they will be made.
func (w *World) checkState() {
	for _, s := range []*swarm{&w.bullets, &w.shots} {
		for _, b := range s.blocks {
			for i := 0; b != nil && i < b.count; i++ {
				stateDigest(0, b, i)
				velocity := b.velocity(i)
				checkFinite(float64(b.speed[i]), float64(velocity.X), float64(velocity.Y), b.records[i].angle)
			}
		}
	}
	for i := range w.lasers {
		checkFinite(w.lasers[i].turn)
	}
	for i := range w.Enemies {
		checkFinite(w.Enemies[i].Health, w.Enemies[i].speed, w.Enemies[i].angle)
	}
}
