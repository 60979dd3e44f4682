package timeline

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stagerun/internal/data"
	"stagerun/internal/diag"
)

const oneEvent = "[[event]]\npattern = 'a.lua'\n"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parse(t testing.TB, text string) *Stage {
	t.Helper()
	stage, err := Parse("stage.toml", []byte(text))
	must(t, err)
	return stage
}

func problems(text string) diag.List {
	_, err := Parse("stage.toml", []byte(text))
	list, _ := errors.AsType[diag.List](err)
	return list
}

func wantEqual[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Exporter(func(reflect.Type) bool { return true })); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %.500v, want %q", err, text)
	}
}

const everyKey = `title = """Tōhō
night"""
seed = 9223372036854775807
duration = "1:30"
field = { width = 200, height = 400.5, margin = 0 }
sprites.Fairy = 'art\fairy.png'
sprites.bat = "./bat.png"
[player]
x = -100
y = 20
speed = 4.5
focus_speed = 1
hit_radius = 0
graze_radius = 20
collect_line = 90
lives = 1
bombs = 0
power = 100
invulnerable = "1s"
deathbomb = 0
[[event]]
name = "wave"
at = "1.5 s"
repeat = 3
every = 20
duration = "500ms"
wait_for_enemies = true
difficulties = ["Hard", "LUNATIC"]
pattern = 'waves\..\my waves\é.lua'
args = { z = 1, a = [1.5, "x", true, []], m.n = {} }
[[event]]
name = "Boss"
after = "WAVE"
delay = 5
[event.boss]
title = "Queen"
shape = "Fairy"
color = "RED"
radius = 30
x = 1
y = 2
[[event.phase]]
pattern = "a.lua"
health = 500
bonus = 1000
difficulties = "easy"
[[event.phase]]
name = "last"
pattern = "a.lua"
duration = "10s"
args.n = 2
`

func TestEveryKey(t *testing.T) {
	skipAllBut := func(played uint8) uint8 { return ^played }
	wantEqual(t, &Stage{
		Path: "stage.toml", Title: "Tōhō\nnight", Seed: 1<<63 - 1, Duration: 5400,
		Field:   Field{Width: 200, Height: 400.5},
		Player:  Player{X: -100, Y: 20, Speed: 4.5, FocusSpeed: 1, GrazeRadius: 20, CollectLine: 90, Lives: 1, Power: 100, Invulnerable: 60},
		Sprites: []Sprite{{Name: "bat", Path: "bat.png", Line: 7, Frames: 1, Every: 6}, {Name: "fairy", Path: "art/fairy.png", Line: 6, Frames: 1, Every: 6}},
		Expect:  Expect{path: "stage.toml"},
		Events: []Event{{
			Part: Part{
				Name: "wave", Pattern: "my waves/é.lua", Line: 21, PatternLine: 29, Duration: 30, skipped: skipAllBut(1<<Hard | 1<<Lunatic),
				Args: data.Table{{Key: "a", Value: data.List{data.Number(1.5), data.String("x"), data.Bool(true), data.List{}}}, {Key: "m", Value: data.Table{{Key: "n", Value: data.Table{}}}}, {Key: "z", Value: data.Number(1)}},
			},
			WaitForEnemies: true, after: fixedTime, offset: 90, runs: 3, every: 20,
		}, {
			Part: Part{Name: "Boss", Line: 31, PatternLine: 31}, after: 0, offset: 5, runs: 1,
			Boss: &Boss{
				Title: "Queen", Shape: "fairy", Color: "red", Radius: 30, X: 1, Y: 2, Line: 35, ShapeLine: 37, ColorLine: 38,
				Phases: []Phase{
					{DamageRate: 1, BombRate: -1, ClearTo: -1, Part: Part{Name: "a.lua", Pattern: "a.lua", Line: 42, PatternLine: 43, Show: Show{Announce: true}, skipped: skipAllBut(1 << Easy)}, Health: [4]float64{500, 500, 500, 500}, Bonus: 1000},
					{DamageRate: 1, BombRate: -1, ClearTo: -1, Part: Part{Name: "last", Pattern: "a.lua", Line: 47, PatternLine: 49, Duration: 600, Args: data.Table{{Key: "n", Value: data.Number(2)}}}},
				},
			},
		}},
	}, parse(t, everyKey))
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	for _, text := range []string{"\uFEFF" + everyKey, strings.ReplaceAll(everyKey, "\n", "\r\n"), strings.ReplaceAll(everyKey, "\n", "\r"), strings.TrimSpace(everyKey)} {
		wantEqual(t, parse(t, everyKey), parse(t, text))
	}
	wantEqual(t, parse(t, oneEvent), parse(t, "\xff\xfe"+strings.Join(strings.Split(oneEvent, ""), "\x00")+"\x00"))
}

