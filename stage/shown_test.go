package stage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stagerun/stage"
)

func runOfBody(t *testing.T, body string, tick int) *stage.Run {
	files := map[string]string{"main.lua": "local dot = bullet {} return function() " + body + " wait(99) end"}
	return stepTo(t, start(t, load(t, files), stage.Options{}), tick)
}

func describeShown(rows []stage.Shown) string {
	var words []string
	for _, row := range rows {
		words = append(words, strings.Repeat(">", row.Depth)+row.Name+"="+row.Value)
	}
	return strings.Join(words, " ")
}

func TestWhatShowShows(t *testing.T) {
	for _, c := range [][2]string{
		{`show("b", 1) show("a", "x") wait() show("b", false)`, `b=false a="x"`},
		{`show("a", 1) show("b", 2) show("a", nil) show("c") show("a", 3)`, `b=2 a=3`},
		{`show("n", { 1 / 3, 123456789, -1 / 0, 1e-9 })`, `n={4} >[1]=0.333333 >[2]=123456789 >[3]=-inf >[4]=1e-09`},
		{`local t = { n = 0 } show("t", t) for i = 1, 9 do t.n = i wait() end`, `t={1} >n=4`},
		{`local t = { n = 0 } show("t", t) dot:ring(0, 0, 0, 0, 50):task(function() while true do t.n = t.n + 1 wait() end end)`, `t={1} >n=200`},
		{`dot:ring(0, 0, 0, 0, 50):task(function() for i = 1, 9 do show("i", i) wait() end end)`, `i=4`},
		{`local t, u = {}, {} t.me = t t.a = u t.b = u show("t", t)`, `t={3} >me=a cycle >a={0} >b={0}`},
		{`show("t", { { { { 1, 2 } } } })`, `t={1} >[1]={1} >>[1]={1} >>>[1]={2}`},
		{`show("t", { [0xff0000] = 1, [true] = print, [{}] = dot })`, `t={3} >[16711680]=1 >[true]=a function >[a table]=a kind`},
		{`show("t", setmetatable({ 1 }, { __tostring = error, __index = error, __len = error }))`, `t={1} >[1]=1`},
		{`show("\27", "a\nb\255")`, `\x1b="a\nb\xff"`},
		{`show("s", "a" .. ("é"):rep(500))`, `s="a` + strings.Repeat("é", 99) + `…"`},
		{`shared.wind = 1 show("s", shared) show("g", _G) wait() shared.wind = 2`, `s={1} >wind=2 g=the globals`},
		{`show("f", field)`, `f={4} >bottom=-224 >left=-192 >right=192 >top=224`},
		{`show("b", bullet { values = { "v" } }:fire(0, 0, 2, 0, 7))`, `b=bullet 1 >position=8.0, 0.0 >velocity=2.00, 0.00 >v=7`},
		{`show("e", enemy { health = 9 }:spawn(1, 2))`, `e=enemy 1 >position=1.0, 2.0 >velocity=0.00, 0.00 >health=9`},
		{`local g = dot:ring(5, 6, 0, 0, 3) local m = g:members() m[1]:kill() show("t", { g, m[1], m[2] })`, `t={3} >[1]=2 of 3 alive >[2]=bullet 1, dead >[3]=bullet 2 at 5, 6`},
		{`show("a", task(wait, 1)) show("b", task(wait, 9))`, `a=an ended task b=a running task`},
		{`local function show() end show("a", 1)`, ``},
	} {
		run := runOfBody(t, c[0], 2)
		clone := run.Clone()
		before := describeShown(run.Shown())
		if got := describeShown(stepTo(t, clone, 4).Shown()); got != c[1] || describeShown(run.Shown()) != before {
			t.Errorf("%s\nshows %s\nwant  %s, and no change to the run that was copied", c[0], got, c[1])
		}
		if got := describeShown(stepTo(t, run, 4).Shown()); got != c[1] {
			t.Errorf("%s\nshows %s without a copy", c[0], got)
		}
	}
}

func TestShowCutsWhatIsHuge(t *testing.T) {
	for _, c := range []struct {
		body, first, last string
		rows              int
	}{
		{`local t = {} for i = 1, 1e5 do t[i] = i end show("t", t)`, "t={over 1000}", ">…=", 22},
		{`local t = {} for _ = 1, 9 do local u = {} for i = 1, 50 do u[i] = t end t = u end show("t", t)`, "t={50}", ">…=", 63},
		{`for i = 1, 500 do show("n" .. i, i) end show("n1", 0)`, "n1=0", "…=over 100 names", 101},
	} {
		rows := runOfBody(t, c.body, 1).Shown()
		if first, last := describeShown(rows[:1]), describeShown(rows[len(rows)-1:]); len(rows) != c.rows || first != c.first || last != c.last {
			t.Errorf("%s shows %d rows, from %s to %s", c.body, len(rows), first, last)
		}
	}
}

