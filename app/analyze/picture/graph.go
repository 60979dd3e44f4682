package picture

import (
	"fmt"
	"slices"

	"stagerun/app/analyze"
	"stagerun/app/render"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// plot is where a graph against time is drawn.
type plot struct {
	render.Box
	ticks int
}

func (p plot) x(tick int) float32 { return p.X + p.W*float32(tick)/float32(p.ticks) }

func (p plot) y(share float32) float32 { return p.Bottom() - p.H*share }

// span is the ticks that a column of pixels stands for.
func (p plot) span(column int) (from, to int) {
	from = column * p.ticks / int(p.W)
	return from, max((column+1)*p.ticks/int(p.W), from+1)
}

var axisStyle = render.Style{Size: 12, Color: render.Dim}

func (p *picture) drawGraph(box render.Box) {
	p.RoundRect(box, 8, render.Surface)
	area := plot{render.Box{X: box.X + 54, Y: box.Y + 64, W: box.W - 112, H: box.H - 96}, p.way.Ticks}
	width := p.Text(render.Pt(box.X+16, box.Y+27), "PRESSURE", captionStyle)
	p.Text(render.Pt(box.X+28+width, box.Y+27), "the share of the places in reach that are cut off", axisStyle)
	right := axisStyle
	right.Align = render.Right
	for _, share := range []float32{0, 0.5, 1} {
		p.Rect(render.Box{X: area.X, Y: area.y(share), W: area.W, H: 1}, render.Rule)
		p.Text(render.Pt(area.X-8, area.y(share)+4), analyze.Share(share).String(), right)
	}
	p.drawSections(area)
	p.drawPressure(area)
	p.drawTimes(area)
	if most := p.way.PeakBullets; most > 0 {
		caption, scale := captionStyle, axisStyle
		caption.Color, caption.Align, scale.Color = render.Cyan, render.Right, render.Cyan
		p.Text(render.Pt(box.Right()-16, box.Y+27), "BULLETS", caption)
		p.Text(render.Pt(area.Right()+8, area.Y+4), fmt.Sprint(most), scale)
		p.Text(render.Pt(area.Right()+8, area.Bottom()+4), "0", scale)
		var line []render.Point
		for column := 0; column < int(area.W); column += 2 {
			from, to := area.span(column)
			line = append(line, render.Pt(area.X+float32(column), area.y(float32(slices.Max(p.danger.Bullets[from:to]))/float32(most))))
		}
		p.Polyline(line, 1.3, render.Cyan.Fade(0.8))
	}
}

func (p *picture) drawPressure(area plot) {
	room, roomTicks := p.way.Room, p.way.RoomTicks
	for column := range int(area.W) {
		from, to := area.span(column)
		// Run straight between the middles of the samples, but keep the peaks where a column holds several.
		at := max((float32(column)+0.5)/area.W*float32(area.ticks)/float32(roomTicks)-0.5, 0)
		before, after := float32(room[int(at)]), float32(room[min(int(at)+1, len(room)-1)])
		left := before + (after-before)*(at-float32(int(at)))
		if to-from > roomTicks {
			left = float32(slices.Min(room[from/roomTicks : (to-1)/roomTicks+1]))
		}
		height := area.H * (1 - left)
		for y := range int(height) + 1 {
			pixel := render.Box{X: area.X + float32(column), Y: area.Bottom() - float32(y+1), W: 1, H: 1}
			p.Rect(pixel, render.Heat(0.1+float32(y)/area.H).Fade(0.9*(height-float32(y))))
		}
	}
}

// drawSections names each event or phase that has room for it, and colors those with a safe spot.
func (p *picture) drawSections(area plot) {
	const narrowest = 46
	var shown []*analyze.Section
	for i := 1; i < len(p.way.Sections); i++ {
		s := &p.way.Sections[i]
		isWide := area.x(s.To)-area.x(s.From) >= narrowest && s.To-s.From < area.ticks
		if s.Kind != analyze.Boss && isWide && (len(shown) == 0 || area.x(s.From)-area.x(shown[len(shown)-1].From) >= narrowest) {
			shown = append(shown, s)
		}
	}
	for i, s := range shown {
		style, left, right := axisStyle, area.x(s.From), area.Right()
		if i+1 < len(shown) {
			right = area.x(shown[i+1].From)
		}
		if style.Width = max(right-left-8, 1); len(s.SafeSpots) > 0 {
			style.Color = render.Green
		} else if s.Kind == analyze.Phase {
			style.Color = render.Bright
		}
		p.Rect(render.Box{X: left, Y: area.Y - 20, W: 1, H: area.H + 20}, render.Rule)
		p.Text(render.Pt(left+5, area.Y-8), diag.Plain(s.Name), style)
	}
}

func (p *picture) drawTimes(area plot) {
	const closest = 64
	style, step := axisStyle, 0
	style.Align = render.Center
	for _, seconds := range []int{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200} {
		if step = seconds; area.x(step*stage.TicksPerSecond)-area.X >= closest {
			break
		}
	}
	for second := 0; second*stage.TicksPerSecond <= area.ticks; second += step {
		x := area.x(second * stage.TicksPerSecond)
		p.Rect(render.Box{X: x, Y: area.Bottom(), W: 1, H: 5}, render.Rule)
		p.Text(render.Pt(x, area.Bottom()+20), fmt.Sprintf("%d:%02d", second/60, second%60), style)
	}
}
