package bullets

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// harness is a store with no rules around it. It counts what touches the player.
type harness struct {
	*Store
	contacts []base.Ref
	// skipsIdle leaves out the passes that a world does, and skipped counts them.
	skipsIdle bool
	skipped   int
}

func newHarness() *harness {
	start := Vec{Y: -160}
	ctx := &base.Context{PlayerPath: collision.Move(start, start), Settings: scene.Settings{
		Width: 384, Height: 448, Margin: 32, HitRadius: 2, GrazeRadius: 16, Invincible: true,
	}}
	ctx.BeginStep()
	return &harness{Store: NewStore(ctx, base.Bullets)}
}

func (*harness) MayHit(base.Ref) bool              { return true }
func (b *harness) Hit(by base.Ref, _ scene.Origin) { b.contacts = append(b.contacts, by) }
func (b *harness) Graze(by base.Ref, _ scene.Origin, _ scene.Look) {
	b.contacts = append(b.contacts, by)
}

func (b *harness) copy() *harness {
	ctx := b.ctx.Clone()
	return &harness{Store: b.Clone(&ctx)}
}

func kindWith(change func(*Kind)) *Kind {
	kind := DefaultKind()
	change(&kind)
	return kind.Seal()
}

func plain() *Kind { return kindWith(func(*Kind) {}) }

// advance makes some steps, and in each fires a ring of the next of the kinds.
func (b *harness) advance(ticks, ring int, kinds ...*Kind) {
	formation := Single
	formation.Ring = ring
	for c := b.ctx; ticks > 0; ticks-- {
		c.BeginStep()
		b.pass(b.BeginStep)
		if ring > 0 {
			b.Fire(&Volley{Kind: kinds[c.Tick%len(kinds)], Position: Vec{Y: 64}, Formation: &formation, Speed: 1 + float64(c.Tick%17)/8, Angle: float64(c.Tick % 34 * 11)})
		}
		b.pass(func() { b.Steer(nil) })
		b.pass(b.Move)
		c.Moves++
		b.pass(func() { b.TouchPlayer(b) })
		b.pass(b.Cull)
		b.pass(b.Hash)
		c.Tick++
	}
}

func (b *harness) pass(run func()) {
	if b.skipsIdle && b.IsIdle() {
		b.skipped++
	} else {
		run()
	}
}

func TestIdlingChangesNoResult(t *testing.T) {
	kinds := []*Kind{
		plain(), kindWith(func(k *Kind) { k.Life = 1 }), kindWith(func(k *Kind) { k.Delay, k.Life = 5, 20 }), kindWith(func(k *Kind) { k.Life = 700 }),
	}
	random, busy, idle := rand.New(rand.NewPCG(1, 2)), newHarness(), newHarness()
	idle.skipsIdle = true
	for tick := range 30_000 {
		ring, kind := 0, kinds[random.IntN(len(kinds))]
		if random.IntN(400) == 0 {
			ring = 30
		}
		busy.advance(1, ring, kind)
		idle.advance(1, ring, kind)
		if busy.ctx.Digest != idle.ctx.Digest || len(busy.pools) != len(idle.pools) || !slices.Equal(busy.AppendSeen(nil), idle.AppendSeen(nil)) {
			t.Fatalf("at tick %d the hashes, the pools or the bullets differ", tick)
		}
	}
	if idle.skipped < 10_000 {
		t.Errorf("only %d passes were skipped", idle.skipped)
	}
}

// A twin kind is the same to the hash, but lives in a pool of its own.
func TestLayoutChangesNoResult(t *testing.T) {
	kind, twin := plain(), plain()
	twin.key += 100
	one, two := newHarness(), newHarness()
	one.advance(400, 300, kind)
	two.advance(400, 300, kind, twin)
	if one.ctx.Digest != two.ctx.Digest || !slices.Equal(one.contacts, two.contacts) || !slices.Equal(one.AppendSeen(nil), two.AppendSeen(nil)) {
		t.Error("the hashes, the contacts or the bullets differ")
	}
	if len(two.pools) != 2 || len(one.contacts) == 0 {
		t.Errorf("%d pools, %d contacts", len(two.pools), len(one.contacts))
	}
}