func TestDefaultNames(t *testing.T) {
	stage := parse(t, `event = [
		{pattern = "a.lua"}, {pattern = "./a.lua"}, {pattern = "b.lua"}, {pattern = "A.lua"},
		{pattern = "c.lua", name = "a.lua#2"}, {pattern = "c.lua", name = "B.lua", after = "a.lua#3"}, {pattern = "c.lua"}]`)
	var names []string
	for _, part := range stage.parts {
		names = append(names, part.Name)
	}
	wantEqual(t, []string{"a.lua", "a.lua#3", "b.lua#2", "A.lua#4", "a.lua#2", "B.lua", "c.lua"}, names)
	wantEqual(t, 1, stage.Events[5].after)
}

func TestWhatCouldBeReadIsReturned(t *testing.T) {
	stage, err := Parse("stage.toml", []byte("titel = 1\n[[event]]\npattern = '/a.lua'\n[[event]]\nat = 1.5\npattern = 'b.lua'"))
	wantError(t, err, "stage.toml:1: ")
	wantEqual(t, []string{"", "b.lua"}, []string{stage.Events[0].Pattern, stage.Events[1].Pattern})

	stage, err = Parse("stage.toml", []byte("[["))
	wantError(t, err, "stage.toml:1: ")
	wantEqual(t, 384, stage.Field.Width)
}

func chain(count int, after func(int) string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "[[event]]\nname = \"wave %d\"\npattern = \"a.lua\"\nargs = { n = %[1]d }\n%s\n", i, after(i))
	}
	return text.String()
}

func TestFiftyThousandEvents(t *testing.T) {
	const count = 50_000
	stage := parse(t, chain(count, func(i int) string {
		if i == count-1 {
			return ""
		}
		return fmt.Sprintf(`after = "wave %d"`, i+1)
	}))
	starts := play(t, stage, Normal, "", func(Start) int { return 1 })
	wantEqual(t, "49999:wave 0", starts[count-1])

	wrong := problems(chain(count, func(i int) string { return fmt.Sprintf(`after = "wafe %d"`, i) }))
	wantEqual(t, count, len(wrong))
	wantError(t, wrong[0], `stage.toml:5: after: no event is named "wafe 0" (did you mean "wave 0"?)`)
	wantError(t, wrong[count-1], "stage.toml:250000: ")
}

func TestLongCycleIsShortened(t *testing.T) {
	wrong := problems(chain(1000, func(i int) string { return fmt.Sprintf(`after = "wave %d"`, (i+1)%1000) }))
	wantEqual(t, 1, len(wrong))
	wantError(t, wrong, `"wave 9" after 990 more after "wave 0"`)
}

func FuzzParse(f *testing.F) {
	f.Add(everyKey)
	for _, test := range markedFiles(f) {
		f.Add(string(test.Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		stage, err := Parse("stage.toml", []byte(text))
		if err != nil {
			list := problems(text)
			if list.Error() != err.Error() || !slices.IsSortedFunc(list, func(a, b *diag.Error) int { return a.Line - b.Line }) {
				t.Fatalf("the problems are in no fixed order:\n%v\n\n%v", err, list)
			}
			return
		}
		must(t, stage.Restore(stage.Settings()))
		for _, event := range stage.Events {
			if event.runs > 100 {
				return
			}
		}
		play(t, stage, Hard, "", func(Start) int { return 1 })
	})
}

func BenchmarkParse(b *testing.B) {
	for _, count := range []int{5, 5000, 50_000} {
		for _, test := range [][2]string{{"valid", "at = '%ds'"}, {"misspelt", "after = 'wafe %d'"}, {"unknown", "durration = %d"}} {
			text := []byte(chain(count, func(i int) string { return fmt.Sprintf(test[1], i) }))
			b.Run(fmt.Sprint(test[0], count), func(b *testing.B) {
				for b.Loop() {
					_, _ = Parse("stage.toml", text)
				}
			})
		}
	}
}
