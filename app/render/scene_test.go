package render_test

import (
	"bytes"
	"image"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"stagerun/collision"
	"stagerun/replay/input"
	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/sim"
)

var (
	natural = image.Pt(384, 448)
	red     = sim.Color{R: 255}
)

func drawOn(list *render.List, scene *render.Scene, size image.Point) *image.RGBA {
	list.Reset(size)
	list.Draw(scene)
	return list.Rasterize(nil)
}

// bare shows a world with a pixel for each unit, and its center at (192, 224).
func bare(w *sim.World) *render.Scene {
	return &render.Scene{World: w, Layout: render.Design{}.Fit(&w.Settings, render.Whole(natural))}
}

func picture(scene *render.Scene) *image.RGBA { return drawOn(&render.List{}, scene, natural) }

// fired is a world 20 ticks after one bullet left its center.
func fired(kind *sim.Kind, speed, angle float64) *sim.World {
	w := rendertest.Run(rendertest.Empty(), 1, 0, func(w *sim.World) { rendertest.Ring(w, kind, sim.Vec{}, speed, angle, 1) })
	return rendertest.Run(w, 19, 0, nil)
}

// marked is the bounds of the pixels of a scene that are much redder than in an empty world.
func marked(scene *render.Scene) (bounds image.Rectangle) {
	got, empty := picture(scene), picture(bare(rendertest.Run(rendertest.Empty(), scene.World.Tick, 0, nil)))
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
	for shape, name := range sim.ShapeNames {
		scene := bare(fired(rendertest.Kind(sim.Shape(shape), red, 30), 0, 90))
		bounds, pixels := marked(scene), string(picture(scene).Pix)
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
	if got := marked(bare(fired(rendertest.Kind(sim.Ball, red, 16), 5, 90))); !near(got, image.Rect(176, 108, 208, 140), 1) {
		t.Errorf("drawn at %v", got)
	}
}

func TestBulletsFaceTheWayTheyGo(t *testing.T) {
	falling := rendertest.Kind(sim.Needle, red, 8, func(k *sim.Kind) { k.AccelY = -0.2 })
	if size := marked(bare(fired(rendertest.Kind(sim.Needle, red, 8), 0.1, 0))).Size(); size.X < 3*size.Y {
		t.Errorf("a level needle is %v", size)
	}
	if size := marked(bare(fired(falling, 0.1, 0))).Size(); size.Y < 3*size.X {
		t.Errorf("a falling needle is %v", size)
	}
}

func TestLasers(t *testing.T) {
	for name, c := range map[string]struct {
		beam  sim.Beam
		speed float64
		want  image.Rectangle
	}{
		"warning":  {sim.Beam{Length: 100, Warning: 60}, 0, image.Rect(184, 216, 292, 232)},
		"straight": {sim.Beam{Length: 100}, 0, image.Rect(180, 212, 300, 236)},
		"loose":    {sim.Beam{Form: sim.Loose, Length: 60}, 5, image.Rect(226, 217, 298, 231)},
		"curvy":    {sim.Beam{Form: sim.Curvy, Trail: 10}, 5, image.Rect(236, 217, 298, 231)},
	} {
		scene := bare(fired(rendertest.Kind(sim.Ball, red, 9, func(k *sim.Kind) { k.Beam = &c.beam }), c.speed, 0))
		if got := marked(scene); !near(got, c.want, 4) {
			t.Errorf("%s is drawn at %v, want %v", name, got, c.want)
		}
		if wide := picture(scene).RGBAAt(266, 228).R > 120; wide == (name == "warning") {
			t.Errorf("%s: wide is %v", name, wide)
		}
	}
}

func TestHullsAreDrawnAsTheyAre(t *testing.T) {
	triangle, _ := collision.NewPolygon([]sim.Vec{{X: -30}, {X: 50}, {Y: 40}})
	for want, hull := range map[image.Rectangle]collision.Hull{
		image.Rect(162, 184, 242, 224): triangle,
		image.Rect(182, 194, 242, 234): collision.NewCapsule(sim.Vec{}, sim.Vec{X: 40, Y: 20}, 10),
		image.Rect(172, 204, 212, 244): collision.NewCircle(20),
	} {
		w := rendertest.Run(rendertest.Empty(), 1, 0, func(w *sim.World) {
			w.Spawn(&sim.EnemyKind{Hull: hull, Wall: true, Look: sim.Look{Color: red}}, sim.Pose{}, 0)
		})
		if got := marked(bare(w)); !near(got, want, 3) {
			t.Errorf("drawn at %v, want %v", got, want)
		}
	}
}

func TestTheHitboxOverlayShowsInvisibleBullets(t *testing.T) {
	scene := bare(fired(rendertest.Kind(sim.Invisible, red, 30), 0, 0))
	scene.Overlays = render.Hitboxes
	if got := marked(scene); !near(got, image.Rect(172, 204, 212, 244), 1) {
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
	scene := rendertest.Scene(rendertest.Run(rendertest.Empty(), 345, input.Shoot|input.Focus, rendertest.Fight()), size)
	scene.Overlays = render.Quadtree | render.Counters
	want := drawOn(&render.List{}, scene, size)

	var used render.List
	for _, other := range []image.Point{{1, 1}, {333, 77}, {900, 700}} {
		drawOn(&used, rendertest.Scene(scene.World, other), other)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	if !bytes.Equal(drawOn(&used, scene, size).Pix, want.Pix) {
		t.Error("the picture depends on earlier frames or on the number of cores")
	}
}

func TestDrawingChangesNothing(t *testing.T) {
	var list render.List
	drawn, plain, fight := rendertest.Empty(), rendertest.Empty(), rendertest.Fight()
	for tick := range 400 {
		keys := input.Shoot | input.Keys(tick/50*37)
		rendertest.Run(plain, 1, keys, fight)
		scene := rendertest.Scene(rendertest.Run(drawn, 1, keys, fight), natural)
		scene.Overlays, scene.Camera.Zoom = render.Overlays(tick%8), float32(tick%3)
		list.Reset(natural)
		list.Draw(scene)
	}
	if drawn.Player != plain.Player || !reflect.DeepEqual(drawn.AppendBullets(nil, sim.Bullets), plain.AppendBullets(nil, sim.Bullets)) {
		t.Error("the worlds differ")
	}
}
