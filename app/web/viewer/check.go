//go:build js

package main

import (
	"errors"
	"fmt"
	"runtime"

	"stagerun/internal/browser"
	"stagerun/internal/diag"
	"stagerun/stage"
)

// check verifies a replay as the command does. It gives up once another replay or a game is opened.
func (v *viewer) check(replay *stage.Replay, number int) {
	ticks, percent := len(replay.Inputs()), -1
	result, err := replay.VerifyInSteps(func(tick int) {
		if browser.Yield(); v.checks != number {
			runtime.Goexit()
		}
		if now := 100 * tick / ticks; now != percent {
			percent = now
			v.page.report(fmt.Sprintf("Checking the replay: %d%%", percent), plainNews)
		}
	})
	reached := fmt.Sprintf("%s, final hash %s", diag.Count(result.Ticks, "tick"), result.Hash)
	switch _, differs := errors.AsType[*stage.Desync](err); {
	case err == nil && replay.Info().End.Error != "":
		v.page.report(fmt.Sprintf("Verified: %s. It ends in a script's error: %s", reached, replay.Info().End.Error), badNews)
	case err == nil:
		v.page.report("Verified: "+reached, goodNews)
	case differs:
		v.page.report("The replay does not play as it was recorded: "+err.Error(), badNews)
	default:
		v.page.report(err.Error(), badNews)
	}
}
