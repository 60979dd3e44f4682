package render

import (
	"strconv"
	"strings"

	"stagerun/internal/diag"
	"stagerun/replay/input"
	"stagerun/sim/scene"
)

// Grouped is a number with commas between its thousands.
func Grouped[N int | int64](n N) string {
	text := strconv.FormatInt(int64(n), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

func (p *painter) panel() {
	box, u, player := p.Layout.Panel, p.unit, &p.Scene.Player
	label := Style{Size: 9 * u, Color: Dim, Spacing: 1.1 * u, Width: box.W}
	value := Style{Size: 13 * u, Color: Bright, Align: Right, Width: box.W - 56*u}
	y := box.Y - 4*u
	advance := func(by float32) Point {
		y += by * u
		return Pt(box.X, y)
	}
	rule := func() { p.Rect(Box{box.X, advance(16).Y, box.W, p.hairline}, Rule) }
	row := func(name string) Point {
		p.Text(advance(24), name, label)
		return Pt(box.Right(), y)
	}

	title := Style{Size: 19 * u, Color: Bright, Font: Bold, Width: box.W}
	for _, line := range p.Wrap(p.Title, title, 2) {
		p.Text(advance(22), line, title)
	}
	if p.Difficulty != "" {
		accent := label
		accent.Color, accent.Font = Violet, Bold
		p.Text(advance(18), strings.ToUpper(p.Difficulty), accent)
	}
	rule()
	row("SCORE")
	p.Text(advance(25), Grouped(player.Score), Style{Size: 22 * u, Color: Gold, Font: Bold, Width: box.W})
	advance(6)
	indent := box.X + 58*u
	p.pips(Pt(indent, row("LIVES").Y+2*u), player.Lives, scene.Heart, 4.8*u, Red)
	p.pips(Pt(indent, row("BOMBS").Y+2*u), player.Bombs, scene.Star, 4.8*u, Green)
	end := row("POWER")
	p.meter(Box{indent, y - 6*u, box.Right() - indent - 30*u, max(round(5*u), 2)}, float32(player.Power)/scene.MaxPower, Cyan)
	p.Text(end, Grouped(player.Power), value)
	p.Text(row("GRAZE"), Grouped(player.Grazes), value)
	if p.Scene.Settings.Invincible {
		p.Text(row("HITS"), Grouped(player.Hits), value)
	}
	rule()
	p.Text(row("TIME"), diag.Clock(p.runTick()), value)
	p.Text(row("TICK"), Grouped(p.runTick()), value)
	census := p.Scene.Census
	p.Text(row("BULLETS"), Grouped(census.Bullets), value)
	if census.Lasers > 0 {
		p.Text(row("LASERS"), Grouped(census.Lasers), value)
	}
	p.keys(Pt(box.X, box.Bottom()-48*u))
}

// keycaps is where each key is shown, in units from the corner of the group.
var keycaps = [...]struct {
	key   input.Keys
	box   Box
	name  string
	arrow Point
}{
	{key: input.Up, box: Box{25, 0, 22, 22}, arrow: up},
	{key: input.Left, box: Box{0, 25, 22, 22}, arrow: normal(down)},
	{key: input.Down, box: Box{25, 25, 22, 22}, arrow: down},
	{key: input.Right, box: Box{50, 25, 22, 22}, arrow: normal(up)},
	{key: input.Shoot, box: Box{82, 0, 43, 22}, name: "SHOOT"},
	{key: input.Bomb, box: Box{128, 0, 40, 22}, name: "BOMB"},
	{key: input.Focus, box: Box{82, 25, 86, 22}, name: "FOCUS"},
}

func (p *painter) keys(corner Point) {
	u := p.unit
	for _, k := range keycaps {
		box := Box{corner.X + k.box.X*u, corner.Y + k.box.Y*u, k.box.W * u, k.box.H * u}.snapped()
		face, legend := Surface, Dim
		if p.Scene.Player.Keys&k.key != 0 {
			face, legend = Cyan, Night
		}
		p.RoundRect(box, 4*u, face)
		if k.name != "" {
			p.Text(plus(box.Center(), times(down, 3.2*u)), k.name, Style{Size: 8.5 * u, Color: legend, Font: Bold, Align: Center, Spacing: 0.4 * u})
			continue
		}
		tip, back, side := plus(box.Center(), times(k.arrow, 2*u)), times(k.arrow, -4*u), times(normal(k.arrow), 4*u)
		p.Polyline([]Point{plus(plus(tip, back), side), tip, minus(plus(tip, back), side)}, 1.7*u, legend)
	}
}
