package stage_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"stagerun/stage"
)

// Rows of bullets fall, each with one gap.
const rows = `
local dot = bullet { radius = 6 }
return function()
  for _, gap in ipairs { -90, 60, -30, 120 } do
    for x = -192, 192, 12 do
      if math.abs(x - gap) > 24 then dot:fire(x, 0, 3, 270) end
    end
    wait(70)
  end
end`

// plan tries moves on copies of the run. It finds one to hold for 10 ticks, after which some more of them meet no hit.
func plan(run *stage.Run, moves int) (keys stage.Keys, safe bool) {
	for _, keys := range []stage.Keys{0, stage.Left, stage.Right} {
		trial := run.Clone()
		hold(trial, keys)
		if trial.Result().Hits > run.Result().Hits {
			continue
		}
		if moves == 1 {
			return keys, true
		}
		if _, safe := plan(trial, moves-1); safe {
			return keys, true
		}
	}
	return 0, false
}

func hold(run *stage.Run, keys stage.Keys) {
	for range 10 {
		if err := run.Step(keys); err != nil {
			log.Fatal(err)
		}
	}
}

// A bot looks ahead on copies, and clears a pattern that an idle player does not.
func Example_bot() {
	s, err := stage.LoadFS(fstest.MapFS{"rows.lua": {Data: []byte(rows)}}, "rows.lua")
	if err != nil {
		log.Fatal(err)
	}
	idle, err := s.Start(stage.Options{Lives: new(1)})
	if err != nil {
		log.Fatal(err)
	}
	bot := idle.Clone()
	for !idle.Done() {
		hold(idle, 0)
	}
	for !bot.Done() {
		keys, _ := plan(bot, 6)
		hold(bot, keys)
	}
	fmt.Println("idle:", idle.Result().Outcome)
	fmt.Println("bot:", bot.Result().Outcome, "with", bot.Result().Hits, "hits")
	// Output:
	// idle: game_over
	// bot: cleared with 0 hits
}
