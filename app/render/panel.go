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

func (p *painter) panelBeside() {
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
	p.number(advance(25), Grouped(player.Score), Style{Size: 22 * u, Color: Gold, Font: Bold, Width: box.W})
	advance(6)
	indent := box.X + 58*u
	p.pips(Pt(indent, row("LIVES").Y+2*u), player.Lives, scene.Heart, 4.8*u, Red)
	p.pips(Pt(indent, row("BOMBS").Y+2*u), player.Bombs, scene.Star, 4.8*u, Green)
	end := row("POWER")
	p.meter(Box{indent, y - 6*u, box.Right() - indent - 30*u, max(round(5*u), 2)}, float32(player.Power)/scene.MaxPower, Cyan)
	p.Text(end, Grouped(player.Power), value)
	for _, count := range p.playCounts() {
		p.number(row(count.name), count.value, value)
	}
	rule()
	for _, count := range p.runCounts() {
		p.number(row(count.name), count.value, value)
	}
	p.PanelRoom = Box{box.X, y + 10*u, box.W, box.Bottom() - 54*u - (y + 10*u)}
	p.keys(Pt(box.X, box.Bottom()-48*u), u)
}

// panelBelow has the title and the score on a line, and under them columns with a name over each figure.
func (p *painter) panelBelow() {
	const keysScale, stockWidth, rowHeight = 0.72, 258, 38
	box, u, player := p.Layout.Panel, p.unit, &p.Scene.Player
	label := Style{Size: 8.5 * u, Color: Dim, Spacing: u}
	value := Style{Size: 12.5 * u, Color: Bright}

	y := box.Y + 17*u
	room := box.W - 14*u - p.number(Pt(box.Right(), y), Grouped(player.Score), Style{Size: 19 * u, Color: Gold, Font: Bold, Align: Right, Width: 0.45 * box.W})
	difficulty, accent := strings.ToUpper(p.Difficulty), label
	accent.Color, accent.Font = Violet, Bold
	title := p.Text(Pt(box.X, y), p.Title, Style{Size: 16 * u, Color: Bright, Font: Bold, Width: room - 9*u - p.Measure(difficulty, accent)})
	p.Text(Pt(box.X+title+9*u, y), difficulty, accent)
	p.Rect(Box{box.X, y + 8*u, box.W, p.hairline}, Rule)

	at := Pt(box.X, y+24*u)
	keys := Pt(box.Right()-panelWidth*keysScale*u, at.Y-9*u)
	p.keys(keys, keysScale*u)
	p.PanelRoom = Box{keys.X - u, keys.Y - 3*u, box.Right() - keys.X + 2*u, 39 * u}
	// column gives the start of the baseline of its figure.
	column := func(name string, width float32) Point {
		p.Text(at, name, label)
		at.X, value.Width = at.X+width, width-6*u
		return Pt(at.X-width, at.Y+16*u)
	}
	p.pips(column("LIVES", stockWidth/3*u), player.Lives, scene.Heart, 3.8*u, Red)
	p.pips(column("BOMBS", stockWidth/3*u), player.Bombs, scene.Star, 3.8*u, Green)
	power := column("POWER", stockWidth/3*u)
	p.meter(Box{power.X, power.Y - 7*u, 46 * u, max(round(5*u), 2)}, float32(player.Power)/scene.MaxPower, Cyan)
	p.Text(Pt(power.X+52*u, power.Y), Grouped(player.Power), value)

	// Every count has its share of the width, so that nothing moves when the lasers come and go.
	counts := p.playCounts()
	columns, end := float32(len(counts)+mostRunCounts), keys.X
	if box.H > (oneRowHeight+rowHeight/2)*u {
		at, end = Pt(box.X, at.Y+rowHeight*u), box.Right()
	}
	width := (end - at.X) / columns
	for _, count := range append(counts, p.runCounts()...) {
		place := column(count.name, width)
		p.number(place, count.value, value)
	}
}

type namedCount struct{ name, value string }

func (p *painter) playCounts() []namedCount {
	counts := []namedCount{{"GRAZE", Grouped(p.Scene.Player.Grazes)}}
	if p.Scene.Settings.Invincible || p.Scene.Show.Spared {
		counts = append(counts, namedCount{"HITS", Grouped(p.Scene.Player.Hits)})
	}
	return counts
}

const mostRunCounts = 4

func (p *painter) runCounts() []namedCount {
	census := p.Scene.Census
	counts := []namedCount{{"TIME", diag.Clock(p.runTick())}, {"TICK", Grouped(p.runTick())}, {"BULLETS", Grouped(census.Bullets)}}
	if census.Lasers > 0 {
		counts = append(counts, namedCount{"LASERS", Grouped(census.Lasers)})
	}
	return counts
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

func (p *painter) keys(corner Point, u float32) {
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
