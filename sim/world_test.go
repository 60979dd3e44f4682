package sim

import (
	"runtime"
	"slices"
	"testing"

	"stagerun/collision"
	"stagerun/replay/input"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

func testSettings() scene.Settings {
	return scene.Settings{
		Width: 384, Height: 448, Margin: 32, Start: scene.Vec{Y: -160}, Speed: 4, FocusSpeed: 2, HitRadius: 2, GrazeRadius: 16,
		Lives: 3, Invincible: true,
	}
}

// acting is a director that only acts.
type acting func(*World)

func (acting) Rests() bool { return false }

func (a acting) Direct(w *World, moment Moment) error {
	if moment == Act {
		a(w)
	}
	return nil
}

func kindWith(change func(*bullets.Kind)) *bullets.Kind {
	kind := bullets.DefaultKind()
	change(&kind)
	return kind.Seal()
}

func rings(count int, kinds ...*bullets.Kind) acting {
	formation := bullets.Single
	formation.Ring = count
	return func(w *World) {
		w.Bullets.Fire(&bullets.Volley{
			Kind: kinds[w.Tick%len(kinds)], Position: scene.Vec{Y: 64}, Formation: &formation,
			Speed: 1 + float64(w.Tick%17)/8, Angle: float64(w.Tick % 34 * 11),
		})
	}
}

func advance(t testing.TB, w *World, director Director, keys input.Keys, ticks int) {
	t.Helper()
	for range ticks {
		if err := w.Step(keys, director); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSteadyTicksDoNotAllocate(t *testing.T) {
	reaims := &bullets.Program{Steps: []bullets.Action{
		{Op: bullets.Wait, Count: bullets.Amount{Number: 30}},
		{Op: bullets.Adjust, Count: bullets.Amount{Number: 10}, Changes: [4]bullets.Change{base.Angle: {Base: bullets.Aimed}}},
	}}
	director := rings(60, kindWith(func(*bullets.Kind) {}), kindWith(func(k *bullets.Kind) { k.Turn, k.Life = 0.5, 200 }), kindWith(func(k *bullets.Kind) { k.Steps = reaims }))
	for _, mode := range []collision.Mode{collision.Auto, collision.Tree} {
		settings := testSettings()
		settings.Broadphase = mode
		w := New(settings)
		advance(t, w, director, input.Shoot, 3000)
		if allocations := testing.AllocsPerRun(1, func() { advance(t, w, director, input.Shoot, 1000) }); allocations != 0 {
			t.Errorf("%v: %v allocations in 1,000 ticks", mode, allocations)
		}
	}
}

func TestAPlainBulletFitsIn64Bytes(t *testing.T) {
	const count = 1_000_000
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before, w := heap(), New(testSettings())
	advance(t, w, rings(count/50, kindWith(func(*bullets.Kind) {})), 0, 50)
	if each := (heap() - before) / w.Census().Bullets; each > 64 || w.Census().Bullets != count {
		t.Errorf("%d bytes for each of %d bullets", each, w.Census().Bullets)
	}
}

// A copy's blocks have no spare room, so it fires a volley in other batches.
func TestACopyFiresTheSameSpray(t *testing.T) {
	spray := bullets.Single
	spray.Spray, spray.Scatter = 300, 90
	kind := kindWith(func(k *bullets.Kind) { k.Steps = &bullets.Program{} })
	fire := acting(func(w *World) { w.Bullets.Fire(&bullets.Volley{Kind: kind, Speed: 6, Formation: &spray}) })
	plain := acting(func(w *World) {
		w.Bullets.Fire(&bullets.Volley{Kind: kindWith(func(*bullets.Kind) {}), Speed: 6, Formation: &spray})
	})
	w, withoutSteps := New(testSettings()), New(testSettings())
	for range 100 {
		copied := w.Clone()
		advance(t, w, fire, 0, 1)
		advance(t, copied, fire, 0, 1)
		if advance(t, withoutSteps, plain, 0, 1); copied.Digest.Chain != w.Digest.Chain || withoutSteps.Digest.Chain != w.Digest.Chain {
			t.Fatalf("tick %d: %x, in a copy %x, without steps %x", w.Tick, w.Digest.Chain, copied.Digest.Chain, withoutSteps.Digest.Chain)
		}
	}
}

func TestWhatCouldHitIsKeptToBeDrawn(t *testing.T) {
	w := New(testSettings())
	advance(t, w, rings(2, kindWith(func(k *bullets.Kind) { k.Life = 1 }), kindWith(func(*bullets.Kind) {})), 0, 3)
	var ids []scene.ID
	var seen scene.Scene
	w.Clone().Fill(&seen)
	for _, b := range seen.Bullets {
		ids = append(ids, b.ID)
	}
	if !slices.Equal(ids, []scene.ID{3, 4, 5, 6}) {
		t.Errorf("drawn: %v", ids)
	}
}
