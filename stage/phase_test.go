package stage_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stagerun/stage"
)

func printedBy(t *testing.T, files map[string]string, options stage.Options) (string, *stage.Run) {
	t.Helper()
	var printed strings.Builder
	options.Print, options.Invincible = &printed, true
	run := start(t, load(t, files), options)
	if err := play(run, nil, 1000); err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(printed.String()), " "), run
}

const twoPhases = `[shared]
anger = 1
[[event]]
name = "boss"
pattern = "entrance.lua"
[[event.phase]]
name = "first"
pattern = "first.lua"
health = [10, 20, 30, 40]
duration = 100
damage_rate = 0.25
bonus = 7
drops = { power = 3 }
clear_to = "Score"
[[event.phase]]
name = "second"
pattern = "second.lua"
health = { easy = 1, Normal = 2, hard = 3, lunatic = 4 }
`

func TestAPhaseHasARateAndCanBeReadAndFinished(t *testing.T) {
	files := map[string]string{
		"stage.toml": twoPhases, "entrance.lua": "return function() shared.anger = 2 end",
		"first.lua": `return function() bullet {}:ring(0, 0, 0, 0, 4) boss():hurt(8) wait(30) print(shared.anger, phase.health, boss():health(), phase.time_left)
			boss():change { radius = 99 } player:scale_speed(0, 999) player:teleport(150, 200) phase:finish() end`,
		"second.lua": `return function() wait(99) boss():hurt(1) print(boss():health(), phase.time_left, player.power, player.score, player.hits) phase:finish(false) end`,
	}
	for want, options := range map[string]stage.Options{
		"2 20 18 70 1 nil 6 4047 0": {},
		"2 40 18 70 3 nil 6 4047 0": {Difficulty: "lunatic", From: "first", Health: 0.5},
	} {
		if got, run := printedBy(t, files, options); got != want || run.Result().Outcome != "cleared" {
			t.Errorf("got %q and %+v, want %q", got, run.Result(), want)
		}
	}
	if _, err := load(t, files).Start(stage.Options{From: "boss", Health: 0.5}); err == nil {
		t.Error("an event has no health to take a share of")
	}
}

func TestEventsShareValuesAndSignals(t *testing.T) {
	files := map[string]string{
		"stage.toml": "[shared]\nwind = 1\n[[event]]\npattern = 'a.lua'\n[[event]]\npattern = 'b.lua'\n[[event]]\npattern = 'old.lua'",
		"a.lua":      `return function() await("go") print(now(), shared.wind, pcall(function() return shared.wnid end)) end`,
		"b.lua":      `return function() wait(3) signal("go") wait(3) shared.wind = 4 broadcast("go") end`,
		"old.lua":    `shared = shared or { own = 9 } phase = 1 return function() print(shared.own, phase) end`,
	}
	if got, _ := printedBy(t, files, stage.Options{}); got != "9 1 6 4 false bad argument" {
		t.Error(got)
	}
}

func TestARandomKeyOutlastsANewName(t *testing.T) {
	draw := func(event string) string {
		printed, _ := printedBy(t, map[string]string{"stage.toml": "[[event]]\npattern = 'a.lua'\n" + event, "a.lua": "return function() print(math.random()) end"}, stage.Options{})
		return printed
	}
	if first := draw("name = 'old'"); first != draw("name = 'new'\nrandom_key = 'old'") || first == draw("name = 'new'") {
		t.Error("the key does not decide the stream")
	}
}

