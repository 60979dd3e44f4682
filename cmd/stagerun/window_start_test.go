//go:build cgo && window && linux

package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestWindowStartsFromTheMenu(t *testing.T) {
	d := newDesk(t)
	d.open("p.lua --invincible")
	d.awaitTitle("Start: p, normal - stagerun")
	d.do("xdotool windowsize --sync %s 900 600 sleep 0.5", d.window)
	// The wheel over the stage, and then clicks on Hard and on Random.
	d.do("xdotool mousemove --window %s 280 260 click 5", d.window)
	d.awaitTitle("Start: Night Garden, normal - stagerun")
	d.do("xdotool mousemove --window %s 300 307 click 1", d.window)
	d.awaitTitle("hard")
	d.do("xdotool mousemove --window %s 330 400 click 1", d.window)
	d.awaitTitle("seed")
	d.do("xdotool key Up Return End Return")
	d.awaitTitle("from The Last Rose")
	_, seed, _ := strings.Cut(strings.TrimSuffix(d.title(), " - stagerun"), "seed ")
	d.do("xdotool key Down Down Return")
	d.await("the game", func() bool { return strings.HasPrefix(d.title(), "Night Garden") })
	d.do("xdotool sleep 0.3 keydown z sleep 0.5 keyup z key Escape")
	d.awaitTitle("paused")
	d.do("xdotool key Escape")
	d.awaitTitle("Start: ")
	d.do("xdotool key Down Return")
	d.awaitTitle("Replays: 1 of 1, night-garden-")
	d.do("xdotool key Return")
	d.await("the replay", func() bool { return strings.HasPrefix(d.title(), "Night Garden") })
	d.do("xdotool key Escape")
	d.awaitTitle("Replays: 1 of 1")
	d.do("xdotool key q")
	s := d.recordings(0, 1)[0].Info().Settings
	if s.Difficulty != "hard" || s.From != "The Last Rose" || fmt.Sprint(s.Seed) != seed || !s.Invincible {
		t.Errorf("recorded %+v, after showing the seed %s", s, seed)
	}
}

func TestWindowListsReplays(t *testing.T) {
	d := newDesk(t)
	d.do("stagerun run p.lua --invincible --ticks 200 --record whole")
	whole, err := os.ReadFile("whole")
	d.must(err)
	d.save("cut.replay", string(whole[:len(whole)-5]))
	d.open("watch .")
	d.awaitTitle("Replays: 1 of 1, cut.replay, damaged")
	d.do("xdotool key Return")
	d.await("the replay", func() bool { return strings.HasPrefix(d.title(), "p - ") })
	d.do("xdotool key Escape")
	d.awaitTitle("Replays")
	d.do("xdotool key Escape")
	if d.recordings(exitBadFile, 0); !strings.Contains(d.stderr.String(), "cut.replay: the replay was cut short") {
		t.Errorf("it said %q", &d.stderr)
	}
}
