package analyze

import (
	"iter"
	"math"

	"stagerun/collision"
	"stagerun/sim"
)

// chart is a grid of points over the field, its edges and corners included. On a large field they lie further apart.
type chart struct {
	corner, pitch sim.Vec
	columns, rows int
}

func newChart(settings *sim.Settings) chart {
	const finest, mostSquares, longestSide = 2, 60_000, 1000
	pitch := max(finest, root(float32(settings.Width*settings.Height)/mostSquares))
	// An even number of squares puts points on the middle lines, where patterns often have their blind spots.
	squares := func(size float32) int { return 2 * min(int(math.Ceil(float64(size/pitch/2))), longestSide) }
	across, up := squares(settings.Width), squares(settings.Height)
	return chart{
		corner: settings.Field().Min, columns: across + 1, rows: up + 1,
		pitch: sim.Vec{X: settings.Width / float32(across), Y: settings.Height / float32(up)},
	}
}

func (c *chart) size() int { return c.columns * c.rows }

func (c *chart) point(column, row int) sim.Vec {
	return sim.Vec{X: c.corner.X + float32(float32(column)*c.pitch.X), Y: c.corner.Y + float32(float32(row)*c.pitch.Y)}
}

// span is the columns and rows from left and bottom up to, but not including, right and top.
type span struct{ left, right, bottom, top int }

// cover holds the points that a player of some radius could share with a box.
func (c *chart) cover(box collision.Rect, radius float32) span {
	const rounding = 0.01
	box = grown(box, radius+rounding)
	after := func(at, corner, pitch float32, count int) int {
		return int(clamp((at-corner)/pitch+1, 0, float32(count)))
	}
	return span{
		left: after(box.Min.X, c.corner.X, c.pitch.X, c.columns), right: after(box.Max.X, c.corner.X, c.pitch.X, c.columns),
		bottom: after(box.Min.Y, c.corner.Y, c.pitch.Y, c.rows), top: after(box.Max.Y, c.corner.Y, c.pitch.Y, c.rows),
	}
}

func (c *chart) isEdge(i int) bool {
	column, row := i%c.columns, i/c.columns
	return column == 0 || row == 0 || column == c.columns-1 || row == c.rows-1
}

// neighbors visits the points beside, above and below one.
func (c *chart) neighbors(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		column := i % c.columns
		_ = (column == 0 || yield(i-1)) && (column == c.columns-1 || yield(i+1)) &&
			(i < c.columns || yield(i-c.columns)) && (i+c.columns >= c.size() || yield(i+c.columns))
	}
}
