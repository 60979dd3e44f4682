package film

import (
	"fmt"
	"image"
	"image/draw"
	"math"

	"stagerun/app/render"
	"stagerun/internal/diag"
)

// sheet is a grid of frames, each over its tick and time.
func sheet(clip Clip, source Source) (*image.RGBA, error) {
	if clip.Cells < 1 {
		return nil, fmt.Errorf("a contact sheet needs at least one picture, not %d", clip.Cells)
	}
	frame, err := source(clip.From)
	if err != nil {
		return nil, err
	}
	count, size := min(clip.Cells, clip.To-clip.From+1), frame.Rect.Size()
	text := max(min(size.X/28, size.Y/24), 11)
	pitch := size.Add(image.Pt(text, text*5/2))
	columns := columnsFor(count, pitch)
	whole := image.Pt(columns*pitch.X+text, (count+columns-1)/columns*pitch.Y+text)
	if max(whole.X, whole.Y) > render.MaxSide {
		return nil, fmt.Errorf("the contact sheet would be %d x %d pixels: the limit is %d on each side; ask for fewer pictures or a smaller scale", whole.X, whole.Y, render.MaxSide)
	}
	tickOf := func(cell int) int { return clip.From + (clip.To-clip.From)*cell/max(count-1, 1) }
	cornerOf := func(cell int) image.Point { return image.Pt(text+cell%columns*pitch.X, text+cell/columns*pitch.Y) }

	var labels render.List
	labels.Reset(whole)
	for cell := range count {
		box, corner := render.Whole(size), cornerOf(cell)
		box.X, box.Y = float32(corner.X), float32(corner.Y)
		labels.Frame(box.Inset(-1), 1, render.Rule)
		style, baseline := render.Style{Size: float32(text), Color: render.Bright, Width: box.W}, box.Bottom()+1.35*float32(text)
		used := labels.Text(render.Pt(box.X, baseline), fmt.Sprint("tick ", tickOf(cell)), style)
		style.Color, style.Align = render.Dim, render.Right
		if clock := diag.Clock(tickOf(cell)); used+style.Size+labels.Measure(clock, style) < box.W {
			labels.Text(render.Pt(box.Right(), baseline), clock, style)
		}
	}
	picture := labels.Rasterize(nil)
	for cell := range count {
		if cell > 0 {
			if frame, err = source(tickOf(cell)); err != nil {
				return nil, err
			}
		}
		draw.Draw(picture, frame.Rect.Add(cornerOf(cell)), frame, image.Point{}, draw.Src)
	}
	return picture, nil
}

// columnsFor makes the sheet about the shape of a screen, with few empty cells.
func columnsFor(count int, pitch image.Point) int {
	cost := func(columns int) float64 {
		rows := (count + columns - 1) / columns
		shape := float64(columns*pitch.X) / float64(rows*pitch.Y)
		return math.Abs(math.Log(shape/1.5)) + 4*float64(rows*columns-count)/float64(count)
	}
	best := 1
	for columns := 2; columns <= min(count, render.MaxSide); columns++ {
		if cost(columns) < cost(best) {
			best = columns
		}
	}
	return best
}
