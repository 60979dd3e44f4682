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
	if s.steer(e) || s.pointAtTools(e) {
		return
	}
	if s.showsPair() && !s.help && (e.Kind == window.Press || e.Kind == window.Scroll) {
		s.pointAtPair(e)
	}
	layout, p := s.drawing.Layout, &s.pointer
	switch moved := render.Pt(e.Mouse.X-p.last.X, e.Mouse.Y-p.last.Y); {
	case e.Kind == window.Scroll:
		s.zoom(e.Mouse, e.Notches)
	case e.Kind == window.Press && s.help:
		s.help = false
	case e.Kind == window.Press && e.Key == window.MouseLeft && newBar(layout, s.viewer).contains(e.Mouse),
		e.Kind == window.Move && s.viewer.scrubbing:
		s.viewer.scrubbing = true
		s.goTo(newBar(layout, s.viewer).aimedAt(e.Mouse))
	case e.Kind == window.Press:
		*p = pointer{down: layout.Field.Contains(e.Mouse), last: e.Mouse}
	case e.Kind == window.Move && p.down && (p.dragged || math.Hypot(float64(moved.X), float64(moved.Y)) > float64(3*layout.Unit)):
		s.drawing.Camera, p.dragged, p.last = s.drawing.Camera.Panned(layout, moved), true, e.Mouse
	case e.Kind == window.Release:
		if p.down && !p.dragged && e.Key == window.MouseLeft {
			view := layout.View(s.drawing.Camera)
			if s.viewer.selection = pick(s.drawing.Scene, view.ToField(e.Mouse), 8*layout.Unit/view.Scale); s.viewer.selection != nil {
				s.stepBy(0)
				s.viewer.goTo(s.shownTick())
			}
		}
		p.down, s.viewer.scrubbing = false, false
	}
}

func (s *Studio) zoom(about render.Point, notches float32) {
	s.drawing.Camera = s.drawing.Camera.Zoomed(s.drawing.Layout, about, float32(math.Pow(zoomStep, float64(notches))))
}
