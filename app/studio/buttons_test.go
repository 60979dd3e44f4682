package studio

import (
	"bytes"
	"slices"
	"testing"

	"stagerun/app/window"
	"stagerun/stage"
)

func TestARunThatNobodyPlayedLeavesTheLastReplay(t *testing.T) {
	menu := wholeMenu()
	menu.NoDisk, menu.Stages = true, menu.Nearby()
	r := newMenuRig(t, menu)
	r.ShowStart()
	r.awaitText("PLAY")
	r.tap(window.Enter)
	r.awaitStudio()
	r.tap(window.Left)
	r.Do("retry")
	r.await("the retry", func() bool { return !r.studio.isBusy() && r.studio.shownTick() > 10 })
	r.Do("leave")
	r.await("the menu", func() bool { return r.State().Activity == InMenu })

	file, err := r.LastReplay()
	must(t, err)
	replay, err := stage.ReadReplay(bytes.NewReader(file.Data), file.Name)
	must(t, err)
	if !slices.Contains(replay.Inputs(), stage.Left) {
		t.Errorf("it kept %q", replay.Inputs())
	}
}
