package studio

import (
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"stagerun/app/window"
	"stagerun/replay/input"
	"stagerun/stage"
)

const (
	mixedStage = `[[event]]
name = "first"
pattern = "p.lua"
args = { gap = 50 }
duration = 200
[[event]]
name = "second"
at = 150
pattern = "p.lua"
args = { gap = 70 }
duration = 250`
	// mixedPattern fails late at a small gap.
	mixedPattern = `return function(args)
  for i = 1, 99 do
    assert(i < 5 or args.gap > 25)
    laser { warning = 5, life = 40 }:fire(player.x, player.y + 40, 0, -90)
    wait(args.gap)
  end
end`
)

// mixedRig starts in one of the ways that a game can.
func mixedRig(t *testing.T, way int) *rig {
	entry := written(t, "stage.toml", mixedStage, "p.lua", mixedPattern)
	session := Session{Stage: entry, Log: io.Discard, Options: stage.Options{Lives: new(8)}}
	switch way % 5 {
	case 1:
		session.Tick = 120
	case 2:
		session.Loop, session.Tick = "second", 20
	case 3:
		session.Player, session.Inputs = true, repeated(stage.Left, 30)
	case 4:
		session.Tick = 300
		r := watching(t, playing(t, session).finish(1)[0], 100)
		r.tap("t")
		return r
	}
	return playing(t, session)
}

// Keys, seeks, saves and sliders come in any order. The tick shown is that of a fresh run, the window never stops
// answering, every recording verifies, and what was played is in one of them, but for its last second.
func TestRandomPlay(t *testing.T) {
	commands := []window.Key{".", ".", ",", window.Space, window.Space, "[", "]", window.Home, window.End, "r", "t", window.Backspace, "l", "s", "a", "1", "2"}
	var saves []save
	for _, edit := range [][]string{{}, {"gap = 70", "gap = 20"}, {"second", "other"}, {"duration = 250", "duration = 30"}} {
		v, err := loadVersion(written(t, "stage.toml", strings.NewReplacer(edit...).Replace(mixedStage), "p.lua", mixedPattern))
		must(t, err)
		saves = append(saves, save{version: v})
	}
	saves = append(saves, save{err: errors.New("it does not load")})
	for seed := range 10 {
		random, r := rand.New(rand.NewPCG(uint64(seed), 5)), mixedRig(t, seed)
		r.in.Size = image.Pt(300, 270)
		g, played := r.game, map[*attempt][]stage.Keys{}
		for range 400 {
			var events []window.Event
			switch random.IntN(16) {
			case 0:
				g.useSave(saves[random.IntN(len(saves))])
			case 1:
				g.sliders.set(&g.sliders.Values[random.IntN(2)], float64(10+random.IntN(80)))
			case 2:
				r.goTo(random.IntN(450))
			case 3, 4, 5:
				key := []window.Key{"z", "x", window.Shift, window.Left}[random.IntN(4)]
				if clear(r.in.Held); random.IntN(3) > 0 {
					r.in.Held[key], events = true, tapOf(key)[:1]
				}
			case 6, 7, 8:
				for range 1 + random.IntN(2) {
					events = append(events, tapOf(commands[random.IntN(len(commands))])...)
				}
			}
			g.speed = 3
			if r.frame(time.Duration(random.IntN(4))*frameTime, events...); random.IntN(3) > 0 {
				r.settle()
			}
			if a := g.current; a.live && a.played && a.reached() > a.start {
				played[a] = slices.Clone(a.history.Keys()[:a.reached()])
			}
			if r.isBusy() {
				continue
			}
			fresh, err := g.Start(g.options)
			must(t, err)
			for fresh.Tick() < g.target && !fresh.Done() {
				must(t, fresh.Step(input.At(g.history.Keys(), fresh.Tick())))
			}
			if fresh.Result().Hash != r.hash() {
				t.Fatalf("seed %d: tick %d is not that of a fresh run", seed, g.target)
			}
		}
		r.settle()
		g.close()
		recordings := r.finish(len(r.savedReplays.paths))
		for a, keys := range played {
			kept := keys[:max(len(keys)-shortestKept, 0)]
			if !slices.ContainsFunc(recordings, func(r *stage.Replay) bool {
				return len(r.Inputs()) >= len(kept) && slices.Equal(r.Inputs()[:len(kept)], kept)
			}) {
				t.Errorf("seed %d: what was played from tick %d to %d is lost", seed, a.start, len(keys))
			}
		}
	}
}
