package rendertest

import (
	"image"
	"testing"

	"stagerun/app/render"
)

func TestOverprintsFindsOnlyTextThatIsSeen(t *testing.T) {
	style, card := render.Style{Size: 14, Color: render.Bright}, render.Box{X: 5, Y: 5, W: 150, H: 60}
	second := func(l *render.List) { l.Text(render.Pt(40, 34), "second", style) }
	for name, c := range map[string]struct {
		draw func(*render.List)
		want int
	}{
		"on top":           {second, 1},
		"on the next line": {func(l *render.List) { l.Text(render.Pt(20, 46), "second", style) }, 0},
		"on a card":        {func(l *render.List) { l.RoundRect(card, 7, render.Surface); second(l) }, 0},
		"on a sheer card":  {func(l *render.List) { l.RoundRect(card, 7, render.Surface.Fade(0.7)); second(l) }, 1},
		"both covered":     {func(l *render.List) { second(l); l.Rect(card, render.Surface) }, 0},
		"half faded":       {func(l *render.List) { l.Faded(0.5, func() { second(l) }) }, 1},
		"all but faded":    {func(l *render.List) { l.Faded(0.02, func() { second(l) }) }, 0},
		"clipped away":     {func(l *render.List) { l.Clip(render.Box{Y: 32, W: 200, H: 9}); second(l) }, 0},
	} {
		var list render.List
		list.Reset(image.Pt(200, 100))
		list.Text(render.Pt(20, 30), "the first", style)
		c.draw(&list)
		if got := Overprints(&list); len(got) != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
