package stage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stagerun/stage"
)

// heard plays a run, and lists each sound and each change of music with its tick.
func heard(t *testing.T, s *stage.Stage, run *stage.Run, inputs []stage.Keys, ticks int) string {
	t.Helper()
	var list []string
	for run.Tick() < ticks && !run.Done() {
		if err := play(run, inputs, run.Tick()+1); err != nil {
			t.Fatal(err)
		}
		audio := run.Audio()
		for i, sound := range s.Sounds() {
			if int(audio.Cues[i]) == audio.Tick {
				list = append(list, fmt.Sprint(sound.Name, "@", audio.Tick))
			}
		}
		if track := audio.Tracks[0]; track.Start == audio.Tick {
			list = append(list, fmt.Sprint(track.Path, "@", audio.Tick))
		}
	}
	return strings.Join(list, " ")
}

func TestWhatMakesASound(t *testing.T) {
	for _, c := range []struct{ lua, keys, want string }{
		{`for i = 1, 7 do sound("POP") wait() end`, "", "pop@1 pop@4 pop@7"},
		{`bullet { sound = "shot" }:derive { turn = 1 }:ring(0, 0, 1, 0, 1000) bullet {}:fire(0, 0, 1, 0)`, "", "shot@1"},
		{`bullet { steps = { { wait = 5 }, { sound = "boom" }, { wait = 5 }, { sound = "pop", vanish = true } } }:fire(0, 0, 1, 0)`, "", "boom@6 pop@11"},
		{`emitter { steps = { sound = "chime", { wait = 4 }, { fire = bullet { sound = "pop" } } } }:fire(0, 0, 0, 0)`, "", "chime@1 pop@5"},
		{`laser { warning = 9 }:fire(0, 0, 0, 0) laser { warning = 3, sound = false }:fire(0, 0, 0, 0)`, "", "laser@10"},
		{`on_shoot(function() bullet { damage = 1 }:fire(0, 0, 9, 90) end) wait(99)`, "2;5 shoot", "shoot@3 shoot@7"},
		{`enemy { health = 1 }:spawn(0, -150) wait(99)`, "1 shoot;9;1 bomb", "shoot@1 death@1 bomb@11"},
		{`drop(player.x, player.y, { life = 1, score = 9 }) bullet {}:fire(player.x, player.y + 30, 5, 270)`, "", "item@1 extend@1 graze@3 hit@5"},
		{`sound = sound or 7 assert(sound == 7)`, "", ""},
	} {
		s := load(t, map[string]string{"main.lua": "return function() " + c.lua + " end"})
		if got := heard(t, s, start(t, s, stage.Options{}), keys(t, c.keys+";1"), 20); got != c.want {
			t.Errorf("%s\ngives %q, want %q", c.lua, got, c.want)
		}
	}
}

const musicStage = `music = "stage.ogg"
[[event]]
pattern = "a.lua"
at = 5
music = "stage.ogg"
[[event]]
name = "boss"
at = 10
music = "boss.ogg"
[[event.phase]]
pattern = "a.lua"
duration = 130
music = "first.ogg"
[[event.phase]]
name = "last"
pattern = "a.lua"
duration = 9
`

func TestMusicAndPhases(t *testing.T) {
	edit := func(old, edited string) *stage.Stage {
		return load(t, map[string]string{"stage.toml": strings.ReplaceAll(musicStage, old, edited), "a.lua": "return function() end"})
	}
	s := edit("", "")
	run := start(t, s, stage.Options{})
	if got, want := heard(t, s, run, nil, 60), "boss.ogg@11"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	edited := edit("first.ogg", "other.ogg")
	moved, ok := run.CloneOnto(edited, stage.Options{})
	if !ok || moved.Audio() != run.Audio() || run.Clone().Audio() != run.Audio() {
		t.Fatal("a copy sounds different")
	}
	want := "phase@71 other.ogg@71 timer@80 timer@140 phase_end@200 capture@200 phase@261 phase_end@269 capture@269 defeat@269"
	if got := heard(t, edited, moved, nil, 999); got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
	if slices.ContainsFunc([]*stage.Stage{edit("boss.ogg", "b.ogg"), edit(`music = "stage.ogg"`+"\n[[event]]\npattern", "[[event]]\npattern")}, func(s *stage.Stage) bool {
		_, ok := run.CloneOnto(s, stage.Options{})
		return ok
	}) {
		t.Error("a copy kept music that has been edited")
	}
	practice := start(t, s, stage.Options{From: "last"})
	if heard(t, s, practice, nil, 5); practice.Audio().Tracks[0].Path != "first.ogg" {
		t.Errorf("practice plays %+v", practice.Audio().Tracks)
	}
}
