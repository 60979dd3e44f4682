package geometry

import (
	"iter"
	"math"

	"stagerun/stage"
)

// Grid is rows of points over the field, its edges and corners included. On a large field they lie further apart.
type Grid struct {
	corner, pitch Vec
	Columns, Rows int
}

// NewGrid covers a field.
func NewGrid(settings *stage.Settings) Grid {
	const finest, mostSquares, longestSide = 2, 60_000, 1000
	pitch := max(finest, root(float32(settings.Width*settings.Height)/mostSquares))
	// An even number of squares puts points on the middle lines, where patterns often have their blind spots.
	squares := func(size float32) int { return 2 * min(int(math.Ceil(float64(size/pitch/2))), longestSide) }
	across, up := squares(settings.Width), squares(settings.Height)
	return Grid{
		corner: settings.Field().Min, Columns: across + 1, Rows: up + 1,
		pitch: Vec{X: settings.Width / float32(across), Y: settings.Height / float32(up)},
	}
}

// Size is the number of points. They are numbered row by row, from the bottom left.
func (g *Grid) Size() int { return g.Columns * g.Rows }

// Point is where a column and a row meet.
func (g *Grid) Point(column, row int) Vec {
	return Vec{X: g.corner.X + float32(float32(column)*g.pitch.X), Y: g.corner.Y + float32(float32(row)*g.pitch.Y)}
}

// span is the columns and rows from left and bottom up to, but not including, right and top.
type span struct{ left, right, bottom, top int }

// cover holds the points that a player of some radius could share with a box.
func (g *Grid) cover(box stage.Rect, radius float32) span {
	const rounding = 0.01
	box = box.Grown(radius + rounding)
	after := func(at, corner, pitch float32, count int) int {
		return int(Clamp((at-corner)/pitch+1, 0, float32(count)))
	}
	return span{
		left: after(box.Min.X, g.corner.X, g.pitch.X, g.Columns), right: after(box.Max.X, g.corner.X, g.pitch.X, g.Columns),
		bottom: after(box.Min.Y, g.corner.Y, g.pitch.Y, g.Rows), top: after(box.Max.Y, g.corner.Y, g.pitch.Y, g.Rows),
	}
}

func (g *Grid) isEdge(i int) bool {
	column, row := i%g.Columns, i/g.Columns
	return column == 0 || row == 0 || column == g.Columns-1 || row == g.Rows-1
}

// neighbors visits the points beside, above and below one.
func (g *Grid) neighbors(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		column := i % g.Columns
		_ = (column == 0 || yield(i-1)) && (column == g.Columns-1 || yield(i+1)) &&
			(i < g.Columns || yield(i-g.Columns)) && (i+g.Columns >= g.Size() || yield(i+g.Columns))
	}
}
