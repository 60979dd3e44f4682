package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/sim/scene"
	"stagerun/stage"
)

// cellColor is that of one of the 8-pixel cells of the sheet, which has 32 on a side.
func cellColor(column, row int) color.RGBA {
	return color.RGBA{uint8(8 * column), uint8(8 * row), 200, 255}
}

func stageWithSheet(t *testing.T, file, body string) *stage.Stage {
	t.Helper()
	sheet := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		sheet.SetRGBA(i%256, i/256, cellColor(i%256/8, i/256/8))
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, sheet)
	s, err := stage.LoadFS(fstest.MapFS{
		"stage.toml": {Data: []byte(file)}, "sheet.png": {Data: encoded.Bytes()},
		"a.lua": {Data: []byte("return function()\n" + body + "\nwait(1000) end")},
	}, "stage.toml")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func begin(t *testing.T, s *stage.Stage) (*stage.Run, func(*stage.Run) *render.Drawing) {
	t.Helper()
	sprites, err := render.LoadSprites(s.Sprites())
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start(stage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return run, func(run *stage.Run) *render.Drawing {
		drawing := bare(run)
		drawing.Sprites = sprites
		return drawing
	}
}

const oneEvent = "[[event]]\npattern = 'a.lua'\n"

func TestOneSheetServesAThousandNames(t *testing.T) {
	file := oneEvent + "[player]\nsprite = 'C0005'\n[items]\nlife = 'c0040'\n[sprites]\nwalk = { file = 'sheet.png', rect = [16, 8, 24, 8], frames = 3, every = 10 }\n"
	for i := range 1024 {
		file += fmt.Sprintf("c%04d = { file = 'sheet.png', rect = [%d, %d, 8, 8] }\n", i, i%32*8, i/32*8)
	}
	run, drawing := begin(t, stageWithSheet(t, file, `
		bullet { shape = "c1023", size = 10 }:fire(0, 0, 0, 90)
		bullet { shape = "walk", size = 10 }:fire(50, 0, 0, 90)
		enemy { shape = "walk", size = 10 }:spawn(-50, 0)`))
	for _, frame := range []int{1, 2, 0} {
		d := drawing(rendertest.Step(run, 10, 0))
		d.Scene.Items = []scene.Item{{Kind: scene.LifeItem, Position: scene.Vec{Y: 100}}}
		got := picture(d)
		// A corner would show the next cell if that bled in.
		for at, want := range map[image.Point]color.RGBA{
			{192, 224}: cellColor(31, 31), {250, 232}: cellColor(2+frame, 1), {142, 224}: cellColor(2+frame, 1),
			{192, 400}: cellColor(5, 0), {192, 124}: cellColor(8, 1),
		} {
			if got := got.RGBAAt(at.X, at.Y); got != want {
				t.Errorf("tick %d: %v is %v, want %v", run.Tick(), at, got, want)
			}
		}
	}
}

func TestSpritesMustFitTheirFile(t *testing.T) {
	for fields, want := range map[string]string{
		"rect = [250, 0, 8, 8]": `stage.toml:4: the rect of the sprite "a" reaches to 258, 8, but its picture is 256 x 256`,
		"frames = 3":            `stage.toml:4: the sprite "a" is 256 pixels wide, which does not divide into 3 frames`,
	} {
		_, err := render.LoadSprites(stageWithSheet(t, oneEvent+"[sprites]\na = { file = 'sheet.png', "+fields+" }", "").Sprites())
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestABackgroundScrollsAndRepeats(t *testing.T) {
	run, drawing := begin(t, stageWithSheet(t, "background = { picture = 'sheet.png', width = 256, speed = 2 }\n"+oneEvent, ""))
	got := picture(drawing(rendertest.Step(run, 8, 0)))
	for at, want := range map[image.Point]color.RGBA{{4, 20}: cellColor(0, 0), {4, 4}: cellColor(0, 30), {268, 284}: cellColor(1, 1)} {
		if got := got.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}

func TestBuiltInBackgroundsDifferAndStayDark(t *testing.T) {
	seen := map[string]bool{}
	for _, name := range scene.SceneryNames {
		run, drawing := begin(t, stageWithSheet(t, "background = '"+name+"'\n"+oneEvent, ""))
		d := drawing(rendertest.Step(run, 500, 0))
		d.Scene.Player.Lives = 0
		got, bright := picture(d), 0
		for i := 0; i < len(got.Pix); i += 4 {
			if 2*int(got.Pix[i])+5*int(got.Pix[i+1])+int(got.Pix[i+2]) > 8*80 {
				bright++
			}
		}
		if bright > natural.X*natural.Y/200 || seen[string(got.Pix)] {
			t.Errorf("%s has %d bright pixels, or is like another", name, bright)
		}
		seen[string(got.Pix)] = true
	}
}

func TestAFrameAfterASeekIsTheFramePlayed(t *testing.T) {
	played, drawing := begin(t, stageWithSheet(t, `background = ["stars", { picture = "walk", alpha = 0.3, speed = 1.3, angle = 20 }]
		sprites.walk = { file = "sheet.png", frames = 4 }
		[[event]]
		name = "boss"
		say = ["one", { text = "two", portrait = "walk" }]
		shake = 9
		phase = [
			{ pattern = "a.lua", duration = 50, bonus = 7, portrait = "sheet.png", background = "mandala" },
			{ pattern = "a.lua", duration = 50, background = "forest" },
		]`, `shake(5, 40) wait(say("three", { ticks = 20 })) bullet { shape = "walk", spin = 3, layer = -1 }:ring(0, 99, 1, 0, 9) stop_time(9)`))
	var list render.List
	for kept := played.Clone(); !played.Done(); {
		want := drawOn(&list, drawing(rendertest.Step(played, 13, 0)), natural)
		sought := rendertest.Step(kept.Clone(), played.Tick()-kept.Tick(), 0)
		if !bytes.Equal(picture(drawing(sought)).Pix, want.Pix) {
			t.Fatalf("tick %d differs from the copy of tick %d", played.Tick(), kept.Tick())
		}
		if played.Tick()%39 == 0 {
			kept = played.Clone()
		}
	}
}

func TestALongBulletCoversItsCapsuleAndTheOverlayIgnoresAlpha(t *testing.T) {
	capsule := image.Rect(137, 219, 247, 229)
	for _, shape := range scene.ShapeNames[:scene.Drone] {
		if got := marked(fired("bullet", `radius = 5, length = 100, spin = 7, shape = "`+shape+`"`, 0, 0)); !capsule.Inset(1).In(got) || got.Dy() > 30 {
			t.Errorf("%s covers %v", shape, got)
		}
	}
	unseen := fired("bullet", "radius = 5, length = 100, alpha = 0", 0, 0)
	if got := marked(unseen); !got.Empty() {
		t.Errorf("with no alpha it covers %v", got)
	}
	if unseen.Overlays = render.Hitboxes; !near(marked(unseen), capsule, 1) {
		t.Errorf("its hitbox covers %v", marked(unseen))
	}
}

func TestAHigherLayerIsOnTop(t *testing.T) {
	for layers, redOnTop := range map[[2]float64]bool{{0, 0}: false, {1, 0}: true, {0, -0.5}: true, {-1, -2}: true, {-2, -1}: false, {3, 3}: false} {
		drawing := bare(rendertest.Step(rendertest.Start(fmt.Sprintf(`
			bullet { color = "#f00", size = 20, layer = %v }:fire(0, 0, 0, 0)
			bullet { color = "#00f", size = 20, layer = %v }:fire(0, 0, 0, 0)`, layers[0], layers[1])), 20, 0))
		for _, offscreen := range []bool{false, true} {
			if got := drawOn(&render.List{Offscreen: offscreen}, drawing, natural).RGBAAt(192+17, 224); got.R > got.B != redOnTop {
				t.Errorf("layers %v give %v", layers, got)
			}
		}
	}
}

// Any text must wrap within its room and lose no letter, whichever fonts are installed.
func FuzzShapedText(f *testing.F) {
	for _, text := range []string{"من هناك؟ قف مكانك, Warden 12!", "מי שם? עצור במקומך", "कौन है वहाँ? रुको", "ใครอยู่ตรงนั้นหยุดเดี๋ยวนี้", "\u0591\xff\n\u202e", "א\u2028ב"} {
		f.Add(text, uint8(60))
		f.Add(text, uint8(0))
	}
	var list render.List
	f.Fuzz(func(t *testing.T, text string, room uint8) {
		list.Reset(natural)
		text, style := "א"+text[:min(len(text), 1000)], render.Style{Size: 12, Width: float32(room) + 1}
		rows := list.Wrap(text, style, 5)
		for _, row := range rows {
			if width := list.Text(render.Pt(9, 20), row, style); room >= 60 && width > style.Width+2 {
				t.Errorf("%q is %v wide", row, width)
			}
		}
		count := func(text string) int { return strings.Count(text, "א") + strings.Count(text, "ن") }
		if count(strings.Join(rows, "")) != count(text) {
			t.Errorf("%q became %q", text, rows)
		}
	})
}
