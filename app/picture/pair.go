package picture

import (
	"cmp"
	"image"

	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// SideColors tells the first of two runs from the second, in every picture of both.
var SideColors = [2]render.Color{render.Cyan, render.Gold}

// captionShare is the height of the captions, as a share of that of the fields below them.
const captionShare = 1.0 / 14

// tallestCaption is in units of the layout.
const tallestCaption = 35

// Pair draws the scenes of two runs at one tick, with a ring round whatever the other run does not have in the same place.
// Keep one from frame to frame. It only adds to a draw list, so it serves a window as well as a file.
type Pair struct {
	// Drawings is the two runs. Draw sets their layouts. A Scene is nil if a script has failed.
	Drawings [2]render.Drawing
	// Labels names the runs.
	Labels [2]string
	Design render.Design
	// Ghost draws only the second run, with what differs in the first laid over it. Otherwise each has its own field.
	Ghost bool

	changes changes
	points  []render.Point
}

// Size is the size of a picture with no bars, for the second run's settings.
func (p *Pair) Size(settings *stage.Settings, scale float64) (image.Point, error) {
	size, err := p.Design.Size(settings, scale)
	if size.Y += 2 * int(float32(size.Y)*captionShare/2+0.5); !p.Ghost {
		size.X = 2*size.X + 2*int(p.gap(float32(size.Y))/2+0.5)
	}
	return size, err
}

// gap is the room between two sides. A panel brings its own margin.
func (p *Pair) gap(height float32) float32 {
	if p.Design.Panel {
		return 0
	}
	return height / 60
}

// Draw adds the pair to a list, as large as it can be in a box.
func (p *Pair) Draw(list *render.List, box render.Box) {
	p.changes.find([2]*stage.Scene{p.Drawings[0].Scene, p.Drawings[1].Scene})
	for side, cell := range p.cells(box) {
		if p.Ghost && side == 0 {
			continue
		}
		pane := paneOf(cell)
		field, strip := p.drawSide(list, pane, side), pane.Y-cell.Y
		// A narrow cell has a field that is smaller than its height allows.
		if d := &p.Drawings[side]; d.Scene != nil {
			strip = min(strip, tallestCaption*d.Layout.Unit)
		}
		field.X, field.W = max(field.X, pane.X+strip/4), min(field.W, pane.W-strip/2)
		middle, sides := (cell.Y+field.Y)/2, []int{side}
		if p.Ghost {
			sides = []int{0, 1}
		}
		p.caption(list, render.Box{X: field.X, Y: max(middle, field.Y-0.75*strip), W: field.W, H: strip}, sides)
	}
}

// cells puts the sides next to each other or one above the other, whichever gives the larger fields.
func (p *Pair) cells(box render.Box) [2]render.Box {
	if p.Ghost {
		return [2]render.Box{box, box}
	}
	left, top := box, box
	left.W, top.H = (box.W-p.gap(box.H))/2, box.H/2
	right, bottom := left, top
	right.X, bottom.Y = box.Right()-left.W, top.Bottom()
	s := cmp.Or(p.Drawings[1].Scene, p.Drawings[0].Scene)
	if s != nil && p.Design.Fit(&s.Settings, paneOf(top)).Unit > p.Design.Fit(&s.Settings, paneOf(left)).Unit {
		return [2]render.Box{top, bottom}
	}
	return [2]render.Box{left, right}
}

// paneOf is a cell without the room for its caption.
func paneOf(cell render.Box) render.Box {
	strip := cell.H * captionShare / (1 + captionShare)
	return render.Box{X: cell.X, Y: cell.Y + strip, W: cell.W, H: cell.H - strip}
}

// drawSide gives the box of the field.
func (p *Pair) drawSide(list *render.List, pane render.Box, side int) render.Box {
	d := &p.Drawings[side]
	if d.Scene == nil {
		list.Rect(pane, render.Surface)
		list.Text(pane.Center(), "a script has failed", render.Style{Size: pane.H / 28, Color: render.Red, Align: render.Center})
		return pane
	}
	d.Layout = p.Design.Fit(&d.Scene.Settings, pane)
	d.Steady = true
	list.Draw(d)
	list.Clip(d.Layout.Field)
	// The veil lets the rings stand out from bullets of their own color.
	list.Rect(d.Layout.Field, render.Night.Fade(0.42))
	if p.Ghost {
		p.highlight(list, d, 0, true)
	}
	p.highlight(list, d, side, false)
	list.Unclip()
	return d.Layout.Field
}

// caption is the key to the colors, centered on the top edge of a box, and at its right the tick.
func (p *Pair) caption(list *render.List, box render.Box, sides []int) {
	size := 0.44 * box.H
	at, room := render.Pt(box.X, box.Y+0.36*size), box.W
	if s := p.Drawings[sides[len(sides)-1]].Scene; s != nil && !p.Design.Panel {
		room -= size + list.Text(render.Pt(box.Right(), at.Y), diag.Moment(s.Tick), render.Style{Size: 0.85 * size, Color: render.Dim, Align: render.Right})
	}
	for _, side := range sides {
		center := render.Pt(at.X+0.45*size, box.Y)
		if list.Ring(center, 0.36*size, size/9, SideColors[side]); p.Ghost && side == 0 {
			list.Disc(center, 0.36*size, SideColors[side].Fade(ghostOpacity))
		}
		style := render.Style{Size: size, Font: render.Bold, Color: SideColors[side], Width: max(room/float32(len(sides))-2*size, size)}
		at.X += 2.2*size + list.Text(render.Pt(at.X+1.2*size, at.Y), p.Labels[side], style)
	}
}

const ghostOpacity = 0.3

// highlight marks the changed things of a side on a drawing. A ghost is not in that drawing, so it gets a body too.
func (p *Pair) highlight(list *render.List, d *render.Drawing, side int, ghost bool) {
	// The rings fade in a crowd, where they would hide the pattern, and stop where they would fill a window's memory.
	const few, faintest, most = 200, 0.55, 20_000
	view, unit, things := d.Layout.View(d.Camera), d.Layout.Unit, p.changes.things[side]
	things = things[max(len(things)-most, 0):]
	color := SideColors[side].Fade(max(few/float32(max(len(things), few)), faintest))
	for _, t := range things {
		at, radius := view.ToPixel(t.at), max(t.radius*view.Scale, 2*unit)
		switch {
		case t.kind == laserThing:
			p.points = p.points[:0]
			for _, point := range t.line {
				p.points = append(p.points, view.ToPixel(point))
			}
			if ghost {
				list.Polyline(p.points, 2*radius, color.Fade(ghostOpacity))
			}
			list.Polyline(p.points, 1.5*unit, color)
		case !d.Layout.Field.Inset(-2 * radius).Contains(at):
		case t.kind == playerThing:
			if ghost {
				list.Disc(at, radius, SideColors[side].Fade(ghostOpacity))
				list.Disc(at, radius/5, SideColors[side])
			}
			list.Ring(at, 1.4*radius, 1.8*unit, SideColors[side])
		case ghost:
			list.Disc(at, radius, SideColors[side].Fade(ghostOpacity))
			list.Ring(at, radius, unit, SideColors[side].Fade(0.9))
		default:
			list.Ring(at, radius+max(4.5*view.Scale, 3*unit), 1.2*unit, color)
		}
	}
}
