package render

import (
	"fmt"
	"image"

	"stagerun/sim/scene"
)

// MaxSide is the most pixels that a picture may have across or down.
const MaxSide = 8192

// The design, in units of Layout.Unit.
const (
	fieldHeight = 448
	panelWidth  = 168
	gutter      = 16
	// A field of a more extreme shape is shown with bars.
	narrowest, widest = 0.5, 2.4
	// The tools are a column beside the panel, which may be a little narrower than it asks.
	toolsWidth, leastToolsWidth = 220, 190
	// A panel below the field has two rows of figures, or one if it is wide enough. The tools need some height to go below it.
	stackMargin, leastStackWidth, oneRowWidth    = 8, 384, 760
	twoRowHeight, oneRowHeight, leastToolsHeight = 100, 68, 80
)

// Design is what a frame holds.
type Design struct {
	// Panel adds the panel, and a margin round the field.
	Panel bool
	// Tools asks for room for the tools. Size adds it, and Fit moves the field aside or up to make it, but never shrinks the field.
	Tools bool
	// Footer is the height to leave free under the field, in units.
	Footer float32
}

// Layout is where things go in a frame.
type Layout struct {
	// Field is where the field is shown. Panel is empty if there is none, and Footer is as wide as the two together.
	Field, Panel, Footer Box
	// Stacked is true if the footer, the panel and the tools follow each other below the field. They are then at least 384 units wide.
	Stacked bool
	// Tools is the room for an author's tools. Where the frame has none to spare, ToolsCover is true and it includes the panel.
	Tools      Box
	ToolsCover bool
	// Unit is the size in pixels of one unit of the design, in which the field is 448 high and text is 9 to 20.
	Unit float32

	// extent is the width and height of the field in its own units.
	extent Point
}

// measure is the width of the field, the margin and the whole size without the tools, in units.
func (d Design) measure(s *scene.Settings) (field, margin float32, whole Point) {
	field = fieldHeight * clamp(s.Width/s.Height, narrowest, widest)
	whole = Pt(field, fieldHeight+d.Footer)
	if d.Panel {
		margin = gutter
		whole = plus(whole, Pt(panelWidth+3*gutter, 2*gutter))
	}
	return field, margin, whole
}

// Size is the size of a picture with no bars, rounded to even numbers as video needs.
// At a scale of 1 a field from 448 to 896 high has a pixel for each of its units.
func (d Design) Size(s *scene.Settings, scale float64) (image.Point, error) {
	_, _, whole := d.measure(s)
	if d.Panel && d.Tools {
		whole.X += toolsWidth + gutter
	}
	half := times(whole, float32(scale)*clamp(s.Height/fieldHeight, 1, 2)/2)
	width, height := 2*round(half.X), 2*round(half.Y)
	if fits := min(width, height) >= 16 && max(width, height) <= MaxSide; !fits {
		return image.Point{}, fmt.Errorf("a scale of %g makes a picture of %.0f x %.0f pixels: each side must be from 16 to %d", scale, width, height, MaxSide)
	}
	return image.Pt(int(width), int(height)), nil
}

// Fit lays the design out in the middle of a box, with the panel beside the field or below it, whichever gives the larger field.
func (d Design) Fit(s *scene.Settings, box Box) Layout {
	beside := d.fitBeside(s, box)
	if below := d.fitBelow(s, box); d.Panel && below.Unit > beside.Unit {
		return below
	}
	return beside
}

func (d Design) fitBeside(s *scene.Settings, box Box) Layout {
	field, margin, whole := d.measure(s)
	unit := max(min(box.W/whole.X, box.H/whole.Y), 1e-3)
	// A size from Size is up to a pixel off the exact shape, which must not show as a bar.
	scale := Pt(unit, unit)
	if box.W-whole.X*unit < 4 && box.H-whole.Y*unit < 4 {
		scale = Pt(box.W/whole.X, box.H/whole.Y)
	}
	// spare is the room to the right of the panel's margin.
	spare, shift := (box.W/scale.X-whole.X)/2, float32(0)
	if d.Panel && d.Tools && 2*spare >= leastToolsWidth+gutter {
		shift = min(spare, (toolsWidth+gutter)/2)
	}
	place := func(x, y, w, h float32) Box {
		return Box{box.Center().X + (x-shift-whole.X/2)*scale.X, box.Center().Y + (y-whole.Y/2)*scale.Y, w * scale.X, h * scale.Y}.snapped()
	}
	layout := Layout{
		Field:  place(margin, margin, field, fieldHeight),
		Footer: place(margin, whole.Y-d.Footer, whole.X-2*margin, d.Footer),
		Unit:   unit, extent: Pt(s.Width, s.Height),
	}
	if d.Panel {
		layout.Panel = place(field+2*gutter, gutter, panelWidth, fieldHeight)
		layout.Tools, layout.ToolsCover = layout.Panel, true
		if width := spare + shift - gutter; width >= leastToolsWidth {
			layout.Tools, layout.ToolsCover = place(whole.X, gutter, min(width, toolsWidth), fieldHeight), false
		}
	}
	return layout
}

func (d Design) fitBelow(s *scene.Settings, box Box) Layout {
	field, _, _ := d.measure(s)
	width, panelHeight := max(field, leastStackWidth), float32(twoRowHeight)
	if width >= oneRowWidth {
		panelHeight = oneRowHeight
	}
	footerY := float32(stackMargin + fieldHeight + gutter)
	panelY := footerY + d.Footer
	if d.Footer == 0 {
		panelY -= gutter - stackMargin
	}
	whole := Pt(width+2*stackMargin, panelY+panelHeight+stackMargin)
	unit := max(min(box.W/whole.X, box.H/whole.Y), 1e-3)
	// spare is the room below the panel's margin.
	spare, top := box.H/unit-whole.Y, box.Y
	if !d.Tools {
		spare /= 2
		top += spare * unit
	}
	place := func(y, w, h float32) Box {
		return Box{box.Center().X - w*unit/2, top + y*unit, w * unit, h * unit}.snapped()
	}
	layout := Layout{
		Field: place(stackMargin, field, fieldHeight), Footer: place(footerY, width, d.Footer), Panel: place(panelY, width, panelHeight),
		Tools: place(panelY, width, panelHeight+max(spare, 0)), ToolsCover: true,
		Stacked: true, Unit: unit, extent: Pt(s.Width, s.Height),
	}
	if spare-stackMargin >= leastToolsHeight {
		layout.Tools, layout.ToolsCover = place(whole.Y, width, spare-stackMargin), false
	}
	return layout
}

// Whole is the box of a whole frame.
func Whole(size image.Point) Box { return Box{W: float32(size.X), H: float32(size.Y)} }
