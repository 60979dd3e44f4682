// Package picture draws an analysis.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"

	"stagerun/app/analyze"
	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/stage"
)

// The layout, in pixels.
const (
	margin, gutter        = 32, 32
	mapWidest, mapTallest = 1000, 672
	mapNarrowest          = 400
	panelWidth            = 312
	graphHeight           = 214
)

// picture draws the first seed of a report.
type picture struct {
	render.List
	report *analyze.Report
	way    *analyze.Way
	danger *analyze.Danger
}

// Save writes a PNG of the first seed's danger, path and safe spots, over a graph of pressure against time.
func Save(r *analyze.Report, s *stage.Stage, path string) error {
	d, err := analyze.MapDanger(s, r.Way)
	if err != nil {
		return err
	}
	p := &picture{report: r, way: r.Way, danger: d}
	width := int(max(mapNarrowest, min(mapWidest, mapTallest*d.Settings.Width/d.Settings.Height)))
	size := image.Pt(2*margin+width+gutter+panelWidth, 2*margin+mapTallest+gutter+graphHeight)
	p.Reset(size)
	field := render.Box{X: margin, Y: margin, W: float32(width), H: mapTallest}
	p.drawMap(render.Design{}.Fit(&d.Settings, field))
	p.drawPanel(render.Box{X: field.Right() + gutter, Y: margin, W: panelWidth, H: mapTallest})
	p.drawGraph(render.Box{X: margin, Y: field.Bottom() + gutter, W: float32(size.X - 2*margin), H: graphHeight})
	var file bytes.Buffer
	if err := png.Encode(&file, p.Rasterize(nil)); err != nil {
		return err
	}
	return diag.CannotWrite(path, safefile.WriteFile(path, file.Bytes()))
}

// heat fades into the background at the low end, so that what was never touched is black.
func heat(level float32) render.Color {
	const dark = 0.16
	return render.Heat((level - dark) / (1 - dark)).Fade(level / dark)
}

func (p *picture) drawMap(layout render.Layout) {
	view, box := layout.View(render.Camera{}), layout.Field
	for y := box.Y; y < box.Bottom(); y++ {
		for x := box.X; x < box.Right(); x++ {
			p.Rect(render.Box{X: x, Y: y, W: 1, H: 1}, heat(p.danger.Level(view.ToField(render.Pt(x+0.5, y+0.5)))))
		}
	}
	p.Frame(box.Inset(-1), 1, render.Rule)

	path := corners(p.danger.Path, view)
	// A long path is drawn finer, or it would be a blot.
	weight := max(0.45, min(1, 60/float32(len(path))))
	p.Polyline(path, 4*weight, render.Night.Fade(0.55))
	p.Polyline(path, 1.7*weight, render.Bright.Fade(0.4+weight))
	p.startMark(path[0])
	for i := range p.way.Sections {
		for _, spot := range p.way.Sections[i].SafeSpots {
			p.ringMark(view.ToPixel(stage.Vec{X: spot.X, Y: spot.Y}), render.Green)
		}
	}
	if closest := view.ToPixel(p.danger.Path[p.way.ClosestTick]); p.way.HitBy != nil {
		p.hitMark(closest)
	} else if p.way.Clearance < analyze.FarClearance {
		p.ringMark(closest, render.Cyan)
	}
}

// corners leaves out the points of a path at which it stands still or goes straight on.
func corners(path []stage.Vec, view render.View) []render.Point {
	points := []render.Point{view.ToPixel(path[0])}
	for i := 1; i < len(path); i++ {
		before, at, next := path[i-1], path[i], path[min(i+1, len(path)-1)]
		if at != before && math.Hypot(float64(2*at.X-before.X-next.X), float64(2*at.Y-before.Y-next.Y)) > 0.01 {
			points = append(points, view.ToPixel(at))
		}
	}
	return points
}

func (p *picture) startMark(at render.Point) {
	p.Disc(at, 6.5, render.Night)
	p.Disc(at, 4.5, render.Bright)
}

func (p *picture) ringMark(at render.Point, c render.Color) {
	p.Ring(at, 8, 5.5, render.Night.Fade(0.8))
	p.Ring(at, 8, 2.4, c)
	p.Disc(at, 2, c)
}

func (p *picture) hitMark(at render.Point) {
	p.Disc(at, 11, render.Night.Fade(0.85))
	for _, slant := range []float32{-5, 5} {
		p.Line(render.Pt(at.X-5, at.Y-slant), render.Pt(at.X+5, at.Y+slant), 2.8, render.Red)
	}
}

