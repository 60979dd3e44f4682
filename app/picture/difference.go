package picture

import (
	"fmt"
	"image"

	"stagerun/app/film"
	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

const (
	paneWidth, paneHeight = 480, 560
	gutter, headerHeight  = 24, 108
	rowHeight, mostRows   = 26, 5
	// closestView is the least of the field that a pane shows across, in its units.
	closestView = 72
)

// SaveDifference draws a close view of the entity in each run of their first difference,
// and beside those both runs together, each once the difference has grown enough to be seen.
func (r *Runs) SaveDifference(path string, d *stage.Difference) error {
	p, err := r.start()
	if err != nil {
		return err
	}
	near, entity := p.clone().followEntity(d)
	p.seek(near)
	plain := p.clone().seekPlain(near)
	const textWidth = 3*paneWidth + 2*gutter
	list := render.List{Offscreen: true}
	values := d.Values[:min(len(d.Values), mostRows)]
	list.Reset(image.Pt(textWidth+2*gutter, headerHeight+paneHeight+gutter+rowHeight*max(len(values)+1, 2)))
	list.Text(render.Pt(gutter, 40), fmt.Sprintf("First difference at %s: %s", diag.Moment(d.Tick), d.Entity),
		render.Style{Size: 24, Font: render.Bold, Color: render.Bright, Width: textWidth})
	list.Text(render.Pt(gutter, 64), d.Source.Describe(), render.Style{Size: 16, Color: render.Dim, Width: textWidth})

	for side, color := range SideColors {
		pane := paneAt(side)
		heading(&list, pane, later(r.Labels[side], near-d.Tick), color)
		p.drawClose(&list, pane, entity, side)
		list.Text(rowAt(pane, 0), fmt.Sprint("at tick ", d.Tick), render.Style{Size: 16, Color: render.Bright})
		for row, value := range values {
			at := rowAt(pane, row+1)
			const nameWidth = 150
			list.Text(at, value.Name, render.Style{Size: 16, Color: render.Dim, Width: nameWidth - 6})
			list.Text(render.Pt(at.X+nameWidth, at.Y), [2]string{value.Before, value.After}[side],
				render.Style{Size: 16, Font: render.Mono, Color: color, Width: paneWidth - nameWidth})
		}
	}
	p.seek(plain)
	p.drawTogether(&list, paneAt(2), plain-d.Tick)
	return film.Save(path, film.Clip{}, func(int) (*image.RGBA, error) { return list.Rasterize(nil), nil })
}

func paneAt(column int) render.Box {
	return render.Box{X: float32(gutter + column*(paneWidth+gutter)), Y: headerHeight, W: paneWidth, H: paneHeight}
}

func rowAt(pane render.Box, row int) render.Point {
	return render.Pt(pane.X, pane.Bottom()+float32(rowHeight*(row+1)))
}

func heading(list *render.List, pane render.Box, text string, color render.Color) {
	list.Text(render.Pt(pane.X, pane.Y-10), text, render.Style{Size: 17, Font: render.Bold, Color: color, Width: paneWidth})
}

// drawClose gives both sides one camera, and marks in each where the other has the entity too.
func (p *playback) drawClose(list *render.List, pane render.Box, entity sighting, side int) {
	d := &p.Drawings[side]
	if d.Scene == nil {
		list.Rect(pane, render.Surface)
		list.Text(pane.Center(), "a script failed in this step", render.Style{Size: 18, Color: render.Red, Align: render.Center})
		return
	}
	var shown changes
	for i, t := range entity {
		if t != nil {
			shown.things[i] = []thing{{shape: shape{at: t.at.Clamp(d.Scene.Settings.Field().Max), radius: t.radius}}}
		}
	}
	d.Layout, d.Camera = render.Design{}.Fit(&d.Scene.Settings, pane), shown.camera(&d.Scene.Settings)
	d.Steady = true
	list.Draw(d)
	list.Clip(d.Layout.Field)
	view := d.Layout.View(d.Camera)
	for i, t := range entity {
		if t != nil && t.kind == laserThing {
			var line []render.Point
			for _, point := range t.line {
				line = append(line, view.ToPixel(point))
			}
			list.Polyline(line, 2, SideColors[i].Fade(0.8))
		} else if t != nil && i != side {
			list.Ring(view.ToPixel(t.at), sightRadius(t.radius, view), 2, SideColors[i].Fade(0.8))
		}
	}
	list.Unclip()
	if t := entity[side]; t != nil {
		mark(list, d, t.at, t.radius, SideColors[side])
	}
	locate(list, d)
}

// later words how long after the first difference a pane is.
func later(label string, ticks int) string {
	if ticks == 0 {
		return label
	}
	return label + ", " + diag.Count(ticks, "tick") + " later"
}

func (p *playback) drawTogether(list *render.List, pane render.Box, ticks int) {
	heading(list, pane, later("both", ticks), render.Bright)
	p.changes.find([2]*stage.Scene{p.Drawings[0].Scene, p.Drawings[1].Scene})
	if d := &p.Drawings[1]; d.Scene != nil {
		d.Camera = p.changes.camera(&d.Scene.Settings)
		defer locate(list, d)
	}
	p.Ghost = true
	p.drawSide(list, pane, 1)
	if len(p.changes.things[0])+len(p.changes.things[1]) == 0 {
		list.Text(rowAt(pane, 0), "nothing on the field differs yet", render.Style{Size: 16, Color: render.Dim})
		return
	}
	for side, meaning := range [2]string{"filled: ", "ringed: "} {
		list.Text(rowAt(pane, side), meaning+p.Runs.Labels[side], render.Style{Size: 16, Color: SideColors[side], Width: paneWidth})
	}
}

// camera shows all the things with some room round them, or the whole field if there are none.
func (c *changes) camera(settings *stage.Settings) render.Camera {
	const room = 1.5
	box, found := c.bounds(settings.Field())
	if !found {
		return render.Camera{}
	}
	size := box.Max.Sub(box.Min).Scale(room)
	return render.Camera{Center: box.Min.Add(box.Max).Scale(0.5), Zoom: min(settings.Width/max(size.X, closestView), settings.Height/max(size.Y, closestView))}
}

// locate frames a drawing, and if that is a close view, shows in its corner which part of the field it is.
func locate(list *render.List, d *render.Drawing) {
	const side, margin, worthTelling = 76, 10, 1.2
	field, view := d.Layout.Field, d.Layout.View(d.Camera)
	list.Frame(field, 1, render.Rule)
	if d.Camera.Zoom < worthTelling {
		return
	}
	corner := render.Design{}.Fit(&d.Scene.Settings, render.Box{X: field.Right() - side - margin, Y: field.Bottom() - side - margin, W: side, H: side})
	list.Rect(corner.Field, render.Night.Fade(0.9))
	list.Frame(corner.Field, 1, render.Dim)
	seen := stage.Rect{Min: view.ToField(render.Pt(field.X, field.Bottom())), Max: view.ToField(render.Pt(field.Right(), field.Y))}
	list.Frame(corner.View(render.Camera{}).ToBox(seen), 1.5, render.Bright)
}

func sightRadius(size float32, view render.View) float32 { return max(size*view.Scale+8, 22) }

// mark draws a sight on a place, or at the nearest edge if the place is out of view.
func mark(list *render.List, d *render.Drawing, place stage.Vec, size float32, color render.Color) {
	radius := sightRadius(size, d.Layout.View(d.Camera))
	reach := radius + 20
	at, field := d.Layout.View(d.Camera).ToPixel(place), d.Layout.Field
	at = render.Pt(max(field.X, min(field.Right(), at.X)), max(field.Y, min(field.Bottom(), at.Y)))
	list.Clip(field)
	defer list.Unclip()
	for _, stroke := range []struct {
		width float32
		color render.Color
	}{{6, render.Night}, {2.5, color}} {
		list.Ring(at, radius, stroke.width, stroke.color)
		for _, way := range []render.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			list.Line(render.Pt(at.X+way.X*radius, at.Y+way.Y*radius), render.Pt(at.X+way.X*reach, at.Y+way.Y*reach), stroke.width, stroke.color)
		}
	}
}
