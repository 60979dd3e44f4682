package stage_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"stagerun/stage"
)

const editedStage = `seed = 1
[[event]]
name = "first"
pattern = "a.lua"
args = { count = 3 }
at = 5
repeat = 2
[[event]]
name = "boss"
after = "first"
delay = 10
[[event.phase]]
name = "one"
pattern = "b.lua"
args = { count = 4 }
duration = 30
[[event.phase]]
name = "two"
pattern = "c.lua"
args = { count = 5 }
duration = 31
[[event]]
name = "late"
pattern = "a.lua"
args = { count = 6 }
at = 200
`

func editedFiles() map[string]string {
	const pattern = `return function(args) for i = 1, 4 do wait(5) require("%s")(args.count) end end`
	const module = `local b = bullet { life = 9 } return function(count) b:ring(0, 0, random(1, 2), 0, count) end`
	return map[string]string{
		"stage.toml": editedStage, "a.lua": fmt.Sprintf(pattern, "lib"), "b.lua": fmt.Sprintf(pattern, "lib"), "c.lua": fmt.Sprintf(pattern, "other"),
		"lib.lua": module, "other.lua": module,
	}
}

// Each edit names the last tick from which a run can go on. From every one that it can, it must equal a run from tick 0.
func TestAnEditedStageGoesOnFromTheLastTickBeforeItMatters(t *testing.T) {
	const phase = "[[event.phase]]\nname = 'new'\npattern = 'b.lua'\nargs = { count = 1 }\nduration = 9\n"
	for _, edit := range []struct {
		file, from, to string
		last           int
	}{
		{"stage.toml", "seed = 1", "# A comment moves every line.\nseed = 1", 237},
		{"stage.toml", "seed = 1", "seed = 2", 0},
		{"stage.toml", "seed = 1", "seed = 1\nduration = 100", 99},
		{"stage.toml", "count = 3", "count = 9", 5},
		{"stage.toml", "at = 5", "at = 3", 3},
		{"stage.toml", "repeat = 2", "repeat = 3", 47},
		{"stage.toml", "delay = 10", "delay = 20", 57},
		{"stage.toml", "count = 4", "count = 9", 117},
		{"stage.toml", "duration = 31", "duration = 50", 207},
		{"stage.toml", "at = 200", "at = 150", 150},
		{"stage.toml", "duration = 31\n", "duration = 31\n" + phase, 237},
		{"stage.toml", "[[event.phase]]\nname = \"two", phase + "[[event.phase]]\nname = \"two", 207},
		{"stage.toml", "[[event.phase]]\nname = \"two\"", "[[event]]\nat = 300", 146},
		{"lib.lua", "life = 9", "life = 8", 5},
		{"other.lua", "life = 9", "life = 8", 207},
		{"c.lua", "wait(5)", "wait(6)", 207},
	} {
		files := editedFiles()
		run, last := start(t, load(t, files), stage.Options{}), -1
		files[edit.file] = strings.Replace(files[edit.file], edit.from, edit.to, 1)
		edited := load(t, files)
		for fresh := start(t, edited, stage.Options{}); !run.Done(); _, _ = run.Step(0), fresh.Step(0) {
			resumed, ok := run.CloneOnto(edited, stage.Options{})
			if !ok {
				continue
			}
			if last++; last != run.Tick() || !reflect.DeepEqual(drawn(resumed), drawn(fresh)) || !slices.Equal(slices.Collect(resumed.Enemies()), slices.Collect(fresh.Enemies())) {
				t.Fatalf("%q: at tick %d it goes on, and looks different or follows a refusal", edit.to, run.Tick())
			}
			whole := fresh.Clone()
			if err := errors.Join(play(resumed, nil, 999), play(whole, nil, 999)); err != nil || resumed.Result() != whole.Result() {
				t.Fatalf("%q from tick %d: %v, %+v, want %+v", edit.to, run.Tick(), err, resumed.Result(), whole.Result())
			}
		}
		if last != edit.last {
			t.Errorf("%q: it goes on from tick %d at the latest, want %d", edit.to, last, edit.last)
		}
	}
}

func TestRandomStagesGoOnAfterAnEditAsFromTheStart(t *testing.T) {
	for seed := range *randomStages {
		random := rand.New(rand.NewPCG(uint64(seed), 4))
		files, inputs := randomStage(random)
		run := start(t, load(t, files), stage.Options{Invincible: true})
		files["b.lua"] = expand(random, "<pattern>", 0)
		edited := load(t, files)
		var resumed *stage.Run
		for run.Tick() < 100 {
			next, ok := run.CloneOnto(edited, stage.Options{Invincible: true})
			if !ok {
				break
			}
			resumed, _ = next, play(run, inputs, run.Tick()+5)
		}
		fresh := start(t, edited, stage.Options{Invincible: true})
		if a, b := play(resumed, inputs, 100), play(fresh, inputs, 100); fmt.Sprint(a) != fmt.Sprint(b) || resumed.Result() != fresh.Result() {
			t.Errorf("seed %d: %v, %+v; want %v, %+v", seed, a, resumed.Result(), b, fresh.Result())
		}
	}
}
