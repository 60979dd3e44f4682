package rendertest

import (
	"fmt"
	"image"
	"math"

	"stagerun/app/render"
)

// faintest is the least opacity at which text disturbs the reading of other text.
const faintest = 0.1

// placed is a quad, and the rectangle that it is cut to.
type placed struct {
	*render.Quad
	clip image.Rectangle
}

// shownLabel is a line of text, the pixels that it spans, and the number of the first quad after it.
type shownLabel struct {
	text    string
	ink     image.Rectangle
	opacity float64
	end     int
}

// Overprints describes each place in a list where two lines of text can be seen on top of each other.
// Text that has faded, is clipped away or lies under an opaque card does not count.
func Overprints(list *render.List) (found []string) {
	var quads []placed
	numbers := map[*render.Quad]int{}
	for _, run := range list.Runs() {
		for i := range run.Quads {
			numbers[&run.Quads[i]] = len(quads)
			quads = append(quads, placed{&run.Quads[i], run.Clip})
		}
	}
	var labels []shownLabel
	for _, label := range list.Labels() {
		if first, ok := numbers[&label.Glyphs[0]]; ok {
			labels = append(labels, shownLabel{label.Text, Ink(label).Intersect(quads[first].clip), float64(quads[first].Paint.Opacity) / 255, first + len(label.Glyphs)})
		}
	}
	atlas, _ := list.Atlas()
	for i, under := range labels {
		for _, over := range labels[i+1:] {
			// The outermost pixels of a line hold only the soft edges of its letters.
			shared := under.ink.Intersect(over.ink)
			if shared.Dx() <= 1 || shared.Dy() <= 1 {
				continue
			}
			at := shared.Min.Add(shared.Max).Div(2)
			above := showsThrough(quads[over.end:], atlas, at)
			if min(over.opacity*above, under.opacity*showsThrough(quads[under.end:], atlas, at)) >= faintest {
				found = append(found, fmt.Sprintf("%.40q is drawn over %.40q at %v", over.text, under.text, at))
			}
		}
	}
	return found
}

// Ink is the pixels that a line of text spans, before it is clipped.
func Ink(label render.Label) (ink image.Rectangle) {
	// A glyph's quad reaches half a pixel into an empty border.
	for _, q := range label.Glyphs {
		ink = ink.Union(image.Rect(int(math.Ceil(float64(q.A.X))), int(math.Ceil(float64(q.A.Y))), int(math.Floor(float64(q.B.X))), int(math.Floor(float64(q.C.Y)))))
	}
	return ink
}

// showsThrough is the share of a pixel that some quads leave in sight. Only flat ones, such as those of cards, count as cover.
func showsThrough(quads []placed, atlas *image.RGBA, pixel image.Point) float64 {
	share, x, y := 1.0, float32(pixel.X)+0.5, float32(pixel.Y)+0.5
	for _, q := range quads {
		t := q.Texels
		if isFlat := t.Left == t.Right || t.Top == t.Bottom; isFlat && !q.Half && pixel.In(q.clip) && q.A.X <= x && x < q.B.X && q.A.Y <= y && y < q.C.Y {
			column := float32(t.Left) + (float32(t.Right)-float32(t.Left))*(x-q.A.X)/(q.B.X-q.A.X)
			row := float32(t.Top) + (float32(t.Bottom)-float32(t.Top))*(y-q.A.Y)/(q.C.Y-q.A.Y)
			share *= 1 - float64(atlas.RGBAAt(int(column+0.5), int(row+0.5)).A)*float64(q.Paint.Opacity)/(255*255)
		}
	}
	return share
}
