package render_test

import (
	"bytes"
	"fmt"
	"image"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/replay/input"
	"stagerun/sim/scene"
	"stagerun/stage"
)

var (
	natural = image.Pt(384, 448)
	red     = scene.Color{R: 255}
)

func drawOn(list *render.List, drawing *render.Drawing, size image.Point) *image.RGBA {
	list.Reset(size)
	list.Draw(drawing)
	return list.Rasterize(nil)
}

// bare shows a run with a pixel for each unit, and its center at (192, 224).
func bare(run *stage.Run) *render.Drawing {
	s := run.Scene(nil)
	return &render.Drawing{Scene: s, Layout: render.Design{}.Fit(&s.Settings, render.Whole(natural))}
}

func picture(drawing *render.Drawing) *image.RGBA { return drawOn(&render.List{}, drawing, natural) }

// fired shows a run 20 ticks after a red bullet or laser left its center. The fields are Lua.
func fired(maker, fields string, speed, angle float64) *render.Drawing {
	return bare(rendertest.Step(rendertest.Start(fmt.Sprintf(`%s { color = "#ff0000", %s }:fire(0, 0, %v, %v)`, maker, fields, speed, angle)), 20, 0))
}

// marked is the bounds of the pixels of a scene that are much redder than in an empty field.
func marked(drawing *render.Drawing) (bounds image.Rectangle) {
	got, empty := picture(drawing), picture(bare(rendertest.Step(rendertest.Empty(), drawing.Scene.Tick, 0)))
	for i := 0; i < len(got.Pix); i += 4 {
		if int(got.Pix[i]) > int(empty.Pix[i])+120 {
			x, y := i/4%natural.X, i/4/natural.X
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return bounds
}

func near(got, want image.Rectangle, slack int) bool {
	return got.In(want.Inset(-slack)) && want.In(got.Inset(-slack))
}

func TestEveryShapeIsDistinctAndCoversItsHitCircle(t *testing.T) {
	seen := map[string]string{}
	for _, name := range scene.ShapeNames {
		drawing := fired("bullet", `size = 30, shape = "`+name+`"`, 0, 90)
		bounds, pixels := marked(drawing), string(picture(drawing).Pix)
		if covers := image.Rect(178, 210, 206, 238).In(bounds); covers == (name == "none") || name == "none" && !bounds.Empty() {
			t.Errorf("%s covers %v", name, bounds)
		}
		if twin, ok := seen[pixels]; ok {
			t.Errorf("%s looks like %s", name, twin)
		}
		seen[pixels] = name
	}
}

func TestABallHasItsSizeAndPlace(t *testing.T) {
	if got := marked(fired("bullet", "size = 16", 5, 90)); !near(got, image.Rect(176, 108, 208, 140), 1) {
		t.Errorf("drawn at %v", got)
	}
}

func TestBulletsFaceTheWayTheyGo(t *testing.T) {
	const needle = `shape = "needle", size = 8`
	if size := marked(fired("bullet", needle, 0.1, 0)).Size(); size.X < 3*size.Y {
		t.Errorf("a level needle is %v", size)
	}
	if size := marked(fired("bullet", needle+", accel_y = -0.2", 0.1, 0)).Size(); size.Y < 3*size.X {
		t.Errorf("a falling needle is %v", size)
	}
}

func TestLasers(t *testing.T) {
	for name, c := range map[string]struct {
		beam  string
		speed float64
		want  image.Rectangle
	}{
		"warning":  {"length = 100, warning = 60", 0, image.Rect(184, 216, 292, 232)},
		"straight": {"length = 100, warning = 0, grow = 0", 0, image.Rect(180, 212, 300, 236)},
		"loose":    {`form = "loose", length = 60`, 5, image.Rect(226, 217, 298, 231)},
		"curvy":    {`form = "curvy", trail = 10`, 5, image.Rect(236, 217, 298, 231)},
	} {
		drawing := fired("laser", "width = 12, glow = false, "+c.beam, c.speed, 0)
		if got := marked(drawing); !near(got, c.want, 4) {
			t.Errorf("%s is drawn at %v, want %v", name, got, c.want)
		}
		if wide := picture(drawing).RGBAAt(266, 228).R > 120; wide == (name == "warning") {
			t.Errorf("%s: wide is %v", name, wide)
		}
	}
}

func TestHullsAreDrawnAsTheyAre(t *testing.T) {
	for want, hull := range map[image.Rectangle]string{
		image.Rect(162, 184, 242, 224): "polygon = { { -30, 0 }, { 50, 0 }, { 0, 40 } }",
		image.Rect(182, 194, 242, 234): "capsule = { { 0, 0 }, { 40, 20 } }, radius = 10",
		image.Rect(172, 204, 212, 244): "radius = 20",
	} {
		run := rendertest.Step(rendertest.Start(`enemy { wall = true, color = "#ff0000", `+hull+` }:spawn(0, 0)`), 1, 0)
		if got := marked(bare(run)); !near(got, want, 3) {
			t.Errorf("drawn at %v, want %v", got, want)
		}
	}
}

func TestTheHitboxOverlayShowsInvisibleBullets(t *testing.T) {
	drawing := fired("bullet", `shape = "none", radius = 20`, 0, 0)
	drawing.Overlays = render.Hitboxes
	if got := marked(drawing); !near(got, image.Rect(172, 204, 212, 244), 1) {
		t.Errorf("drawn at %v", got)
	}
}

func TestParseOverlays(t *testing.T) {
	if got, err := render.ParseOverlays([]string{"Counters", " quadtree"}); err != nil || got != render.Counters|render.Quadtree {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := render.ParseOverlays([]string{"hitbox"}); err == nil || !strings.Contains(err.Error(), `did you mean "hitboxes"`) {
		t.Errorf("got %v", err)
	}
}

func TestAPictureDependsOnlyOnItsScene(t *testing.T) {
	size := image.Pt(600, 480)
	run := rendertest.Step(rendertest.Fight(), 345, input.Shoot|input.Focus)
	drawing := rendertest.Drawing(run, size)
	drawing.Overlays = render.Quadtree | render.Counters
	want := drawOn(&render.List{}, drawing, size)

	var used render.List
	for _, other := range []image.Point{{1, 1}, {333, 77}, {900, 700}} {
		drawOn(&used, rendertest.Drawing(run, other), other)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	if !bytes.Equal(drawOn(&used, drawing, size).Pix, want.Pix) {
		t.Error("the picture depends on earlier frames or on the number of cores")
	}
}

func TestDrawingChangesNothing(t *testing.T) {
	var list render.List
	run := rendertest.Fight()
	for tick := range 400 {
		drawing := rendertest.Drawing(rendertest.Step(run, 1, input.Shoot|input.Keys(tick/50*37)), natural)
		drawing.Overlays, drawing.Camera.Zoom = render.Overlays(tick%8), float32(tick%3)
		list.Reset(natural)
		list.Draw(drawing)
		if !reflect.DeepEqual(drawing.Scene, run.Scene(nil)) {
			t.Fatalf("the scene of tick %d changed", tick)
		}
	}
}
