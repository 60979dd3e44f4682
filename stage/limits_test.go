package stage_test

import (
	"fmt"
	"strings"
	"testing"

	"stagerun/stage"
)

func TestLargeButRealUseWorks(t *testing.T) {
	var events strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&events, "[[event]]\nat = %d\npattern = 'main.lua'\n", i%50)
	}
	for name, c := range map[string]struct {
		files   map[string]string
		spawned int64
	}{
		"50,000 events at once": {map[string]string{
			"stage.toml": events.String(), "main.lua": "local dot = bullet { life = 1 } return function() wait(60) dot:fire(0, 0, 1, 0) end",
		}, 50_000},
		"50,000 tasks and a million entries": {map[string]string{"main.lua": `return function()
			local dot, list = bullet { life = 1 }, {}
			for i = 1, 1e6 do list[i] = i end
			for i = 1, 50000 do task(function() wait(list[i] % 100) dot:fire(0, 0, 1, 0) end) end
		end`}, 50_000},
		"a million string keys": {map[string]string{"main.lua": `return function()
			local byName, sum = {}, 0
			for i = 1, 1e6 do byName["k" .. i] = 1 end
			for _, one in pairs(byName) do sum = sum + one end
			bullet { life = 1 }:ring(0, 0, 1, 0, sum / 1000)
		end`}, 1000},
		"two million bullets": {map[string]string{"main.lua": "return function() bullet { life = 2 }:ring(0, 0, 1, 0, 2e6) end"}, 2_000_000},
	} {
		t.Run(name, func(t *testing.T) {
			run := start(t, load(t, c.files), stage.Options{})
			if err := play(run, nil, 1000); err != nil || run.Result().Spawned != c.spawned || run.Result().Outcome != "cleared" {
				t.Errorf("%v, %+v", err, run.Result())
			}
		})
	}
}
