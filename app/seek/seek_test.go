package seek

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"stagerun/patterns"
	"stagerun/stage"
)

var invincible = stage.Options{Invincible: true}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// loaded is a stage from names and texts. The first is its entry.
func loaded(files ...string) *stage.Stage {
	folder := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return must(stage.LoadFS(folder, files[0]))
}

func wandering(seed uint64, ticks int) (keys []stage.Keys) {
	for random := rand.New(rand.NewPCG(seed, 2)); len(keys) < ticks; {
		keys = append(keys, slices.Repeat([]stage.Keys{stage.Keys(random.IntN(int(stage.Bomb)))}, 1+random.IntN(20))...)
	}
	return keys[:ticks]
}

// extend also keeps a copy every 50 ticks, so that tests do not depend on the speed of the machine.
func extend(h *History, tick int) *History {
	for h.Tick() < tick && !h.run.Done() {
		if h.Step(); h.Tick()%50 == 0 && !h.run.Done() && h.keyframes[len(h.keyframes)-1].run.Tick() < h.Tick() {
			h.keep()
		}
	}
	return h
}

// sight is all that a picture shows, and the hash.
func sight(run *stage.Run) []any {
	scene := run.Scene(nil)
	// A copy has no quadtree until it steps.
	scene.Counters.Nodes, scene.Counters.Depth = 0, 0
	return []any{run.Result(), scene}
}

// checkSeeks compares a cursor, which is never given any time, with a run from tick 0.
func checkSeeks(t *testing.T, h *History) {
	t.Helper()
	random, end := rand.New(rand.NewPCG(5, 6)), h.Tick()
	ticks := []int{end, 0, min(50, end)}
	for range 8 {
		tick := random.IntN(end + 1)
		ticks = append(ticks, tick, max(tick-1, 0), max(tick-9, 0), min(tick+1, end))
	}
	want, run := map[int][]any{}, must(h.setup.stage.Start(h.setup.options))
	for tick := range end + 1 {
		if slices.Contains(ticks, tick) {
			want[tick] = sight(run)
		}
		_ = run.Step(h.keyAt(tick))
	}
	c := h.Cursor()
	for _, tick := range ticks {
		// A seek that was left halfway must not mislead the next.
		c.Target = random.IntN(end + 1)
		c.Move(time.Time{})
		for c.Target = tick; !c.Arrived(); {
			c.Move(time.Time{})
		}
		if !reflect.DeepEqual(sight(c.Run()), want[tick]) {
			t.Fatalf("tick %d differs", tick)
		}
	}
}

func TestSeekingEqualsPlayingFromTheStart(t *testing.T) {
	for _, entry := range patterns.List() {
		t.Run(entry.Name, func(t *testing.T) {
			length := 600
			if entry.Name == patterns.Showcase {
				length = 4 * 60 * stage.TicksPerSecond
			}
			checkSeeks(t, extend(must(New(must(stage.Load(entry.Name)), invincible, wandering(1, length))), length))
		})
	}
}

const (
	rings = `local dot = bullet { radius = 9, turn = 0.1 }
return function(args) while true do dot:ring(0, -100, 2, random(0, 360), args.count or 12) wait(5) end end`
	// The boss sits on the player, so that there are hits whose source is a line of the stage file.
	fight = `[[event]]
name = "wave"
pattern = "wave.lua"
duration = 130
[[event]]
name = "boss"
after = "wave"
[event.boss]
radius = 400
[[event.phase]]
name = "one"
pattern = "one.lua"
duration = 200
[[event.phase]]
name = "two"
pattern = "two.lua"
duration = 200
`
)

func fightWith(file, text string) *stage.Stage {
	return loaded("stage.toml", fight, "wave.lua", rings, "one.lua", rings, "two.lua", rings, file, text)
}

// checkEqualsRerun compares a history's marks, and the bytes of a recording started only now, with a run from tick 0.
func checkEqualsRerun(t *testing.T, h *History) {
	t.Helper()
	var got, want bytes.Buffer
	rerun := must(New(h.setup.stage, h.setup.options, h.keys))
	_ = rerun.run.Record(&want)
	extend(rerun, h.Tick())
	late := h.run.Clone()
	_, _, _ = late.Record(&got), late.EndRecording(true), rerun.run.EndRecording(true)
	if !bytes.Equal(got.Bytes(), want.Bytes()) || !slices.Equal(h.marks, rerun.marks) {
		t.Errorf("at tick %d, the same recording: %v; the same marks: %v", h.Tick(), bytes.Equal(got.Bytes(), want.Bytes()), slices.Equal(h.marks, rerun.marks))
	}
	if _, err := must(stage.ReadReplay(&got, "late")).Verify(stage.Options{}, nil); err != nil {
		t.Error(err)
	}
	checkSeeks(t, h)
}

