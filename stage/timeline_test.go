package stage_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"stagerun/stage"
)

var timelinePatterns = map[string]string{
	"nap.lua":     `return function(args) wait(args.ticks) end`,
	"endless.lua": `return function() enemy {}:spawn(100, 100) bullet {}:fire(0, 0, 4, 90) while true do wait() end end`,
	"wave.lua":    `return function() enemy { life = 50 }:spawn(100, 100) end`,
	"attack.lua":  `return function() boss():task(function() while true do bullet { immune = true }:fire(100, 0, 0, 0) wait(10) end end) end`,
	"strike.lua":  `return function() bullet {}:fire(player.x, player.y, 0, 0) end`,
	"emit.lua":    `return function() emitter { steps = { times = 5, { wait = 10 } } }:fire(0, 0, 0, 0) end`,
	"nest.lua":    `return function() emitter { steps = { { fire = emitter { steps = { forever = true, { wait = 9 } } } } } }:fire(0, 0, 0, 0) wait(99) end`,
	"flee.lua":    `return function() wait(5) boss():kill() end`,
	"late.lua":    `return function() on_graze(boss) bullet { life = 20 }:fire(10, -100, 4, 270) end`,
	"count.lua":   `runs = (runs or 0) + 1 return function() print(runs, math.random(1e9)) end`,
}

func withPatterns(t *testing.T, toml string) *stage.Stage {
	files := map[string]string{"stage.toml": strings.ReplaceAll(toml, ";", "\n")}
	for name, text := range timelinePatterns {
		files[name] = text
	}
	return load(t, files)
}

const bossStage = `[[event]]; name = "boss"
[[event.phase]]; name = "one"; pattern = "attack.lua"; health = 20; duration = 200; bonus = 7000000
[[event.phase]]; name = "hard"; pattern = "attack.lua"; duration = 10; difficulties = ["hard"]
[[event.phase]]; name = "two"; pattern = "attack.lua"; duration = 100; bonus = 1000000
[[event]]; name = "end"; after = "boss"; pattern = "nap.lua"`

