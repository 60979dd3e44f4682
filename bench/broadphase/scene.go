package main

import (
	"fmt"
	"math/rand/v2"

	"stagerun/collision"
)

// The default field and graze radius.
var field = collision.Rect{Min: collision.Vec{X: -192, Y: -224}, Max: collision.Vec{X: 192, Y: 224}}

const queryRadius = 16

const (
	clusters      = 8
	clusterSpread = 24 // standard deviation
	mostQueries   = 1000
	// Ticks cycle through several frames and many queries, so that a branch
	// predictor cannot learn them by heart.
	framesPerScene  = 8
	queriesPerFrame = 8 * mostQueries
)

// A frame is one tick's bullets, all inside the field, and centers for its queries.
type frame struct {
	x, y    []float32
	queries []collision.Vec
}

type scene struct {
	name   string
	frames []frame
}

// newScene draws queries from the same distribution as bullets, so clustered
// queries land where the bullets are thick.
func newScene(bullets int, clustered bool) scene {
	random := rand.New(rand.NewPCG(uint64(bullets), 1))
	s := scene{name: fmt.Sprintf("%d bullets, uniform", bullets)}
	if clustered {
		s.name = fmt.Sprintf("%d bullets, clustered", bullets)
	}
	for range framesPerScene {
		draw := func() collision.Vec { return anywhere(random) }
		if clustered {
			draw = clusteredDraw(random)
		}
		var f frame
		for range bullets {
			point := draw()
			f.x, f.y = append(f.x, point.X), append(f.y, point.Y)
		}
		for range queriesPerFrame {
			f.queries = append(f.queries, draw())
		}
		s.frames = append(s.frames, f)
	}
	return s
}

func scenes(sizes ...int) []scene {
	var all []scene
	for _, bullets := range sizes {
		all = append(all, newScene(bullets, false), newScene(bullets, true))
	}
	return all
}

func anywhere(random *rand.Rand) collision.Vec {
	return collision.Vec{X: field.Max.X * (2*random.Float32() - 1), Y: field.Max.Y * (2*random.Float32() - 1)}
}

func clusteredDraw(random *rand.Rand) func() collision.Vec {
	var centers [clusters]collision.Vec
	for i := range centers {
		centers[i] = anywhere(random)
	}
	return func() collision.Vec {
		for {
			point := centers[random.IntN(clusters)]
			point.X += float32(random.NormFloat64() * clusterSpread)
			point.Y += float32(random.NormFloat64() * clusterSpread)
			if point.X > field.Min.X && point.X < field.Max.X && point.Y > field.Min.Y && point.Y < field.Max.Y {
				return point
			}
		}
	}
}
