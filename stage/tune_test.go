package stage_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stagerun/stage"
)

// Each number changes when the practiced phase starts, where its boss is, or what is fired.
const tunedStage = `[player]
pattern = "fire.lua"
args.count = 2
[[event]]
name = "first"
pattern = "wait.lua"
args.ticks = 11
[[event]]
name = "boss"
after = "first"
pattern = "enter.lua"
args.x = 13.0
[[event.phase]]
name = "one"
pattern = "fire.lua"
args.count = 4
duration = 30
`

func TestATunedStageIsTheStageOfTheEditedFile(t *testing.T) {
	files := map[string]string{
		"stage.toml": tunedStage, "wait.lua": `return function(args) wait(args.ticks) end`,
		"enter.lua": `return function(args) boss():move(args.x, 50, 5) wait(70) end`,
		"fire.lua":  `return function(args) bullet{}:ring(0, 0, 1, now(), args.count) end`,
	}
	loaded := load(t, files)
	edits := []struct{ from, to string }{{"count = 2", "count = 7"}, {"ticks = 11", "ticks = 7"}, {"x = 13.0", "x = 7.0"}, {"count = 4", "count = 7"}}
	for _, options := range []stage.Options{{}, {From: "one"}} {
		result := func(s *stage.Stage) stage.Result {
			run := start(t, s, options)
			if err := play(run, nil, 200); err != nil {
				t.Fatal(err)
			}
			return run.Result()
		}
		tuned, last := loaded, result(loaded)
		files["stage.toml"] = tunedStage
		for i, edit := range edits {
			var err error
			if tuned, err = tuned.Tuned(map[stage.NumberName]float64{loaded.Numbers()[i].NumberName: 7}); err != nil {
				t.Fatal(err)
			}
			files["stage.toml"] = strings.Replace(files["stage.toml"], edit.from, edit.to, 1)
			want := load(t, files)
			if diff := cmp.Diff(want.Sources(), tuned.Sources()); diff != "" {
				t.Fatal(diff)
			}
			got := result(tuned)
			if got != result(want) || got == last {
				t.Errorf("from %q with %s: got %+v, want %+v, unlike %+v", options.From, edit.to, got, result(want), last)
			}
			last = got
		}
	}
	if !bytes.Equal(loaded.Sources()["stage.toml"], []byte(tunedStage)) {
		t.Error("the loaded stage has changed")
	}
}

func TestSetReachesTheArgsOfThePlayersPattern(t *testing.T) {
	files := map[string]string{
		"stage.toml": "[player]\npattern = 'gun.lua'\nargs = { a = 1, b = 2 }\n[[event]]\npattern = 'none.lua'",
		"gun.lua":    `return function(args) print(args.a, args.b) end`, "none.lua": `return function() end`,
	}
	if printed, _ := printedBy(t, files, stage.Options{Set: []string{"b=5"}}); !strings.Contains(printed, "1 5") {
		t.Errorf("got %q", printed)
	}
}
