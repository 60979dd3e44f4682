package stage_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	scenes "stagerun/sim/scene"
	"stagerun/stage"
)

func showStage(t *testing.T, replacements ...string) *stage.Stage {
	return load(t, map[string]string{"stage.toml": strings.NewReplacer(replacements...).Replace(`background = "stars"
		[[event]]
		name = "wave"
		at = 10
		duration = 30
		pattern = "a.lua"
		background = "clouds"
		say = [{ text = "one", ticks = 5 }, "two"]
		[[event]]
		name = "boss"
		after = "wave"
		shake = 6
		phase = [
			{ name = "first", pattern = "a.lua", duration = 50, bonus = 700, background = "grid" },
			{ name = "second", pattern = "a.lua", duration = 50, health = 9, announce = true },
		]`),
		"a.lua": `return function() wait(20) wait(say("lua", { ticks = 7 })) say("after") wait(99) end`,
	})
}

func describeShow(run *stage.Run) string {
	show := run.Scene(nil).Show
	return fmt.Sprintf("%s@%d %s %v %v %s", scenes.SceneryNames[show.Background[0].Scenery], show.Changed, show.Line.Text, show.Shake.At(run.Tick()), show.Announced, show.Phase.Name)
}

func stepTo(t *testing.T, run *stage.Run, tick int) *stage.Run {
	for run.Tick() < tick && !run.Done() {
		if err := run.Step(0); err != nil {
			t.Fatal(err)
		}
	}
	return run
}

func TestWhatShowsWhen(t *testing.T) {
	run := start(t, showStage(t), stage.Options{})
	for _, c := range []struct {
		tick int
		want string
	}{
		{10, "stars@0  0 false "}, {14, "clouds@10 one 0 false "}, {15, "clouds@10 two 0 false "}, {37, "clouds@10 lua 0 false "},
		{55, "clouds@10 after 3 false "}, {101, "grid@100 after 0 true "}, {150, "clouds@150 after 0 false first"},
	} {
		if got := describeShow(stepTo(t, run, c.tick)); got != c.want {
			t.Errorf("tick %d: got %q, want %q", c.tick, got, c.want)
		}
	}
	if got := describeShow(stepTo(t, start(t, showStage(t), stage.Options{From: "second"}), 1)); got != "clouds@0  0 true " {
		t.Errorf("practice has %q", got)
	}
}

func TestAnEditedLookNeedsNoRerun(t *testing.T) {
	edited := showStage(t, `"clouds"`, `"forest"`, `"grid"`, `"mandala"`, `"two"`, `"three"`, "shake = 6", "shake = 2", "announce = true", "")
	for _, tick := range []int{20, 55, 120, 160, 220} {
		carried, ok := stepTo(t, start(t, showStage(t), stage.Options{}), tick).CloneOnto(edited, stage.Options{})
		if want := describeShow(stepTo(t, start(t, edited, stage.Options{}), tick)); !ok || describeShow(carried) != want {
			t.Errorf("tick %d: carried over is %v, and must show %q", tick, ok, want)
		}
	}
}

func TestTheEpilogueLeavesTheRunAlone(t *testing.T) {
	run := stepTo(t, start(t, showStage(t), stage.Options{}), 200)
	if run.Epilogue() != nil {
		t.Error("a run under way has an epilogue")
	}
	result := stepTo(t, run, 9999).Result()
	s := run.Epilogue().Scene(9999, nil)
	if got := fmt.Sprint(s.Tick, *s.Show.Ending); got != "500 {260 true [{first 100 150 true 700} {second 210 260 false 0}]}" || run.Result() != result || run.Tick() != 260 {
		t.Errorf("got %s, and the run is at %+v", got, run.Result())
	}
	eachRandomStage(t, func(t *testing.T, s *stage.Stage, inputs []stage.Keys, options stage.Options, _ *rand.Rand) {
		options.Lives = new(1)
		run := start(t, s, options)
		for !run.Done() && run.Result().BulletTicks < 20_000 {
			_ = run.Step(inputs[run.Tick()])
		}
		if epilogue := run.Epilogue(); epilogue != nil {
			before := drawn(run)
			if after := epilogue.Scene(60, nil); after.Player.Score != before.Player.Score || !reflect.DeepEqual(drawn(run), before) {
				t.Error("the epilogue changed the score or the run")
			}
		}
	})
}