func TestAnEditResumesFromTheLastCopyBeforeItMatters(t *testing.T) {
	const end = 520
	original, denser := fightWith("two.lua", rings), strings.Replace(rings, "12", "13", 1)
	h := extend(must(New(original, invincible, wandering(1, end))), end)
	if !slices.ContainsFunc(h.marks, func(m stage.Mark) bool { return m.Source.File == "stage.toml" }) {
		t.Fatal("the boss hit nobody")
	}
	start := func(name string) int {
		return h.marks[slices.IndexFunc(h.marks, func(m stage.Mark) bool { return m.Name == name })].Tick
	}
	for name, c := range map[string]struct {
		edited  *stage.Stage
		matters int
	}{
		"the last phase":    {fightWith("two.lua", denser), start("two")},
		"its args":          {fightWith("stage.toml", fight+"args = { count = 5 }"), start("two")},
		"the first phase":   {fightWith("one.lua", denser), start("one")},
		"the first event":   {fightWith("wave.lua", denser), 0},
		"the seed":          {fightWith("stage.toml", "seed = 7\n"+fight), 0},
		"lines moving down": {fightWith("stage.toml", "\n\n"+fight), end},
	} {
		t.Run(name, func(t *testing.T) {
			b := must(h.Branch(c.edited, invincible, h.Keys(), end))
			if want := h.keyframes[h.keyframeAt(c.matters)].run.Tick(); b.Tick() != want {
				t.Errorf("it resumes at tick %d, want %d", b.Tick(), want)
			}
			checkEqualsRerun(t, extend(b, end))
			checkEqualsRerun(t, extend(must(b.Branch(original, invincible, b.Keys(), end)), end))
		})
	}
	checkEqualsRerun(t, h)
}

func TestBranchesOfBranchesEqualReruns(t *testing.T) {
	stages := []*stage.Stage{fightWith("two.lua", rings), fightWith("two.lua", "return function() end"), fightWith("one.lua", rings+"\n")}
	choices := []stage.Options{invincible, invincible, invincible, {Invincible: true, From: "two"}, {Invincible: true, Difficulty: "hard"}, {}}
	h, random := must(New(stages[0], invincible, nil)), rand.New(rand.NewPCG(3, 4))
	for round := range 40 {
		tick := random.IntN(550)
		keys := slices.Concat(h.Keys()[:min(random.IntN(900), len(h.Keys()))], wandering(uint64(round), random.IntN(200)))
		h = extend(must(h.Branch(stages[random.IntN(len(stages))], choices[random.IntN(len(choices))], keys, tick)), tick)
		for _, key := range wandering(uint64(round), random.IntN(100)) {
			h.Play(key)
		}
		if checkEqualsRerun(t, h); t.Failed() {
			t.Fatal("in round", round)
		}
	}
}

func TestThinningKeepsCopiesWhereTicksAreSlow(t *testing.T) {
	h := must(New(loaded("p.lua", rings), invincible, nil))
	extend(h, 300)
	h.Budget = 20 * h.run.Clone().Bytes()
	for h.Tick() < 2300 {
		if _ = h.run.Step(0); h.Tick() > 1300 && h.Tick() <= 1500 {
			h.cost += time.Second
		}
		if h.cost += time.Millisecond; h.Tick()%5 == 0 {
			h.keep()
		}
	}
	if slow := h.keyframeAt(1500) - h.keyframeAt(1300); h.bytes > h.Budget || slow < len(h.keyframes)-4 || slow < 12 {
		t.Errorf("%d of %d copies are in the slow part, in %d bytes of %d", slow, len(h.keyframes), h.bytes, h.Budget)
	}
	checkSeeks(t, h)
	h.Budget = 0
	if extend(h, 2400); len(h.keyframes) != 2 {
		t.Errorf("%d copies with no budget", len(h.keyframes))
	}
	checkSeeks(t, h)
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
		"tasks":     "dot:ring(0, 0, 2, now(), 5):task(function() wait(1000) end)",
		"new kinds": "for i = 1, 20 do bullet { color = i }:fire(0, 0, 4, i) end",
	} {
		t.Run(name, func(t *testing.T) {
			h := must(New(loaded("p.lua", `local dot, slow = bullet {}, bullet { steps = { { wait = 500 }, { speed = 2 } } }
return function() while true do `+fire+` wait() end end`), invincible, nil))
			h.Budget = 4 << 20
			extend(h, 3000)
			with := liveHeap()
			h.keyframes = nil
			if held := with - liveHeap(); h.bytes > h.Budget || held > h.bytes*5/4 || held < h.bytes/2 {
				t.Errorf("counted %d, held %d", h.bytes, held)
			}
			runtime.KeepAlive(h)
		})
	}
}
