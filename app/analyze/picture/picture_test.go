package picture

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"stagerun/app/analyze"
	"stagerun/app/render"
	"stagerun/stage"
)

// draw analyzes a stage of one event, from any top-level keys and tables and the body of its function.
func draw(t *testing.T, top, body string) (*analyze.Report, image.Image) {
	t.Helper()
	s, err := stage.LoadFS(fstest.MapFS{
		"stage.toml": {Data: []byte(top + "\n[[event]]\npattern = 'p.lua'")},
		"p.lua":      {Data: []byte("return function() " + body + " end")},
	}, "stage.toml")
	if err != nil {
		t.Fatal(err)
	}
	report, err := analyze.Stage(s, analyze.Options{Seeds: 1})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "way.png")
	if err := Save(report, s, path); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return report, picture
}

func TestMap(t *testing.T) {
	report, picture := draw(t, "duration = 90", "bullet { radius = 30 }:fire(100, 100, 0, 0)")
	at := func(x, y float32) render.Color {
		return render.Color(color.NRGBAModel.Convert(picture.At(margin+int(1.5*(192+x)), margin+int(1.5*(224-y)))).(color.NRGBA))
	}
	spot := report.Way.Sections[0].SafeSpots[0]
	if got := at(spot.X, spot.Y); got.G < 220 || got.R > 120 {
		t.Errorf("the safe spot is %v", got)
	}
	if bullet, mirrored, start := at(100, 100), at(-100, 100), at(0, -176); bullet.R < 100 || mirrored != render.Night || start != render.Bright {
		t.Errorf("the bullet is %v, the empty field %v, and the start %v", bullet, mirrored, start)
	}
}

func TestOddStagesFit(t *testing.T) {
	for _, c := range [][2]string{
		{"", ""},
		{"[field]\nwidth = 1000000\nheight = 1", "bullet { radius = 900 }:fire(0, 0, 0, 0)"},
		{"duration = 31\n[field]\nwidth = 1\nheight = 9000", "bullet {}:fire(0, 0, 0, 0)"},
	} {
		if _, picture := draw(t, c[0], c[1]); picture.Bounds().Dx() > 1500 || picture.Bounds().Dy() > 1000 {
			t.Errorf("%s: %v", c[0], picture.Bounds())
		}
	}
}
