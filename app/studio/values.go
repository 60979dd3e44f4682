package studio

import (
	"slices"
	"strings"

	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// previewPadding is the height of the preview less that of its rows, in units.
const previewPadding = 8

// values is what a run's scripts have shown and printed.
type values struct {
	shown   []stage.Shown
	printed []stage.Printed
}

func (v values) isEmpty() bool { return len(v.shown)+len(v.printed) == 0 }

// shown puts a string that is too long for its row below it.
func (p *page) shown(rows []stage.Shown) {
	if len(rows) == 0 {
		return
	}
	p.heading("SHOWN")
	style := p.plain(10, render.Bright)
	for _, row := range rows {
		if strings.HasPrefix(row.Value, `"`) && p.Measure(row.Name+row.Value, style)+float32(row.Depth+1)*sheetIndent*p.Unit > p.width {
			p.value(row.Depth, row.Name, "")
			p.code(row.Value, 6)
		} else {
			p.value(row.Depth, row.Name, row.Value)
		}
	}
}

// printed has the newest call first, so that it is in sight without scrolling.
func (p *page) printed(calls []stage.Printed) {
	const mostLines = 12
	if len(calls) == 0 {
		return
	}
	p.heading("PRINTED")
	tickStyle, style := p.printStyles()
	indent := p.Measure(render.Grouped(calls[len(calls)-1].Tick), tickStyle) + 7*p.Unit
	style.Width = p.width - indent
	for _, call := range slices.Backward(calls) {
		var lines []string
		for _, line := range strings.SplitN(spaced(call.Text), "\n", mostLines) {
			lines = append(lines, p.Wrap(line, style, mostLines)...)
		}
		if len(lines) > mostLines {
			lines = append(lines[:mostLines-1], "…")
		}
		for i, line := range lines {
			row, inSight := p.row(12)
			if at := p.baseline(row); inSight {
				if i == 0 {
					p.Text(at, render.Grouped(call.Tick), tickStyle)
				}
				p.Text(render.Pt(at.X+indent, at.Y), line, style)
			}
		}
	}
}

func (c canvas) printStyles() (tick, text render.Style) {
	return c.plain(8.5, render.Dim), render.Style{Size: 8.5 * c.Unit, Color: render.Bright, Font: render.Mono}
}

// spaced sets the arguments of print further apart than words.
func spaced(text string) string { return strings.ReplaceAll(text, "\t", "  ") }

// fewer is at most some of the shown rows. The fields of tables give way to the names that were shown.
func (v values) fewer(most int) (rows []stage.Shown) {
	forFields := most
	for _, row := range v.shown {
		if row.Depth == 0 {
			forFields--
		}
	}
	for _, row := range v.shown {
		if row.Depth > 0 {
			forFields--
		}
		if len(rows) < most && (row.Depth == 0 || forFields >= 0) {
			rows = append(rows, row)
		}
	}
	return rows
}

// preview is the number of sliders, the first values and the last printed line, on a card that has the key for the
// whole sheet. The card is at the bottom of some room, and is only as high as it needs to be.
func (c canvas) preview(v values, sliders int, room render.Box, key string) (card render.Box) {
	u, printedRows := c.Unit, min(len(v.printed), 1)
	valueRows := len(v.shown) + printedRows
	count := min(max(int((room.H/u-previewPadding)/sheetRowHeight), 1), valueRows+min(sliders, 1))
	height := (float32(count)*sheetRowHeight + previewPadding) * u
	card = box(room.X, room.Bottom()-height, room.W, height)
	c.Rect(room, render.Night)
	c.RoundRect(card, 4*u, render.Surface)
	row := box(card.X+4*u, card.Y+previewPadding/2*u, card.W-10*u, sheetRowHeight*u)
	indent := c.caps(render.Pt(row.X, row.Y+10.5*u), key, true) + 6*u
	row.X, row.W = row.X+indent, row.W-indent
	if sliders > 0 {
		width := c.Text(c.baseline(row), diag.Count(sliders, "slider"), c.plain(10, render.Cyan)) + 10*u
		if count == 1 && valueRows > 0 {
			// The only row is shared with a value.
			row.X, row.W = row.X+width, row.W-width
		} else {
			row.Y, count = row.Bottom(), count-1
		}
	}
	for _, shown := range v.fewer(max(count-printedRows, 1)) {
		c.namedValue(row, shown.Depth, shown.Name, shown.Value)
		row.Y, count = row.Bottom(), count-1
	}
	if count > 0 {
		tickStyle, style := c.printStyles()
		last, at := v.printed[len(v.printed)-1], c.baseline(row)
		at.X += c.Text(at, render.Grouped(last.Tick), tickStyle) + 7*u
		c.Text(at, spaced(last.Text), aligned(style, render.Left, row.Right()-at.X))
	}
	return card
}