func TestADesyncNamesWhatWasChanged(t *testing.T) {
	const pattern = `return function() local b, e = bullet { values = { "v" } }:fire(0, 0, 0, 0), enemy {}:spawn(0, 99) wait(2) %s wait(9) end`
	for name, change := range map[string]string{
		"radius": "b:change({ radius = %d }, 5)", "life": "b:change { life = %d }", "damage_rate": "e:change { damage_rate = %d }", "v": "b:change { v = %d }",
		"wind": "shared.wind = %d", "frozen": "player:freeze(%d)", "time stopped": "stop_time(%d)", "speed scale": "player:scale_speed(%d, 9)",
	} {
		with := func(number int) *stage.Stage {
			return load(t, map[string]string{"main.lua": fmt.Sprintf(pattern, fmt.Sprintf(change, number))})
		}
		var recording bytes.Buffer
		run := start(t, with(4), stage.Options{})
		if err := errors.Join(run.Record(&recording), play(run, nil, 9), run.EndRecording(false)); err != nil {
			t.Fatal(err)
		}
		replay, _ := stage.ReadReplay(&recording, "")
		if c, err := replay.Against(with(5)); err != nil || c.Difference == nil || c.Difference.Values[0].Name != name {
			t.Errorf("%s: %v, %+v", name, err, c.Difference)
		}
	}
}

func TestLooksEaseAndFollowFormulas(t *testing.T) {
	run := start(t, load(t, map[string]string{"main.lua": `return function()
		bullet { size = 10, color = "#000000" }:fire(0, 0, 0, 0):change({ size = 30, color = "#646464", alpha = 0, spin = 4, stretch = 3 }, 20)
		bullet { layer = function(b) return -b.age end, spin = 3, alpha = 0.75 }:fire(0, 0, 0, 0)
		bullet { radius = 4, size = 8 }:fire(0, 0, 0, 0):change { radius = 8 }
		wait(99) end`}), stage.Options{})
	if err := play(run, nil, 10); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, b := range run.Scene(nil).Bullets {
		got = append(got, fmt.Sprintf("%.0f %d %v", b.Look.Size.Radius(), b.Look.Color.G, b.Style))
	}
	if want := []string{"20 50 {0.5 10 1 0}", "5 60 {0.25 30 0 -10}", "16 60 {0 0 0 0}"}; !slices.Equal(got, want) {
		t.Error(got)
	}
}

// The generator marks each look, so that it can be taken out.
func TestLooksChangeNoHash(t *testing.T) {
	look := regexp.MustCompile(`(?s)--\[\[look\]\].*?--\[\[end\]\]`)
	for seed := range *randomStages {
		files, inputs := randomStage(rand.New(rand.NewPCG(uint64(seed), 5)))
		with := start(t, load(t, files), stage.Options{})
		for name, text := range files {
			files[name] = look.ReplaceAllString(text, "")
		}
		without := start(t, load(t, files), stage.Options{})
		if a, b := play(with, inputs, 60), play(without, inputs, 60); a == nil && b == nil && with.Result() != without.Result() {
			t.Errorf("seed %d: %+v with looks, %+v without", seed, with.Result(), without.Result())
		}
	}
}

func TestWhatAnEntranceEasesIsTheSameInPractice(t *testing.T) {
	files := map[string]string{
		"stage.toml": "[[event]]\nname = 'boss'\npattern = 'in.lua'\n" +
			"[[event.phase]]\nname = 'a'\npattern = 'a.lua'\nhealth = 99\nduration = 20\n[[event.phase]]\nname = 'b'\npattern = 'a.lua'\nhealth = 99\nduration = 20",
		"in.lua": `return function() boss():change({ radius = 124, damage_rate = 0, damage_to = enemy {}:spawn(0, 0) }, 100) end`,
		"a.lua": `return function()
			local other = enemy { health = 9 }:spawn(0, 0) enemy { health = 9 }:spawn(0, 0)
			wait(10) boss():hurt(4) player:teleport(0, -99)
			local x, y = boss():position()
			local shot = bullet { damage = 1, radius = 0, life = 2 }:fire(x + 93, y, 0, 0)
			print(boss():health(), other:health()) wait() print(shot:alive()) end`,
	}
	for from, want := range map[string]string{"": "95 9 false 95 9 false", "a": "95 9 false 95 9 false", "b": "95 9 false"} {
		if got, _ := printedBy(t, files, stage.Options{From: from}); got != want {
			t.Errorf("from %q: got %q, want %q", from, got, want)
		}
	}
}
