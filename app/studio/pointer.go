package studio

import (
	"math"

	"stagerun/app/render"
	"stagerun/app/window"
)

// pointer is what the mouse is doing on the field.
type pointer struct {
	down bool
	// dragged is true once it has moved too far to be a click. Until then, last is where it went down.
	dragged bool
	last    render.Point
}

func (s *Studio) handleMouse(e window.Event) {
	if s.showsPair() && !s.help && (e.Kind == window.Press || e.Kind == window.Scroll) {
		s.pointAtPair(e)
	}
	layout, p, watching := s.drawing.Layout, &s.pointer, s.game == nil
	switch moved := render.Pt(e.Mouse.X-p.last.X, e.Mouse.Y-p.last.Y); {
	case e.Kind == window.Scroll:
		s.zoom(e.Mouse, e.Notches)
	case e.Kind == window.Press && s.help:
		s.help = false
	case watching && e.Kind == window.Press && e.Key == window.MouseLeft && newBar(layout, s.viewer).contains(e.Mouse),
		watching && e.Kind == window.Move && s.viewer.scrubbing:
		s.viewer.scrubbing = true
		s.viewer.seek(newBar(layout, s.viewer).aimedAt(e.Mouse))
	case e.Kind == window.Press:
		*p = pointer{down: layout.Field.Contains(e.Mouse), last: e.Mouse}
	case e.Kind == window.Move && p.down && (p.dragged || math.Hypot(float64(moved.X), float64(moved.Y)) > float64(3*layout.Unit)):
		s.drawing.Camera, p.dragged, p.last = s.drawing.Camera.Panned(layout, moved), true, e.Mouse
	case e.Kind == window.Release:
		if watching && p.down && !p.dragged && e.Key == window.MouseLeft {
			view := layout.View(s.drawing.Camera)
			if s.viewer.selection = pick(s.drawing.Scene, view.ToField(e.Mouse), 8*layout.Unit/view.Scale); s.viewer.selection != nil {
				s.viewer.stepBy(s.shownTick() - s.viewer.target)
			}
		}
		if p.down = false; watching {
			s.viewer.scrubbing = false
		}
	}
}

func (s *Studio) zoom(about render.Point, notches float32) {
	s.drawing.Camera = s.drawing.Camera.Zoomed(s.drawing.Layout, about, float32(math.Pow(zoomStep, float64(notches))))
}