func TestAScriptKeepsItsOwnShow(t *testing.T) {
	got := runOfBody(t, `print(show) show = show or 5 print(show)`, 1).Printed()
	if want := []stage.Printed{{Text: "nil"}, {Text: "5"}}; !slices.Equal(got, want) {
		t.Error(got)
	}
}

// Asking a stand-in boss for its health gives it some, which looking at it must not.
func TestLookingAtWhatIsShownChangesNothing(t *testing.T) {
	plain, shown := runOfBody(t, `local b = boss()`, 9), runOfBody(t, `show("boss", boss()) show("phase", phase)`, 1)
	if shown.Shown(); stepTo(t, shown, 9).Result() != plain.Result() || slices.Collect(shown.Enemies())[0].Health != 0 {
		t.Errorf("%+v with show, %+v without", shown.Result(), plain.Result())
	}
}

func TestARunKeepsItsLastPrintedLines(t *testing.T) {
	const body = `for i = 0, 1e9 do print(i, player.left) wait() end`
	for _, copyAt := range []int{3, 199, 200, 201} {
		run := runOfBody(t, body, copyAt)
		clone := run.Clone()
		stepTo(t, run, 250)
		if err := play(clone, slices.Repeat([]stage.Keys{stage.Left}, 250), 250); err != nil {
			t.Fatal(err)
		}
		for i := range 100 {
			tick := 150 + i
			own, copied := run.Printed()[i], clone.Printed()[i]
			if own != (stage.Printed{Tick: tick, Text: fmt.Sprint(tick, "\tfalse")}) || copied.Text != fmt.Sprint(tick, "\t", tick >= copyAt) {
				t.Fatalf("with a copy from tick %d, line %d is %v, and the copy's %v", copyAt, i, own, copied)
			}
		}
	}
	if got := runOfBody(t, `print("\27" .. ("x"):rep(1e5))`, 1).Printed()[0].Text; got != `\x1b`+strings.Repeat("x", 499)+"…" {
		t.Errorf("a long line is kept as %.600q", got)
	}
}

func TestShownAndPrintedSurviveAReload(t *testing.T) {
	files := map[string]string{
		"stage.toml": "[[event]]\npattern = 'a.lua'\n[[event]]\npattern = 'b.lua'\nat = 20",
		"a.lua":      `return function() local t = {} show("t", t) for i = 1, 30 do t.n = i print(i) wait() end end`,
		"b.lua":      `return function() show("b", 1) wait(99) end`,
	}
	run := stepTo(t, start(t, load(t, files), stage.Options{}), 10)
	files["b.lua"] = `return function() show("b", 2) wait(99) end`
	edited := load(t, files)
	carried, ok := run.CloneOnto(edited, stage.Options{})
	if !ok {
		t.Fatal("the run was not carried over")
	}
	fresh := stepTo(t, start(t, edited, stage.Options{}), 25)
	if got := describeShown(stepTo(t, carried, 25).Shown()); got != "t={1} >n=25 b=2" || !slices.Equal(carried.Printed(), fresh.Printed()) {
		t.Error(got, carried.Printed())
	}
}

func TestInspectGivesTheRealMotion(t *testing.T) {
	for body, want := range map[string]string{
		`dot:fire(0, 0, 2, 30)`:                                     "2.00 30 [] []",
		`dot:fire(0, 0, 2, 30) wait() stop_time(9)`:                 "0.00 30 [] []",
		`dot:fire(0, 0, -2, 30)`:                                    "2.00 210 [] []",
		`bullet { delay = 9 }:fire(0, 0, 2, 30)`:                    "0.00 30 [] []",
		`bullet { accel_y = -1 }:fire(0, 0, 3, 0)`:                  "5.00 307 [] []",
		`dot:fire(0, 0, 0, 0):attach(enemy {}:spawn(0, 0, 3, 180))`: "3.00 180 [] []",
		`bullet { values = { "v" }, place = function(b) return 0, b.v * b.age end }:fire(1, 2, 0, 30, 1.5)`: "1.50 90 [{v 1.5}] [{start_x 1} {start_y 2} {start_angle 30} {index 0}]",
	} {
		b, _ := runOfBody(t, body, 4).Inspect(1)
		speed, angle := b.Motion()
		if got := fmt.Sprintf("%.2f %.0f %v %v", speed, angle, b.Values, b.Start); got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestSourceTextCountsLinesAsLuaDoes(t *testing.T) {
	lines := []string{"local dot = bullet {}", "", "return function()", "\tdot:fire(0, 0, 0, 0) ", "wait(9) end"}
	for _, ending := range []string{"\n", "\r\n", "\r", "\n\r"} {
		s := load(t, map[string]string{"main.lua": "\ufeff" + strings.Join(lines, ending)})
		source := slices.Collect(stepTo(t, start(t, s, stage.Options{}), 1).Bullets())[0].Source
		for line, want := range map[int]string{source.Line: "dot:fire(0, 0, 0, 0)", 1: lines[0], 5: lines[4], 0: "", 6: ""} {
			if got := s.SourceText(source.File, line); got != want {
				t.Errorf("with %q, line %d is %q, want %q", ending, line, got, want)
			}
		}
	}
}
