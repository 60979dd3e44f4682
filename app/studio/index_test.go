package studio

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"stagerun/patterns"
	"stagerun/sim"
	"stagerun/stage"
)

// indexed is a viewer that has surveyed all of a replay.
func indexed(t testing.TB, replay *stage.Replay, b budget) *viewer {
	v, err := newViewer(replay, b)
	must(t, err)
	t.Cleanup(v.indexer.stop)
	for v.paused = true; !v.done; v.update(0) {
		time.Sleep(time.Millisecond)
	}
	must(t, v.failure)
	return v
}

func reach(t testing.TB, v *viewer, tick int) *sim.World {
	v.seek(tick)
	deadline := time.Now().Add(time.Minute)
	for v.update(0); !v.head.arrived(); v.update(0) {
		if time.Now().After(deadline) {
			t.Fatalf("stuck at tick %d on the way to %d", v.head.world.Tick, tick)
		}
		runtime.Gosched()
	}
	return v.head.world
}

// sight is what the hash leaves out but a picture shows.
func sight(w *sim.World) []any {
	return []any{w.Hash(), w.AppendBullets(nil, sim.Bullets), w.AppendBullets(nil, sim.Shots), append([]sim.Spark{}, w.Sparks...), w.Boss, w.Bomb, w.Player}
}

func TestSeekingEqualsPlayingFromTheStart(t *testing.T) {
	for _, entry := range patterns.List() {
		t.Run(entry.Name, func(t *testing.T) {
			length := 600
			if entry.Name == patterns.Showcase {
				length = 4 * 60 * sim.TicksPerSecond
			}
			replay, hashes := recorded(t, entry.Name, length)
			v, random := indexed(t, replay, defaultBudget), rand.New(rand.NewPCG(5, 6))
			ticks := []int{0, len(hashes) - 1, 59, 60, 61}
			for _, m := range v.sections {
				ticks = append(ticks, m.tick, random.IntN(len(hashes)))
			}
			want := map[int][]any{}
			run, err := replay.Start()
			must(t, err)
			for tick := range hashes {
				if tick > 0 {
					must(t, run.Step(replay.Inputs()[tick-1]))
				}
				if slices.Contains(ticks, tick) {
					want[tick] = sight(run.World())
				}
			}
			for _, i := range random.Perm(len(ticks)) {
				if !reflect.DeepEqual(sight(reach(t, v, ticks[i])), want[ticks[i]]) {
					t.Errorf("tick %d differs", ticks[i])
				}
			}
		})
	}
}

func TestASmallBudgetHoldsAndLosesNothing(t *testing.T) {
	replay, hashes := recorded(t, written(t, "rings.lua", rings), 3000)
	for name, b := range map[string]budget{
		"few anchors":  {anchors: 100 << 10, pages: 1 << 20, trail: 50 << 10},
		"few journals": {anchors: 1 << 20, pages: 150 << 10, trail: 1 << 20},
		"nothing":      {},
	} {
		t.Run(name, func(t *testing.T) {
			v, random := indexed(t, replay, b), rand.New(rand.NewPCG(7, 8))
			var ticks []int
			for tick := range 300 {
				ticks = append(ticks, 1500+tick)
			}
			for tick := range 300 {
				ticks = append(ticks, 3000-tick)
			}
			for range 30 {
				ticks = append(ticks, random.IntN(3001))
			}
			for _, tick := range ticks {
				if reach(t, v, tick).Hash() != hashes[tick] {
					t.Fatalf("tick %d differs", tick)
				}
			}
			v.indexer.stop()
			x, anchors, rest, largest := v.indexer.index, 0, 0, 0
			for _, p := range x.pages[1:] {
				if rest, largest = rest+p.bytes(), max(largest, p.keyBytes+p.journalBytes); p.anchor {
					anchors += p.keyBytes
				}
			}
			// The playhead's page is kept whatever it takes, and the one it has just left may be too.
			if anchors > b.anchors || rest > max(b.pages, 2*largest) {
				t.Errorf("it holds %d bytes of anchors and %d of pages", anchors, rest)
			}
			if reran := v.indexer.restored.Load() > 0; reran != (name != "few anchors") {
				t.Errorf("ran the scripts again: %v", reran)
			}
		})
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestTheBudgetIsTrueOfTheHeap(t *testing.T) {
	for name, fire := range map[string]string{
		"volleys":   "dot:ring(0, 0, 1, now(), 50)",
		"steps":     "slow:ring(0, 0, 1, now(), 20)",
		"singles":   "for i = 1, 40 do dot:fire(0, 0, 4, i):rotate(1) end",
		"new kinds": "for i = 1, 20 do bullet { color = i }:fire(0, 0, 4, i) end",
	} {
		t.Run(name, func(t *testing.T) {
			replay, _ := recorded(t, written(t, "p.lua", `local dot, slow = bullet {}, bullet { steps = { { wait = 500 }, { speed = 2 } } }
return function() while true do `+fire+` wait() end end`), 1800)
			const share = 4 << 20
			before := liveHeap()
			v := indexed(t, replay, budget{anchors: share, pages: share})
			v.indexer.stop()
			counted, held := v.indexer.anchorBytes+v.indexer.pageBytes, liveHeap()-before
			if t.Logf("counted %d, held %d", counted, held); counted > 2*share || held > counted*5/4 || held < counted/2 {
				t.Fail()
			}
			runtime.KeepAlive(v)
		})
	}
}