var (
	captionStyle = render.Style{Size: 12, Color: render.Dim, Font: render.Bold, Spacing: 1.2}
	noteStyle    = render.Style{Size: 15, Color: render.Dim}
)

func (p *picture) drawPanel(box render.Box) {
	way, note := p.way, noteStyle
	note.Width = box.W
	title, style := diag.Plain(p.report.Title), render.Style{Size: 28, Color: render.Bright, Font: render.Bold}
	if p.Measure(title, style) > box.W {
		style.Size, style.Width = 20, box.W
	}
	p.Text(render.Pt(box.X, box.Y+22), title, style)
	p.Text(render.Pt(box.X, box.Y+48), fmt.Sprintf("%s, seed %d", p.report.Difficulty, way.Seed), note)

	verdict, detail, color := "A way through", "no hit and no bomb for "+diag.Clock(way.Ticks), render.Green
	if !way.Cleared {
		verdict, detail, color = "No way found", "not ended by "+diag.Clock(way.Ticks), render.Red
	}
	if way.HitBy != nil {
		detail = fmt.Sprintf("hit at %s from %s", diag.Clock(way.Ticks), way.HitBy)
	}
	card := render.Box{X: box.X, Y: box.Y + 72, W: box.W, H: 76}
	p.RoundRect(card, 8, color.Fade(0.11))
	p.Text(render.Pt(card.X+16, card.Y+33), verdict, render.Style{Size: 20, Color: color, Font: render.Bold})
	note.Width -= 32
	p.Text(render.Pt(card.X+16, card.Y+57), detail, note)

	spots, y := "none found", card.Bottom()+14
	if way.SafeSections > 0 {
		spots = "in " + diag.Count(way.SafeSections, "section")
	} else if !way.Sections[0].Searched {
		spots = "nothing is fired"
	}
	rows := [][2]string{
		{"Safe spots", spots},
		{"Narrowest clearance", way.Clearance.String()},
		{"Key changes a second", fmt.Sprintf("%.1f", way.KeyChanges)},
		{"Least room", way.LeastRoom.String()},
		{"Mean room", way.MeanRoom.String()},
		{"Most bullets at once", fmt.Sprint(way.PeakBullets)},
	}
	if seeds := len(p.report.Seeds); seeds > 1 {
		rows = append(rows, [2]string{"Seeds cleared", fmt.Sprintf("%d of %d", p.report.SeedsCleared, seeds)})
	}
	for _, row := range rows {
		y += 40
		p.Text(render.Pt(box.X, y-14), row[0], noteStyle)
		p.Text(render.Pt(box.Right(), y-14), row[1], render.Style{Size: 17, Color: render.Bright, Font: render.Bold, Align: render.Right})
		p.Rect(render.Box{X: box.X, Y: y, W: box.W, H: 1}, render.Rule.Fade(0.6))
	}
	p.drawLegend(box)
}

// drawLegend fills the bottom of the panel.
func (p *picture) drawLegend(box render.Box) {
	entry := func(row float32, text string) render.Point {
		y := box.Bottom() - 170 + 30*row
		p.Text(render.Pt(box.X+36, y+5), text, noteStyle)
		return render.Pt(box.X+11, y)
	}
	start := entry(0, "The path, from its start")
	p.Line(start, render.Pt(start.X+15, start.Y), 1.6, render.Bright)
	p.startMark(render.Pt(start.X-5, start.Y))
	if p.way.HitBy != nil {
		p.hitMark(entry(1, "The hit"))
	} else {
		p.ringMark(entry(1, "The closest call"), render.Cyan)
	}
	p.ringMark(entry(2, "A safe spot"), render.Green)

	bar := render.Box{X: box.X, Y: box.Bottom() - 36, W: box.W, H: 14}
	p.Text(render.Pt(bar.X, bar.Y-12), "TIME IN DANGER", captionStyle)
	for x := range int(bar.W) {
		p.Rect(render.Box{X: bar.X + float32(x), Y: bar.Y, W: 1, H: bar.H}, heat(float32(x)/bar.W))
	}
	p.Frame(bar, 1, render.Rule.Fade(0.6))
	label, seconds := render.Style{Size: 13, Color: render.Dim}, p.danger.Peak/stage.TicksPerSecond
	p.Text(render.Pt(bar.X, box.Bottom()-3), "never", label)
	label.Align = render.Center
	p.Text(render.Pt(bar.Center().X, box.Bottom()-3), fmt.Sprintf("%.2f s", seconds/2), label)
	label.Align = render.Right
	p.Text(render.Pt(bar.Right(), box.Bottom()-3), fmt.Sprintf("%.2f s or more", seconds), label)
}
