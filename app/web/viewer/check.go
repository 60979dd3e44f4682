//go:build js

package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// check verifies a replay as the command does. The page has one thread, so it works in slices and rests in between.
func (v *viewer) check(replay *stage.Replay, number int) {
	const slice, rest = 6 * time.Millisecond, 4 * time.Millisecond
	ticks, percent, began := len(replay.Inputs()), -1, time.Time{}
	result, err := replay.Verify(stage.Options{}, func(tick int) {
		if time.Since(began) < slice {
			return
		}
		if now := 100 * tick / max(ticks, 1); now != percent {
			percent = now
			v.page.report(fmt.Sprintf("Checking the replay: %d%%", percent), plainNews)
		}
		if time.Sleep(rest); v.checks != number {
			runtime.Goexit()
		}
		began = time.Now()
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
