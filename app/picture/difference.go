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
	paneWidth, paneHeight = 576, 672
	gutter, headerHeight  = 24, 104
	rowHeight, mostRows   = 26, 5
)

// SaveDifference draws two runs side by side at their first difference, with the entity marked in each.
func SaveDifference(path string, d *stage.Difference, labels [2]string) error {
	values := d.Values[:min(len(d.Values), mostRows)]
	list := render.List{Offscreen: true}
	list.Reset(image.Pt(2*paneWidth+3*gutter, headerHeight+paneHeight+gutter+rowHeight*len(values)+gutter/2))

	const textWidth = 2*paneWidth + gutter
	list.Text(render.Pt(gutter, 40), fmt.Sprintf("First difference at %s: %s", diag.Moment(d.Tick), d.Entity),
		render.Style{Size: 24, Font: render.Bold, Color: render.Bright, Width: textWidth})
	list.Text(render.Pt(gutter, 64), d.Source.Describe(), render.Style{Size: 16, Color: render.Dim, Width: textWidth})

	states, colors := d.States(), [2]render.Color{render.Cyan, render.Gold}
	for side, state := range states {
		pane := render.Box{X: float32(gutter + side*(paneWidth+gutter)), Y: headerHeight, W: paneWidth, H: paneHeight}
		list.Text(render.Pt(pane.X, pane.Y-10), labels[side], render.Style{Size: 17, Font: render.Bold, Color: colors[side]})
		if err := drawState(&list, pane, state, states[1-side], colors[side]); err != nil {
			return err
		}
		for row, value := range values {
			at := render.Pt(pane.X, pane.Bottom()+float32(rowHeight*(row+1)))
			const nameWidth = 150
			list.Text(at, value.Name, render.Style{Size: 16, Color: render.Dim, Width: nameWidth - 6})
			list.Text(render.Pt(at.X+nameWidth, at.Y), [2]string{value.Before, value.After}[side],
				render.Style{Size: 16, Font: render.Mono, Color: colors[side], Width: paneWidth - nameWidth})
		}
	}
	return film.Save(path, film.Clip{}, func(int) (*image.RGBA, error) { return list.Rasterize(nil), nil })
}

func drawState(list *render.List, pane render.Box, state, other stage.State, color render.Color) error {
	if state.Scene == nil {
		list.Rect(pane, render.Surface)
		list.Text(pane.Center(), "a script failed in this step", render.Style{Size: 18, Color: render.Red, Align: render.Center})
		return nil
	}
	sprites, err := Sprites(state.Stage)
	if err != nil {
		return err
	}
	layout := render.Design{}.Fit(&state.Scene.Settings, pane)
	list.Draw(&render.Drawing{Scene: state.Scene, Layout: layout, Sprites: sprites})
	list.Frame(layout.Field, 1, render.Rule)
	switch {
	case state.Exists:
		mark(list, layout, state.At, color)
	case other.Exists:
		mark(list, layout, other.At, render.Dim)
	}
	return nil
}

// mark draws a sight on a place, or at the nearest edge if the place is out of view.
func mark(list *render.List, layout render.Layout, place stage.Vec, color render.Color) {
	const radius, reach = 22, 42
	at, field := layout.View(render.Camera{}).ToPixel(place), layout.Field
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
