package studio

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stagerun/app/window"
	"stagerun/stage"
)

// editing is a game of a stage on the disk, with a key held for its first 100 ticks.
type editing struct {
	*rig
	entry string
}

func edited(t *testing.T, entry string) editing {
	e := editing{playing(t, Session{Stage: entry, Options: invincible}), entry}
	e.hold(window.Left)
	e.pass(100)
	e.hold()
	return e
}

func (e editing) path(file string) string { return filepath.Join(filepath.Dir(e.entry), file) }

// expectFiles waits for the state that the files on the disk give at a tick, with the same inputs.
func (e editing) expectFiles(tick int) {
	e.t.Helper()
	_, hashes := encoded(e.t, e.entry, append(slices.Repeat([]stage.Keys{stage.Left}, 100), make([]stage.Keys, tick-100)...))
	e.until("reload", func() bool { return e.hash() == hashes[tick] && e.game.problem() == nil && !e.isBusy() })
}

func (e editing) expectError(text string) {
	e.t.Helper()
	e.until(text, func() bool {
		return e.game.problem() != nil && strings.Contains(e.game.problem().Error(), text) && !e.isBusy()
	})
}

func withCount(count string) string { return strings.Replace(rings, "12)", count+")", 1) }

func TestSavingReloadsAtTheSameTick(t *testing.T) {
	e := edited(t, waves(t))
	pattern := e.path("rings.lua")
	write(t, pattern, withCount("13"))
	e.expectFiles(100)

	// Some editors rename a new file over the old one, and some move the old one away first.
	write(t, pattern+".tmp", withCount("14"))
	must(t, os.Rename(pattern+".tmp", pattern))
	e.expectFiles(100)
	must(t, os.Rename(pattern, pattern+"~"))
	write(t, pattern, withCount("15"))
	e.expectFiles(100)

	write(t, e.entry, "seed = 5\n[[event]]\npattern = 'rings.lua'\n")
	e.expectFiles(100)
	e.pass(10)
	e.expectFiles(110)
	e.finish(1)
}

func TestNewAndMissingFilesAreWatched(t *testing.T) {
	e := edited(t, written(t, "p.lua", rings))
	write(t, e.entry, withCount(`require "lib.deep.count"`))
	e.expectError("p.lua:4: require")
	write(t, e.path("lib/deep/count.lua"), "return = 3")
	e.expectError("count.lua:1:")
	for _, count := range []string{"3", "4"} {
		write(t, e.path("lib/deep/count.lua"), "return "+count)
		e.expectFiles(100)
	}
	must(t, os.RemoveAll(filepath.Dir(e.entry)))
	e.expectError("no such file")
	for _, count := range []string{"5", "6"} {
		write(t, e.entry, withCount(count))
		e.expectFiles(100)
	}
}

func TestTheLastGoodVersionStays(t *testing.T) {
	e := edited(t, written(t, "p.lua", rings))
	good := e.game.current
	for says, count := range map[string]string{"p.lua:4: syntax error": "= 1", "p.lua:4: oh no": `now() < 50 and 1 or error("oh no")`} {
		write(t, e.entry, withCount(count))
		e.expectError(says)
		if excerpt := e.game.excerpt; e.game.current != good || len(excerpt) != 3 || !excerpt[1].blamed || !strings.Contains(excerpt[1].text, count) {
			t.Errorf("%s: it shows %v", says, excerpt)
		}
	}
	e.pass(10)
	write(t, e.entry, rings)
	e.expectFiles(110)

	// This one fails only after the tick that it comes back to.
	write(t, e.entry, withCount(`now() < 120 and 1 or error("later")`))
	e.expectFiles(110)
	e.pass(11)
	e.expectError("p.lua:4: later")
	if e.pass(9); e.tick() != 130 || e.drawing.Scene.Census.Bullets < 100 {
		t.Errorf("at tick %d the version before is not running", e.tick())
	}
	write(t, e.entry, withCount("7"))
	e.expectFiles(130)
	e.finish(1)
}

func TestAnEditThatEndsTheRunEarlyKeepsTheTick(t *testing.T) {
	e := edited(t, written(t, "p.lua", rings))
	write(t, e.entry, "return function() wait(10) end")
	e.until("end", e.game.over)
	write(t, e.entry, withCount("9"))
	e.expectFiles(100)
}

func TestAFixComesBackThroughTheStepThatFailed(t *testing.T) {
	e := edited(t, written(t, "p.lua", withCount(`now() < 105 and 1 or error("oh no")`)))
	e.pass(20)
	e.expectError("oh no")
	write(t, e.entry, rings)
	e.expectFiles(106)
}
