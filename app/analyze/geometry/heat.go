package geometry

import "stagerun/stage"

// HeatGrid is, for each point of a grid, the ticks in which a player there would have been hit.
type HeatGrid struct {
	Grid
	Ticks []float32
	// counted is the tick at which each point was last hit, so that a crowd counts once.
	counted []int
}

// NewHeatGrid has no point hit.
func NewHeatGrid(grid Grid) HeatGrid {
	return HeatGrid{grid, make([]float32, grid.Size()), make([]int, grid.Size())}
}

// Add lets the hazards of the step to a tick stand for some ticks. It says how many points it looked at.
func (g *HeatGrid) Add(hazards *stage.Hazards, now, ticks int) (tests int) {
	for i := range hazards.All {
		h, radius := &hazards.All[i], hazards.Settings.HitRadius
		s := g.cover(h.Box, radius)
		tests += 1 + (s.top-s.bottom)*(s.right-s.left)
		for row := s.bottom; row < s.top; row++ {
			for column := s.left; column < s.right; column++ {
				if at, j := g.Point(column, row), row*g.Columns+column; g.counted[j] < now && h.Gap(at, at, radius) <= 0 {
					g.Ticks[j], g.counted[j] = g.Ticks[j]+float32(ticks), now
				}
			}
		}
	}
	return tests
}

// At blends the ticks of the four points around a place.
func (g *HeatGrid) At(at Vec) float32 {
	x := Clamp((at.X-g.corner.X)/g.pitch.X, 0, float32(g.Columns)-1.001)
	y := Clamp((at.Y-g.corner.Y)/g.pitch.Y, 0, float32(g.Rows)-1.001)
	along := func(i int) float32 { return Mix(g.Ticks[i], g.Ticks[i+1], x-float32(int(x))) }
	i := int(y)*g.Columns + int(x)
	return Mix(along(i), along(i+g.Columns), y-float32(int(y)))
}
