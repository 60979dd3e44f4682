package studio

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stagerun/app/render"
	"stagerun/app/window"
)

// The design of the help, in units of its own.
const (
	helpRow, helpHeading       = 18.5, 23
	helpMargin, helpGap        = 18, 16
	helpTop, helpBottom        = 40, 36
	helpWords, leastHelpKeys   = 140, 56
	unboundCap, mostKeysListed = "none", 4
)

// helpGroup is a heading and its rows.
type helpGroup struct {
	heading string
	rows    []hint
}

func (s *Studio) helpGroups() (groups []helpGroup) {
	for i, list := range [][]control{shipControls, timeControls, viewControls} {
		group := helpGroup{heading: [...]string{"SHIP", "TIME", "VIEW"}[i]}
		for _, c := range s.active(list) {
			group.rows = append(group.rows, hint{c.caps(s.keys()), c.help})
		}
		if len(group.rows) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

// caps has the first key of each action, with spaces between. Of a long row of actions it has only the ends.
func (c control) caps(k keyNames) string {
	var caps []string
	for _, a := range c.actions {
		caps = append(caps, cmp.Or(k.cap(a.name), unboundCap))
	}
	if len(caps) > mostKeysListed {
		caps = []string{caps[0] + "–" + strings.TrimPrefix(caps[len(caps)-1], padMark)}
	}
	return strings.TrimSpace(strings.Join(append(caps, c.mouse), " "))
}

// helpNote says how to change the keys, or names the button that was pressed as the settings file does.
func (s *Studio) helpNote() string {
	switch button := s.bindings.button; {
	case s.settingsPath == "":
		return ""
	case button != "":
		return fmt.Sprintf("In the settings file, that button is %q.", strings.TrimPrefix(string(button), window.PadPrefix))
	}
	return "Change the keys in " + s.settingsPath
}

// helpColumn is some groups, one below another. Its sizes are in units.
type helpColumn struct {
	groups       []helpGroup
	keys, height float32
}

func (c canvas) helpColumn(groups []helpGroup) helpColumn {
	column := helpColumn{groups: groups, keys: leastHelpKeys}
	for _, group := range groups {
		column.height += helpHeading + helpRow*float32(len(group.rows))
		for _, row := range group.rows {
			column.keys = max(column.keys, c.caps(render.Point{}, row.caps, false)/c.Unit+10)
		}
	}
	return column
}

func helpSize(columns []helpColumn) (width, height float32) {
	for _, column := range columns {
		width, height = width+column.keys+helpWords+helpGap, max(height, column.height)
	}
	return width - helpGap + 2*helpMargin, height + helpTop + helpBottom
}

// help has one column or two, whichever gives the larger text, and a scale of its own, so that it fits any frame.
func (c canvas) help(groups []helpGroup, closing []hint, note string) {
	frame, last := render.Whole(c.Size()), len(groups)-1
	unitOf := func(columns []helpColumn) float32 {
		width, height := helpSize(columns)
		return min(frame.W/(width+12), frame.H/(height+12), max(1.15*c.Unit, 1.1))
	}
	columns := []helpColumn{c.helpColumn(groups[:last]), c.helpColumn(groups[last:])}
	if single := []helpColumn{c.helpColumn(groups)}; unitOf(single) > unitOf(columns) {
		columns = single
	}
	c.Unit = unitOf(columns)
	width, height := helpSize(columns)
	u, card := c.Unit, c.centered(frame.Center(), width, height)
	inner := card.Inset(helpMargin * u)
	c.Rect(frame, render.Night.Fade(0.85))
	c.card(card, render.Rule)
	c.Text(render.Pt(inner.X, card.Y+28*u), "Controls", c.bold(16, render.Bright))
	c.hints(render.Pt(inner.Right(), card.Y+26*u), render.Right, closing...)
	c.Rect(box(inner.X, card.Y+(helpTop-2)*u, inner.W, c.hairline()), render.Rule)
	x := inner.X
	for _, column := range columns {
		y := card.Y + (helpTop-5)*u
		for _, group := range column.groups {
			y += helpHeading * u
			c.Text(render.Pt(x, y), group.heading, c.label(render.Violet))
			for _, row := range group.rows {
				y += helpRow * u
				c.caps(render.Pt(x, y), row.caps, true)
				c.Text(render.Pt(x+column.keys*u, y), row.word, aligned(c.plain(10.5, render.Bright), render.Left, helpWords*u))
			}
		}
		x += (column.keys + helpWords + helpGap) * u
	}
	style := aligned(c.plain(9, render.Dim), render.Left, inner.W)
	for i, line := range slices.Backward(c.Wrap(note, style, 2)) {
		c.Text(render.Pt(inner.X, card.Bottom()-(20-11*float32(i))*u), line, style)
	}
}
