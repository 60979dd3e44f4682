package sim

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"stagerun/collision"
	"stagerun/internal/input"
)

func testSettings() Settings {
	return Settings{
		Width: 384, Height: 448, Margin: 32, Start: Vec{Y: -160}, Speed: 4, FocusSpeed: 2, HitRadius: 2, GrazeRadius: 16,
		Lives: 3, Invincible: true,
	}
}

// acting is a director that only acts.
type acting func(*World)

func (a acting) Direct(w *World, moment Moment) error {
	if moment == Act {
		a(w)
	}
	return nil
}

func kindWith(change func(*Kind)) *Kind {
	kind := DefaultKind()
	change(&kind)
	return kind.Seal()
}

func rings(count int, kinds ...*Kind) acting {
	formation := Single
	formation.Ring = count
	return func(w *World) {
		w.Fire(&Volley{
			Kind: kinds[w.Tick%len(kinds)], Position: Vec{Y: 64}, Formation: &formation,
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
	reaims := &Program{Steps: []Step{
		{Op: Wait, Count: Amount{Number: 30}},
		{Op: Adjust, Count: Amount{Number: 10}, Changes: [properties]Change{Angle: {Base: Aimed}}},
	}}
	director := rings(60, kindWith(func(*Kind) {}), kindWith(func(k *Kind) { k.Turn, k.Life = 0.5, 200 }), kindWith(func(k *Kind) { k.Steps = reaims }))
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
	advance(t, w, rings(count/50, kindWith(func(*Kind) {})), 0, 50)
	if each := (heap() - before) / w.Census().Bullets; each > 64 || w.Census().Bullets != count {
		t.Errorf("%d bytes for each of %d bullets", each, w.Census().Bullets)
	}
}

// A twin kind is the same to the hash, but lives in a pool of its own.
func TestLayoutChangesNoResult(t *testing.T) {
	kind, twin := kindWith(func(*Kind) {}), kindWith(func(*Kind) {})
	twin.key += 100
	one, two := New(testSettings()), New(testSettings())
	for range 400 {
		advance(t, one, rings(300, kind), input.Up, 1)
		advance(t, two, rings(300, kind, twin), input.Up, 1)
		if one.Hash() != two.Hash() || !slices.Equal(one.Contacts, two.Contacts) {
			t.Fatalf("tick %d differs", one.Tick)
		}
	}
	if len(two.bullets.pools) != 2 || one.Player.Hits == 0 || !slices.Equal(one.AppendBullets(nil, Bullets), two.AppendBullets(nil, Bullets)) {
		t.Errorf("%d pools, %d hits, or the bullets differ", len(two.bullets.pools), one.Player.Hits)
	}
}

// A copy's blocks have no spare room, so it deals a volley in other batches.
func TestACopyDealsTheSameSpray(t *testing.T) {
	spray := Single
	spray.Spray, spray.Scatter = 300, 90
	kind := kindWith(func(k *Kind) { k.Steps = &Program{} })
	fire := acting(func(w *World) { w.Fire(&Volley{Kind: kind, Speed: 6, Formation: &spray}) })
	plain := acting(func(w *World) { w.Fire(&Volley{Kind: kindWith(func(*Kind) {}), Speed: 6, Formation: &spray}) })
	w, withoutSteps := New(testSettings()), New(testSettings())
	for range 100 {
		copied := w.Clone()
		advance(t, w, fire, 0, 1)
		advance(t, copied, fire, 0, 1)
		if advance(t, withoutSteps, plain, 0, 1); copied.Hash() != w.Hash() || withoutSteps.Hash() != w.Hash() {
			t.Fatalf("tick %d: %x, in a copy %x, without steps %x", w.Tick, w.Hash(), copied.Hash(), withoutSteps.Hash())
		}
	}
}

func TestHashSeesTheSmallestChange(t *testing.T) {
	w := New(testSettings())
	advance(t, w, rings(100, kindWith(func(*Kind) {})), 0, 50)
	base := w.Clone()
	advance(t, base, nil, 0, 1)
	for name, change := range map[string]func(b *block){
		"one bit of one x":    func(b *block) { b.x[7] += b.x[7] / (1 << 22) },
		"two mirrored":        func(b *block) { b.y[1], b.y[2], b.dirY[1], b.dirY[2] = -b.y[1], -b.y[2], -b.dirY[1], -b.dirY[2] },
		"opposite nudges":     func(b *block) { b.x[1], b.x[2] = b.x[1]+0.25, b.x[2]-0.25 },
		"coordinates swapped": func(b *block) { b.x[1], b.y[1], b.dirX[1], b.dirY[1] = b.y[1], b.x[1], b.dirY[1], b.dirX[1] },
	} {
		changed := w.Clone()
		change(changed.bullets.blocks[1])
		if advance(t, changed, nil, 0, 1); changed.Hash() == base.Hash() {
			t.Errorf("%s: the hash is the same", name)
		}
	}
}

func TestDirectoryAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var d directory
	model, live := map[ID]place{}, []ID{}
	for step := range 200_000 {
		if len(live) == 0 || random.IntN(100) < 45+step/10_000%2*10 {
			d.reserve(len(live) + 1)
			p := place(1 + random.Uint32N(1000))
			live = append(live, d.issue(p))
			model[d.last] = p
		} else {
			// Mostly the young die, so that some outlive their slots.
			i := len(live) - 1 - random.IntN(min(len(live), 8))
			d.set(live[i], 0)
			delete(model, live[i])
			live = slices.Delete(live, i, i+1)
		}
		if id := ID(1 + random.Uint32N(uint32(d.last))); d.find(id) != model[id] {
			t.Fatalf("step %d: ID %d is at %d, want %d", step, id, d.find(id), model[id])
		}
	}
	var visited []ID
	for id := range d.all() {
		visited = append(visited, id)
	}
	if !slices.Equal(visited, live) || len(d.elderly) == 0 {
		t.Errorf("visited %d of %d, with %d elderly", len(visited), len(live), len(d.elderly))
	}
}

// BenchmarkMotionLoop is the loop alone: the limit for a whole tick.
func BenchmarkMotionLoop(b *testing.B) {
	for _, turn := range []float64{0, 0.5} {
		for _, count := range []int{2000, 10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("turn=%v/bullets=%d", turn, count), func(b *testing.B) {
				w := New(testSettings())
				advance(b, w, rings(count, kindWith(func(k *Kind) { k.Turn, k.Edge = turn, Keep })), 0, 1)
				p := w.bullets.pools[0]
				for b.Loop() {
					slices.Reverse(p.blocks)
					for i, block := range p.blocks {
						moveBlock(block, p.blocks[min(i+1, len(p.blocks)-1)], &p.motion)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/bullet")
			})
		}
	}
}

func TestATurningBulletKeepsItsSpeedForHours(t *testing.T) {
	w := New(testSettings())
	advance(t, w, rings(1, kindWith(func(k *Kind) { k.Turn = 3.3 })), 0, 1)
	advance(t, w, nil, 0, ticksBeforeTrueHeading+1000)
	if speed := w.AppendBullets(nil, Bullets)[0].Velocity.Length(); abs(speed-1) > 1e-4 {
		t.Errorf("its speed is %v", speed)
	}
}

func TestWhatCouldHitIsKeptToBeDrawn(t *testing.T) {
	w := New(testSettings())
	advance(t, w, rings(2, kindWith(func(k *Kind) { k.Life = 1 }), kindWith(func(*Kind) {})), 0, 3)
	var ids []ID
	for _, b := range w.Clone().WithEnded(w.AppendBullets(nil, Bullets)) {
		ids = append(ids, b.ID)
	}
	if !slices.Equal(ids, []ID{3, 4, 5, 6}) {
		t.Errorf("drawn: %v", ids)
	}
}

func TestKindsThatComeAndGoLeaveNoMemoryBehind(t *testing.T) {
	w, formation := New(testSettings()), Single
	formation.Ring = 200_000
	advance(t, w, acting(func(w *World) {
		w.Fire(&Volley{Kind: kindWith(func(k *Kind) { k.Radius, k.Life = float64(w.Tick+1), 1 }), Position: Vec{Y: 100}, Formation: &formation})
	}), 0, 30)
	bytes := 0
	for _, b := range w.bullets.blocks[1:] {
		bytes += b.bytes()
	}
	if bytes > 100<<20 {
		t.Errorf("%d MB", bytes>>20)
	}
}
