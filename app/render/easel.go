package render

import (
	"image"
	"image/draw"
	"time"
)

const (
	// paintingTime is how long a hurried frame goes on painting small tiles itself.
	paintingTime = 3 * time.Millisecond
	// smallTile is the most texels of a tile that takes about a millisecond to paint.
	smallTile = 64 * 64
	// roughRadius is the detail of a stand-in for a figure that has no tile yet.
	roughRadius = 8
)

// easel is a tile that is being painted in the background.
type easel struct {
	tile    *tile
	reach   Point
	picture *image.RGBA
	done    chan struct{}
}

// standIn is a tile to use in place of one that there is no time to paint, or nil if it is to be painted now.
func (a *atlas) standIn(f figure, level int, size image.Point) *tile {
	if !a.hurried {
		return nil
	}
	if a.began.IsZero() {
		a.began = time.Now()
	}
	if size.X*size.Y <= smallTile && time.Since(a.began) < paintingTime {
		return nil
	}
	for gap := 1; gap < levels; gap++ {
		for _, near := range [...]int{level + gap, level - gap} {
			if near >= 0 && near < levels && a.figures[f][near].reach.X != 0 {
				return &a.figures[f][near]
			}
		}
	}
	if level <= levelOf(roughRadius) {
		return nil
	}
	return a.tile(f, roughRadius)
}

// commission starts painting a large tile, if the easel is free. A small one waits for a later frame.
func (a *atlas) commission(t *tile, art art, size image.Point, radius float32, reach Point) {
	if a.easel != nil || size.X*size.Y <= smallTile {
		return
	}
	e := &easel{t, reach, image.NewRGBA(image.Rectangle{Max: size}), make(chan struct{})}
	a.easel = e
	go func() {
		defer close(e.done)
		art.render(e.picture, radius)
	}()
}

// collect begins a frame, and takes in the easel's tile if that is finished.
func (a *atlas) collect(hurried bool) {
	e := a.easel
	if a.hurried, a.began = hurried, (time.Time{}); e == nil {
		return
	}
	select {
	case <-e.done:
		into, texels := a.place(e.picture.Rect.Dx(), e.picture.Rect.Dy())
		draw.Draw(into, into.Rect, e.picture, image.Point{}, draw.Src)
		*e.tile, a.easel = tile{texels, e.reach}, nil
	default:
	}
}
