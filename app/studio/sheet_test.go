package studio

import (
	"image"
	"slices"
	"testing"

	"stagerun/app/render"
	"stagerun/app/window"
)

// drawSheet draws sections of ten rows each, and gives the box of each section's widget.
func drawSheet(s *sheet, b render.Box, sections int, handle func(window.Event, render.Box)) (widgets []render.Box) {
	list := &render.List{}
	list.Reset(image.Pt(800, 600))
	p := canvas{List: list, Layout: render.Layout{Unit: 1}}.openSheet(s, b)
	for range sections {
		p.heading("HEADING")
		row, _ := p.widget(20, handle)
		widgets = append(widgets, row)
		for range 8 {
			p.value(0, "name", "value")
		}
	}
	p.close()
	return widgets
}

func mouseAt(kind window.EventKind, x, y float32) window.Event {
	return window.Event{Kind: kind, Key: window.MouseLeft, Mouse: render.Pt(x, y)}
}

func TestTheSheetScrollsWithinItsRows(t *testing.T) {
	s, b := &sheet{}, box(0, 0, 168, 200)
	top := drawSheet(s, b, 4, nil)[0].Y
	for _, step := range []struct {
		what   string
		events []window.Event
		scroll float32
	}{
		{"the wheel at the top", []window.Event{{Kind: window.Scroll, Notches: 1}}, 0},
		{"the wheel", []window.Event{{Kind: window.Scroll, Notches: -2}}, 2 * wheelStep},
		{"the wheel elsewhere", []window.Event{{Kind: window.Scroll, Notches: -2, Mouse: render.Pt(300, 0)}}, 2 * wheelStep},
		{"dragging the rows", []window.Event{mouseAt(window.Press, 50, 30), mouseAt(window.Release, 400, 100), mouseAt(window.Move, 50, 0)}, 2*wheelStep - 70},
		{"dragging the mark", []window.Event{mouseAt(window.Press, 164, 20), mouseAt(window.Release, 164, 190)}, s.height - b.H},
	} {
		for _, e := range step.events {
			s.handleMouse(e)
		}
		if moved := top - drawSheet(s, b, 4, nil)[0].Y; moved != step.scroll {
			t.Errorf("after %s the rows are %g up, want %g", step.what, moved, step.scroll)
		}
	}
	drawSheet(s, b, 1, nil)
	if y := drawSheet(s, b, 1, nil)[0].Y; y != top {
		t.Errorf("a sheet that fits again has its first row at %g, want %g", y, top)
	}
}

func TestAWidgetKeepsTheMouseUntilItsRelease(t *testing.T) {
	var got []window.EventKind
	s := &sheet{}
	rows := drawSheet(s, box(0, 0, 400, 100), 3, func(e window.Event, _ render.Box) { got = append(got, e.Kind) })
	if rows[1].Y != rows[0].Y || rows[1].X < rows[0].Right() || rows[2].X != rows[0].X {
		t.Fatalf("the sections of a wide sheet are at %v", rows)
	}
	if hidden := rows[2].Center(); s.handleMouse(mouseAt(window.Press, hidden.X, hidden.Y)) {
		t.Error("a widget out of sight took a press")
	}
	at := rows[1].Center()
	s.handleMouse(mouseAt(window.Press, at.X, at.Y))
	s.forget()
	for _, kind := range []window.EventKind{window.Move, window.Release, window.Move} {
		s.handleMouse(mouseAt(kind, 700, 500))
	}
	if want := []window.EventKind{window.Press, window.Move, window.Release}; !slices.Equal(got, want) {
		t.Errorf("the widget got %v, want %v", got, want)
	}
}
