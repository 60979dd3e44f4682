package render

import (
	"fmt"

	"stagerun/internal/diag"
	"stagerun/sim/scene"
)

const (
	// CardWidth is that of the ending's card, in units.
	CardWidth     = 250
	mostPhaseRows = 8
	phaseRow      = 14
)

// runTick is the tick of the run, which stands still while its end plays out.
func (p *painter) runTick() int {
	if end := p.Scene.Show.Ending; end != nil {
		return end.Tick
	}
	return p.Scene.Tick
}

// dangerLeft falls from 1 to 0 once a stage is cleared, as its bullets can no longer hit.
func (p *painter) dangerLeft() float32 {
	if end := p.Scene.Show.Ending; end != nil && end.Cleared {
		return smooth(40, 0, float32(p.Scene.Tick-end.Tick))
	}
	return 1
}

// CardOpacity is how far the ending's card has come in, from 0 to 1.
func CardOpacity(s *scene.Scene) float32 {
	if s.Show.Ending == nil {
		return 0
	}
	return smooth(0, 15, float32(s.Tick-cardTick(s)))
}

// cardTick is when the card begins to come in. It waits for the last blast and the last notice.
func cardTick(s *scene.Scene) int {
	due := s.Show.Ending.Tick + scene.SparkTicks
	if s.Show.Phase.Name != "" {
		due = max(due, s.Show.Phase.Ended+noticeTicks-10)
	}
	return due
}

// beforeCard falls from 1 to 0 as the ending's card comes due, for the text that would lie under it.
func (p *painter) beforeCard() float32 {
	if p.Scene.Show.Ending == nil {
		return 1
	}
	return smooth(0, 10, float32(cardTick(p.Scene)-p.Scene.Tick))
}

func (p *painter) endCard() {
	if p.OwnCard {
		return
	}
	p.Faded(CardOpacity(p.Scene), func() {
		u, middle := p.unit, p.Layout.Field.Center()
		width, height := min(CardWidth*u, p.Layout.Field.W-8*u), (SummaryHeight(p.Scene)+52)*u
		card := Box{middle.X - width/2, middle.Y - height/2, width, height}
		p.Rect(p.Layout.Field, Night.Fade(0.35))
		p.RoundRect(card, 7*u, Rule)
		p.RoundRect(card.Inset(p.hairline), 7*u-p.hairline, Surface)
		title, color := Verdict(p.Scene)
		p.Text(Pt(middle.X, card.Y+32*u), title, Style{Size: 20 * u, Color: color, Font: Bold, Align: Center})
		p.Summary(p.Scene, Box{X: card.X + 18*u, Y: card.Y + 45*u, W: card.W - 36*u}, u)
	})
}

// Verdict is the title of the card of a scene that has an ending.
func Verdict(s *scene.Scene) (string, Color) {
	if s.Show.Ending.Cleared {
		return "Stage cleared", Green
	}
	return "Game over", Red
}

// SummaryHeight is the units that Summary takes.
func SummaryHeight(s *scene.Scene) float32 {
	if count := len(s.Show.Ending.Phases); count > 0 {
		return 100 + phaseRow*float32(min(count, mostPhaseRows))
	}
	return 76
}

// Summary draws the figures of a scene that has an ending, and its last phases, from the top of a box.
func (l *List) Summary(s *scene.Scene, room Box, u float32) {
	end, label := s.Show.Ending, Style{Size: 8.5 * u, Color: Dim, Font: Bold, Spacing: u, Align: Center}
	l.number(Pt(room.Center().X, room.Y+20*u), Grouped(s.Player.Score), Style{Size: 24 * u, Color: Gold, Font: Bold, Align: Center, Width: room.W})
	for i, figure := range [...][2]string{{"TIME", diag.Clock(end.Tick)}, {"HITS", Grouped(s.Player.Hits)}, {"GRAZE", Grouped(s.Player.Grazes)}} {
		x := room.X + room.W*(2*float32(i)+1)/6
		l.Text(Pt(x, room.Y+44*u), figure[0], label)
		l.number(Pt(x, room.Y+61*u), figure[1], Style{Size: 13 * u, Color: Bright, Align: Center, Width: room.W/3 - 4*u})
	}
	if len(end.Phases) == 0 {
		return
	}
	captures, bonuses := 0, int64(0)
	for _, phase := range end.Phases {
		if phase.Captured {
			captures, bonuses = captures+1, bonuses+phase.Bonus
		}
	}
	y := room.Y + 90*u
	row := func(name, value string, style Style, valueColor Color) {
		right := Style{Size: 10 * u, Color: valueColor, Font: style.Font, Align: Right, Width: room.W / 2}
		style.Align, style.Width = Left, room.W-l.number(Pt(room.Right(), y), value, right)-6*u
		l.Text(Pt(room.X, y), name, style)
		y += phaseRow * u
	}
	l.Rect(Box{room.X, room.Y + 73*u, room.W, max(round(0.8*u), 1)}, Rule)
	row(fmt.Sprintf("CAPTURED %d OF %d", captures, len(end.Phases)), "+"+Grouped(bonuses), label, Gold)
	for _, phase := range end.Phases[max(len(end.Phases)-mostPhaseRows, 0):] {
		switch {
		case !phase.Captured:
			row(phase.Name, "missed", Style{Size: 10 * u, Color: Dim}, Dim)
		case phase.Bonus == 0:
			row(phase.Name, "captured", Style{Size: 10 * u, Color: Bright}, Gold)
		default:
			row(phase.Name, "+"+Grouped(phase.Bonus), Style{Size: 10 * u, Color: Bright}, Gold)
		}
	}
}