func TestTimeline(t *testing.T) {
	for _, c := range []struct {
		name, toml, keys, want string
		options                stage.Options
	}{
		{
			name: "after counts from the end",
			toml: `[[event]]; name = "a"; at = 5; pattern = "nap.lua"; args = { ticks = 10 }
				[[event]]; name = "b"; after = "a"; delay = 4; pattern = "emit.lua"`,
			want: "a 5, /a 16, b 20, /b 71, cleared 71",
		},
		{
			name: "a duration ends tasks and enemies, and bullets fly on",
			toml: `[[event]]; name = "a"; duration = 30; pattern = "endless.lua"`,
			want: "a 0, /a 30, cleared 73",
		},
		{
			name: "a duration also ends the emitters that steps fired",
			toml: `[[event]]; name = "a"; duration = 30; pattern = "nest.lua"`,
			want: "a 0, /a 30, cleared 30",
		},
		{
			name: "a boss that a script removes is not captured",
			toml: `[[event]]; name = "boss"; [[event.phase]]; name = "a"; pattern = "flee.lua"; health = 9; bonus = 1000000`,
			want: "boss 0, a 60, /a 66, /boss 66, cleared 66",
		},
		{
			name: "a phase that its event cuts short is not outlasted",
			toml: `[[event]]; name = "boss"; duration = 70; [[event.phase]]; name = "a"; pattern = "attack.lua"; duration = 99; bonus = 1000000`,
			want: "boss 0, a 60, /a 70, /boss 70, cleared 70",
		},
		{
			name: "a stand-in boss does not outlast the callback of an event that has ended",
			toml: `[[event]]; name = "a"; pattern = "late.lua"`,
			want: "a 0, /a 1, cleared 20",
		},
		{
			name: "waiting for a wave, twice",
			toml: `[[event]]; name = "a"; pattern = "wave.lua"; wait_for_enemies = true; repeat = 2`,
			want: "a 0, /a 50, a 50, /a 100, cleared 100",
		},
		{
			name: "a stage with a duration runs to its end",
			toml: `duration = 90; [[event]]; name = "a"; pattern = "wave.lua"`,
			want: "a 0, /a 1, cleared 90",
		},
		{
			name: "the last life",
			toml: `[player]; lives = 1; bombs = 0; [[event]]; name = "a"; pattern = "strike.lua"; [[event]]; at = 99; pattern = "nap.lua"`,
			want: "a 0, hit 1, /a 1, game_over 1",
		},
		{
			name: "a hit in the last step still takes its life",
			toml: `[player]; lives = 1; [[event]]; name = "a"; pattern = "strike.lua"`,
			want: "a 0, hit 1, /a 1, game_over 1",
		},
		{
			name: "phases time out, and only one without health is captured so", toml: bossStage,
			want: "boss 0, one 60, /one 260, two 320, /two* 420, /boss 420, end 420, /end 422, cleared 422, 1 million",
		},
		{
			name: "a phase ends on health", toml: bossStage, keys: "60; 900 shoot focus", options: stage.Options{Difficulty: "Hard"},
			want: "boss 0, one 60, /one* 114, hard 174, /hard* 184, two 244, /two* 344, /boss 344, end 344, /end 346, cleared 346, 8 million",
		},
		{
			name: "practice starts at a phase, and a bomb spoils its bonus", toml: bossStage, keys: "1 bomb", options: stage.Options{From: "two"},
			want: "boss 0, two 0, bomb 1, /two 100, /boss 100, end 100, /end 102, cleared 102",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			run := start(t, withPatterns(t, c.toml), c.options)
			var got []string
			run.OnMark = func(m stage.Mark) {
				name := m.Name
				if name == "" {
					name = string(m.Kind)
				} else if strings.HasSuffix(string(m.Kind), "_end") {
					name = "/" + name
				}
				if m.Captured {
					name += "*"
				}
				got = append(got, fmt.Sprint(name, " ", m.Tick))
			}
			if err := play(run, keys(t, c.keys), 1000); err != nil {
				t.Fatal(err)
			}
			got = append(got, fmt.Sprint(run.Result().Outcome, " ", run.Tick()))
			if millions := run.Result().Score / 1e6; millions > 0 {
				got = append(got, fmt.Sprint(millions, " million"))
			}
			if text := strings.Join(got, ", "); text != c.want {
				t.Errorf("got  %s\nwant %s", text, c.want)
			}
		})
	}
}

func TestEachEventHasItsOwnGlobalsAndStream(t *testing.T) {
	printed := func(toml string) []string {
		var out strings.Builder
		if err := play(start(t, withPatterns(t, toml), stage.Options{Print: &out}), nil, 100); err != nil {
			t.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(out.String()), "\n")
	}
	const b = `[[event]]; name = "b"; at = 5; repeat = 2; pattern = "count.lua"`
	alone, second := printed(b), printed(`[[event]]; name = "a"; pattern = "count.lua"; `+b)
	if alone[0] == alone[1] || second[0] == alone[0] || second[1] != alone[0] || second[2] != alone[1] || !strings.HasPrefix(second[2], "1\t") {
		t.Errorf("alone %q, after another %q", alone, second)
	}
}

func TestShortTasksLeaveAFlatHeap(t *testing.T) {
	run := start(t, load(t, map[string]string{"main.lua": `
		local brief = bullet { life = 3, harmless = true, steps = { { await = "never" } } }
		local sleeper = bullet { life = 1e6, harmless = true, steps = { { wait = 1e6 } } }
		return function()
		  while true do
		    for _ = 1, 50 do sleeper:fire(0, 0, 999, 0):task(function() wait(1e6) end) end
		    for _ = 1, 50 do task(function() wait(2) end) end
		    brief:ring(0, 0, 1, 0, 50):task(function() await("never") end)
		    wait()
		  end
		end`}), stage.Options{})
	heapAt := func(tick int) int {
		if err := play(run, nil, tick); err != nil {
			t.Fatal(err)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	if early, late := heapAt(1024), heapAt(4096); late-early > 1_000_000 {
		t.Errorf("450,000 tasks grew the heap from %d to %d bytes", early, late)
	}
	runtime.KeepAlive(run)
}
