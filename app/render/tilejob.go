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
	// roughRadius is the detail of a substitute for a figure that has no tile yet.
	roughRadius = 8
)

// tileJob is a tile that is being painted in the background.
type tileJob struct {
	tile    *tile
	reach   Point
	picture *image.RGBA
	done    chan struct{}
}

// substitute is a tile to use in place of one that there is no time to paint, or nil if it is to be painted now.
func (a *atlas) substitute(f figure, level int, size image.Point) *tile {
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

// paintAsync starts painting a large tile, unless another is under way. A small one waits for a later frame.
func (a *atlas) paintAsync(t *tile, art art, size image.Point, radius float32, reach Point) {
	if a.job != nil || size.X*size.Y <= smallTile {
		return
	}
	job := &tileJob{t, reach, image.NewRGBA(image.Rectangle{Max: size}), make(chan struct{})}
	a.job = job
	go func() {
		defer close(job.done)
		art.render(job.picture, radius)
	}()
}

// beginFrame takes in the tile from the background, if that is finished.
func (a *atlas) beginFrame(hurried bool) {
	job := a.job
	a.hurried, a.began = hurried, time.Time{}
	if job == nil {
		return
	}
	select {
	case <-job.done:
		into, texels := a.place(job.picture.Rect.Dx(), job.picture.Rect.Dy())
		draw.Draw(into, into.Rect, job.picture, image.Point{}, draw.Src)
		*job.tile, a.job = tile{texels, job.reach}, nil
	default:
	}
}
