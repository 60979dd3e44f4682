package render

import "slices"

// overlayCard is a small table over the field. With no rows it is not shown.
type overlayCard struct {
	box  Box
	rows []cardRow
	// column is the width of each column of values.
	column float32
}

// cardRow is a name, and values that end at the right edge.
type cardRow struct {
	name   string
	color  Color
	values []string
}

const cardRowHeight = 12

func cardHeight(rows []cardRow) float32 { return cardRowHeight*float32(len(rows)) + 9 }

// card grows faint as the ship comes under it.
func (p *painter) card(c overlayCard) {
	away := minus(p.ToPixel(p.Scene.Player.Position), c.box.Center())
	outside := max(abs(away.X)-c.box.W/2, abs(away.Y)-c.box.H/2) / p.unit
	p.Faded(p.beforeCard()*lerp(0.55, 1, smooth(0, 24, outside)), func() { p.cardRows(c) })
}

func (p *painter) cardRows(c overlayCard) {
	u, style := p.unit, Style{Size: 9 * p.unit}
	p.RoundRect(c.box, 5*u, Night.Fade(0.86))
	for i, row := range c.rows {
		at := Pt(c.box.Right()-7*u, c.box.Y+(13.5+cardRowHeight*float32(i))*u)
		left := at.X
		for _, value := range slices.Backward(row.values) {
			left = at.X - p.number(at, value, Style{Size: style.Size, Color: Bright, Align: Right, Width: c.column - 4*u}) - 4*u
			at.X -= c.column
		}
		at.X = c.box.X + 7*u
		p.number(at, row.name, Style{Size: style.Size, Color: row.color, Width: left - at.X})
	}
}
