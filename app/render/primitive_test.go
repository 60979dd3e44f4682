package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
)

var pure = Color{255, 255, 255, 255}

func canvas() *List {
	l := &List{}
	l.Reset(image.Pt(200, 200))
	return l
}

// coverage is how many pixels' worth of white a list adds, and its brightest red.
func coverage(l *List) (area float64, brightest uint8) {
	pix := l.Rasterize(nil).Pix
	for i := 0; i < len(pix); i += 4 {
		area += (float64(pix[i]) - float64(Night.R)) / float64(255-Night.R)
		brightest = max(brightest, pix[i])
	}
	return area, brightest
}

func TestPrimitivesCoverTheirAreaOnce(t *testing.T) {
	half := pure.Fade(0.5)
	for name, c := range map[string]struct {
		draw func(*List)
		area float64
	}{
		"rect":       {func(l *List) { l.Rect(Box{10, 10, 30, 20}, half) }, 600},
		"off frame":  {func(l *List) { l.Rect(Box{-1e6, 190, 2e6, 1e6}, half) }, 2000},
		"clipped":    {func(l *List) { l.Clip(Box{20, 20, 11, 10}); l.Disc(Pt(25, 25), 50, half) }, 110},
		"frame":      {func(l *List) { l.Frame(Box{10, 10, 30, 20}, 2, half) }, 600 - 26*16},
		"round rect": {func(l *List) { l.RoundRect(Box{10, 10, 60, 40}, 9, half) }, 2400 - (4-math.Pi)*81},
		"disc":       {func(l *List) { l.Disc(Pt(100.3, 99.1), 41, half) }, math.Pi * 41 * 41},
		"ring":       {func(l *List) { l.Ring(Pt(100, 100), 70, 6, half) }, 2 * math.Pi * 70 * 6},
		"line":       {func(l *List) { l.Line(Pt(10, 10), Pt(130, 170), 8, half) }, 200*8 + math.Pi*16},
		"dot":        {func(l *List) { l.Line(Pt(50, 50), Pt(50, 50), 20, half) }, math.Pi * 100},
		"bend":       {func(l *List) { l.Polyline([]Point{{10, 50}, {90, 50}, {170, 110}}, 8, half) }, 180*8 + math.Pi*16},
	} {
		l := canvas()
		c.draw(l)
		area, brightest := coverage(l)
		if math.Abs(2*area/c.area-1) > 0.02 || brightest > 132 {
			t.Errorf("%s covers %.0f pixels, want %.0f; its brightest is %d, want 131", name, 2*area, c.area, brightest)
		}
	}
}

func TestOpaquePaintIsExactAndLightAdds(t *testing.T) {
	l := canvas()
	l.Rect(Box{0, 0, 20, 20}, Violet)
	l.block(10, 0, 20, 20, l.solid(), Color{100, 10, 0, 255}.paint().light(1))
	picture := l.Rasterize(nil)
	if got := picture.RGBAAt(5, 5); got != color.RGBA(Violet) {
		t.Errorf("paint gave %v", got)
	}
	if got := picture.RGBAAt(15, 5); got != (color.RGBA{255, Violet.G + 10, 255, 255}) {
		t.Errorf("light gave %v", got)
	}
}

func TestWildCoordinatesAreHarmless(t *testing.T) {
	l := canvas()
	values := []float32{float32(math.NaN()), float32(math.Inf(1)), -3e38, -1e9, 0, 1e-30, 77}
	for _, a := range values {
		for _, b := range values {
			l.Disc(Pt(a, 5), b, pure)
			l.Line(Pt(a, b), Pt(b, 9), 2, pure)
			l.Ring(Pt(5, b), a, 2, pure)
			l.RoundRect(Box{a, b, b, a}, 3, pure)
			l.Text(Pt(a, b), "a", Style{Size: b, Color: pure})
		}
	}
	l.Rect(Whole(l.Size()), Night)
	if area, _ := coverage(l); area != 0 {
		t.Errorf("%v pixels show through", area)
	}
}

func TestTextIsAlignedAndCut(t *testing.T) {
	for _, align := range []Align{Left, Center, Right} {
		l, style := canvas(), Style{Size: 16, Color: pure, Align: align, Width: 80}
		width := l.Text(Pt(100, 100), strings.Repeat("Wide ", 9999), style)
		first, last, picture := 200, 0, l.Rasterize(nil)
		for i := 0; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] > 60 {
				first, last = min(first, i/4%200), max(last, i/4%200)
			}
		}
		left := 100 - width*float32(align)/2
		if width > 80 || width < 60 || abs(float32(first)-left) > 3 || abs(float32(last)-left-width) > 4 {
			t.Errorf("align %d: width %v, drawn from %d to %d", align, width, first, last)
		}
	}
}

func TestTextOutsideTheFont(t *testing.T) {
	f := canvas().face(Style{Size: 12})
	for text, want := range map[string]string{
		"Café Ж": "Café Ж", "Cafe\u0301": "Café", "Việt": "Viet", "Ａ\U0010FFFD": "A□", "a\tb\n\x1b\u202ec": "a b c", "\xff": "\ufffd",
	} {
		if got := f.replaceMissing(text); got != want {
			t.Errorf("%q is drawn as %q, want %q", text, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	l, style := canvas(), Style{Size: 10, Font: Mono}
	style.Width = l.Measure("12345678", style) + 1
	got := l.Wrap("one two three abcdefghijk and all the rest", style, 4)
	if want := []string{"one two", "three", "abcdefgh", "ijk and all the rest"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAFullAtlasRecovers(t *testing.T) {
	l := canvas()
	for size := float32(300); size < 400; size += 2 {
		l.Text(Pt(0, 100), "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[int(size)%10:], Style{Size: size, Color: pure})
	}
	if l.Rasterize(nil); l.atlas.used < atlasMaxHeight*7/8 || l.atlas.picture.Rect.Dy() > atlasMaxHeight {
		t.Fatalf("%d of %d rows are used", l.atlas.used, l.atlas.picture.Rect.Dy())
	}
	l.Reset(l.Size())
	l.Rect(Box{0, 0, 10, 10}, pure)
	if area, _ := coverage(l); area != 100 || l.atlas.used > 100 {
		t.Errorf("covered %v pixels, using %d rows", area, l.atlas.used)
	}
}
