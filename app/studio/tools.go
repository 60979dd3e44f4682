package studio

import (
	"stagerun/app/render"
	"stagerun/app/tuning"
	"stagerun/app/window"
)

// wish is what the user has said about the sheet.
type wish uint8

const (
	noWish wish = iota
	wantsSheet
	wantsNoSheet
)

// tools is the sheet, and whether it is shown.
type tools struct {
	sheet
	wish   wish
	values values
	// inspected is the selection as of the last frame. It opens the sheet, unless that has been dismissed since.
	inspected *selection
	dismissed bool
	// preview is where the card that stands in for the sheet was last drawn.
	preview render.Box
}

// wantsToolsRoom never follows the run or the selection, so that the field does not move under the player or the mouse.
func (s *Studio) wantsToolsRoom() bool {
	return s.tools.wish == wantsSheet || s.tools.wish == noWish && s.game != nil && s.game.onDisk && !s.game.mortal
}

func (s *Studio) toggleTools() {
	t := &s.tools
	if t.wish, t.dismissed = wantsSheet, t.box != (render.Box{}); t.dismissed {
		t.wish = wantsNoSheet
	}
	t.forget()
}

// pointAtTools reports whether an event of the mouse was for the sheet or its preview.
func (s *Studio) pointAtTools(e window.Event) bool {
	switch t := &s.tools; {
	case s.help && t.held == nil:
		return false
	case e.Kind == window.Press && t.preview.Contains(e.Mouse):
		t.wish = wantsSheet
		return true
	}
	return s.tools.handleMouse(e)
}

func (s *Studio) drawTools(c canvas, mouse render.Point) {
	t, selected, run := &s.tools, s.viewer.selection, s.viewer.cursor.Run()
	if selected != t.inspected {
		t.inspected, t.dismissed, t.scroll = selected, false, 0
	}
	// Like the scene, the values stay while a seek is under way.
	if s.viewer.arrived() {
		t.values = values{run.Shown(), run.Printed()}
	}
	t.forget()
	t.preview = render.Box{}
	sliders := 0
	if s.game != nil && s.design.Tools {
		sliders = s.game.sliders.count()
	}
	switch hasColumn := !c.ToolsCover; {
	case t.wish == wantsSheet, selected != nil && !t.dismissed, t.wish == noWish && hasColumn && (s.design.Tools || !t.values.isEmpty()):
		s.drawSheet(c, mouse)
	case t.wish == noWish && (sliders > 0 || !t.values.isEmpty()) && !s.showsPair():
		t.preview = c.preview(t.values, sliders, c.previewRoom(), s.keys().cap("tools"))
	}
}

func (s *Studio) drawSheet(c canvas, mouse render.Point) {
	t := &s.tools
	if c.ToolsCover {
		// The panel's text reaches into the card's round corners.
		c.Rect(c.Tools.Inset(-2*c.Unit), render.Night)
	}
	p := c.openSheet(&t.sheet, c.Tools)
	if t.inspected != nil {
		p.inspector(t.inspected, s.shownTick())
	}
	var on, others [][]tuning.Value
	if s.game != nil {
		on, others = s.game.sliderParts(t.box.Contains(mouse))
	}
	// These sliders come before the values, whose rows come and go as a slider is moved.
	p.sliders(s.game, on, true)
	p.shown(t.values.shown)
	p.printed(t.values.printed)
	p.sliders(s.game, others, len(on) == 0 || !t.values.isEmpty())
	if p.sections == 0 {
		p.heading("TOOLS")
		p.paragraph("Click a bullet to inspect it. Scripts write here with show(name, value) and print. In play, each number in the stage file's args gets a slider.", p.plain(9.5, render.Dim), 6)
	}
	p.close()
}

// previewRoom is what the panel has to spare. One below the field with less than a row under it gives up the place of its keys.
func (c canvas) previewRoom() render.Box {
	if below := c.Tools.Bottom() - c.Panel.Bottom(); c.Stacked && below >= (sheetRowHeight+previewPadding)*c.Unit {
		return box(c.Panel.X, c.Panel.Bottom(), c.Panel.W, below)
	}
	return c.PanelRoom
}