func TestHashSeesTheSmallestChange(t *testing.T) {
	w := newHarness()
	w.advance(50, 100, plain())
	same := w.copy()
	same.advance(1, 0)
	for name, change := range map[string]func(b *block){
		"one bit of one x":    func(b *block) { b.x[7] += b.x[7] / (1 << 22) },
		"two mirrored":        func(b *block) { b.y[1], b.y[2], b.dirY[1], b.dirY[2] = -b.y[1], -b.y[2], -b.dirY[1], -b.dirY[2] },
		"opposite nudges":     func(b *block) { b.x[1], b.x[2] = b.x[1]+0.25, b.x[2]-0.25 },
		"coordinates swapped": func(b *block) { b.x[1], b.y[1], b.dirX[1], b.dirY[1] = b.y[1], b.x[1], b.dirY[1], b.dirX[1] },
	} {
		changed := w.copy()
		change(changed.blocks[1])
		if changed.advance(1, 0); changed.ctx.Digest == same.ctx.Digest {
			t.Errorf("%s: the hash is the same", name)
		}
	}
}

func TestTheCheckFindsNaN(t *testing.T) {
	w := newHarness()
	w.advance(1, 3, plain())
	w.blocks[1].dirY[2] = float32(math.NaN())
	defer func() {
		if found := recover() != nil; found != base.Checks {
			t.Errorf("found: %t", found)
		}
	}()
	w.advance(1, 0)
}

func TestATurningBulletKeepsItsSpeedForHours(t *testing.T) {
	w := newHarness()
	w.advance(1, 1, kindWith(func(k *Kind) { k.Turn = 3.3 }))
	w.advance(ticksBeforeTrueHeading+1000, 0)
	if velocity, _ := w.Velocity(1); abs(velocity.Length()-1) > 1e-4 {
		t.Errorf("its speed is %v", velocity.Length())
	}
}

func TestKindsThatComeAndGoLeaveNoMemoryBehind(t *testing.T) {
	w, bytes := newHarness(), 0
	for i := range 30 {
		w.advance(1, 200_000, kindWith(func(k *Kind) { k.Radius, k.Life = float64(i+1), 1 }))
	}
	for _, b := range w.blocks[1:] {
		bytes += b.bytes()
	}
	if bytes > 100<<20 {
		t.Errorf("%d MB", bytes>>20)
	}
}

func TestColumnsHoldEveryHostileBullet(t *testing.T) {
	w := newHarness()
	w.advance(20, 300, plain(), kindWith(func(k *Kind) { k.Delay = 5 }), kindWith(func(k *Kind) { k.AccelY = -0.1 }), kindWith(func(k *Kind) { k.Harmless = true }))
	left := map[[2]Vec]int{}
	for b := range w.All {
		if b.Hostile {
			left[[2]Vec{b.Position, b.Velocity}]++
		}
	}
	for c := range w.Columns {
		for i := range c.X {
			left[[2]Vec{{X: c.X[i], Y: c.Y[i]}, c.Velocity(i)}]--
		}
	}
	if maps.DeleteFunc(left, func(_ [2]Vec, count int) bool { return count == 0 }); len(left) > 0 || w.hostile == 0 {
		t.Errorf("%d of %d differ", len(left), w.hostile)
	}
}

func TestDirectoryAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var d directory
	model, live := map[scene.ID]location{}, []scene.ID{}
	for step := range 200_000 {
		if len(live) == 0 || random.IntN(100) < 45+step/10_000%2*10 {
			d.reserve(len(live) + 1)
			p := location(1 + random.Uint32N(1000))
			live = append(live, d.issue(p, 1))
			model[d.last] = p
		} else {
			// Mostly the young die, so that some outlive their slots.
			i := len(live) - 1 - random.IntN(min(len(live), 8))
			d.set(live[i], 0)
			delete(model, live[i])
			live = slices.Delete(live, i, i+1)
		}
		if id := scene.ID(1 + random.Uint32N(uint32(d.last))); d.find(id) != model[id] {
			t.Fatalf("step %d: ID %d is at %d, want %d", step, id, d.find(id), model[id])
		}
	}
	var visited []scene.ID
	for id := range d.all() {
		visited = append(visited, id)
	}
	if !slices.Equal(visited, live) || len(d.overflow) == 0 {
		t.Errorf("visited %d of %d, with %d overflow", len(visited), len(live), len(d.overflow))
	}
}

// BenchmarkMotionLoop is the loop alone: the limit for a whole tick.
func BenchmarkMotionLoop(b *testing.B) {
	for _, turn := range []float64{0, 0.5} {
		for _, count := range []int{2000, 10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("turn=%v/bullets=%d", turn, count), func(b *testing.B) {
				w := newHarness()
				w.advance(1, count, kindWith(func(k *Kind) { k.Turn, k.Edge = turn, Keep }))
				p := w.pools[0]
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
