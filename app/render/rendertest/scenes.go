// Package rendertest makes runs for the tests and benchmarks of drawing.
package rendertest

import (
	"fmt"
	"image"
	"testing/fstest"

	"stagerun/app/render"
	"stagerun/stage"
)

// Start is a run at tick 0 of one event with some Lua as its body. The player is invincible, and the stage goes on for long.
func Start(body string) *stage.Run {
	return start("[[event]]\npattern = 'body.lua'\n", body)
}

func start(events, body string) *stage.Run {
	s, err := stage.LoadFS(fstest.MapFS{
		"stage.toml": {Data: []byte(events)},
		"body.lua":   {Data: []byte("return function()\n" + body + "\nwait(100000)\nend\n")},
	}, "stage.toml")
	if err != nil {
		panic(err)
	}
	power := 60
	run, err := s.Start(stage.Options{Invincible: true, Power: &power})
	if err != nil {
		panic(err)
	}
	return run
}

// Empty is a run with only the player in it.
func Empty() *stage.Run { return Start("") }

// Step advances a run with the same keys held.
func Step(run *stage.Run, ticks int, keys stage.Keys) *stage.Run {
	for range ticks {
		if err := run.Step(keys); err != nil {
			panic(err)
		}
	}
	return run
}

// Fight is tick 0 of a boss fight with something of everything.
func Fight() *stage.Run {
	return start(`[[event]]
name = "moth"
boss = { title = "Lunar Moth", shape = "moth", color = "violet", radius = 26 }
phase = [{ name = "Petals on a Night Wind", pattern = "body.lua", health = 1500, duration = "40s" }]
`, `
local petal = bullet { shape = "petal", color = "pink", turn = 0.25 }
local rice = bullet { shape = "rice", color = "cyan", turn = -0.25 }
local star = bullet { shape = "star", color = "yellow", radius = 4 }
local bubble = bullet { shape = "bubble", color = "blue", radius = 11 }
local curvy = laser { form = "curvy", color = "green", trail = 45, turn = 0.9, life = 140 }
local straight = laser { color = "violet", width = 9, length = 520, warning = 60, grow = 10, life = 130 }
local drone = enemy { shape = "drone", color = "orange", health = 30, score = 12340, drops = { power = 2, score = 3, bomb = 1, life = 1 } }
local x, y = boss():position()
drone:spawn(-140, 150)
drone:derive { shape = "wisp", color = "cyan" }:spawn(140, 150)
for tick = 0, 2400 do
  if tick == 170 then drone:spawn(0, -20) end
  if tick % 24 == 0 then
    petal:ring(x, y, 1.5, tick * 0.3, 24)
    rice:ring(x, y, 1.9, -tick * 0.3, 24)
  end
  if tick % 120 == 0 then
    straight:fire(140, 150, 0, 250)
    bubble:ring(x, y, 1.2, tick, 7)
  elseif tick % 120 == 50 then
    curvy:ring(x, y, 2.6, tick, 5)
  elseif tick % 120 == 80 then
    straight:fire(-140, 150, 0, 290)
    star:ring(x, y, 1.1, tick, 18)
  end
  wait()
end`)
}

// Crowd is a run with a number of slow bullets of the default size, all in the field.
func Crowd(count int) *stage.Run {
	return Step(Start(fmt.Sprintf(`
local rings, shapes = %d / 50, { "ball", "rice", "arrow", "petal", "crystal" }
local colors = { "pink", "orange", "yellow", "green", "cyan", "teal", "lime", "gold" }
for i = 1, rings do
  bullet { shape = shapes[i %% 5 + 1], color = colors[i %% 8 + 1], size = 4.5, drag = 0.3 }:ring(0, 0, 80 * i / rings, 7 * i, 50)
end`, count)), 21, 0)
}

// Drawing shows the present tick of a run, with the panel.
func Drawing(run *stage.Run, size image.Point) *render.Drawing {
	s := run.Scene(nil)
	layout := render.Design{Panel: true}.Fit(&s.Settings, render.Whole(size))
	return &render.Drawing{Scene: s, Layout: layout, Title: "Night Garden", Difficulty: "Normal"}
}
