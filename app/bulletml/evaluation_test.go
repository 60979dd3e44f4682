package bulletml

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"stagerun/stage"
)

func load(converted *Stage) (*stage.Stage, error) {
	folder := fstest.MapFS{}
	for name, data := range converted.Files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return stage.LoadFS(folder, "stage.toml")
}

// play imports the insides of a file, and runs it for some ticks.
func play(t *testing.T, insides string, ticks int, options stage.Options) *stage.Run {
	t.Helper()
	converted, err := convert("test.xml", []byte("<bulletml>"+insides+"</bulletml>"))
	if err != nil {
		t.Fatal(err)
	}
	s, err := load(converted)
	if err != nil {
		t.Fatalf("%v\n%s", err, converted.Files["pattern.lua"])
	}
	options.Invincible = true
	run, err := s.Start(options)
	for i := 0; i < ticks && err == nil; i++ {
		err = run.Step(0)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, converted.Files["pattern.lua"])
	}
	return run
}

func speeds(run *stage.Run) (all []float64) {
	for b := range run.Bullets() {
		all = append(all, math.Round(math.Hypot(float64(b.VelocityX), float64(b.VelocityY))*1e5)/1e5)
	}
	return all
}

func top(commands string) string { return "<action label='top'>" + commands + "</action>" }

func twice(commands string) string {
	return "<repeat><times>2</times><action>" + commands + "</action></repeat>"
}

func shot(speed string) string { return "<fire><speed>" + speed + "</speed><bullet/></fire>" }

// A constant $rand cannot show when a formula is evaluated. Here each draw shows as a speed,
// and a letter stands for each bullet in spawn order: equal letters are one draw.
func TestWhenFormulasAreEvaluated(t *testing.T) {
	const rand = "<param>$rand</param>"
	pair := "<action label='pair'>" + shot("$1") + "<wait>1</wait>" + shot("$1") + "</action>"
	for _, c := range []struct{ name, insides, want string }{
		{"a formula, each time", top(twice(shot("$rand"))), "ab"},
		{"a parameter, once for each reference", top(twice("<actionRef label='pair'>"+rand+"</actionRef>")) + pair, "aabb"},
		{"a parameter comes back after a reference", top("<actionRef label='outer'>"+rand+"</actionRef>") + pair +
			"<action label='outer'>" + shot("$1") + "<actionRef label='pair'>" + rand + "</actionRef>" + shot("$1") + "</action>", "abba"},
		{"a fire's parameter reaches its bullet's actions", top(twice("<fireRef label='f'>"+rand+"</fireRef>")) +
			"<fire label='f'><speed>$1</speed><bullet><action>" + shot("$1") + "</action></bullet></fire>", "abab"},
		{"a bullet's speed and actions share a parameter", top(twice("<fire><bulletRef label='b'>"+rand+"</bulletRef></fire>")) +
			"<bullet label='b'><speed>$1</speed><action><wait>2</wait>" + shot("$1") + "</action></bullet>", "abab"},
		{"a bullet's actionRef, by each bullet", top(twice("<fire><bulletRef label='b'/></fire>")) + pair +
			"<bullet label='b'><actionRef label='pair'>" + rand + "</actionRef></bullet>", "aabcbc"},
		{"a change and its memory share a draw", top("<fire><bullet><action><changeSpeed><speed>$rand</speed><term>1</term></changeSpeed>" +
			"<fire><speed type='sequence'>0</speed><bullet/></fire></action></bullet></fire>"), "aa"},
		{"each $rand on its own", top(twice(shot("1 + $rand - $rand"))), "ab"},
	} {
		letters, got := map[float64]byte{}, ""
		for _, speed := range speeds(play(t, c.insides, 5, stage.Options{})) {
			if letters[speed] == 0 {
				letters[speed] = 'a' + byte(len(letters))
			}
			got += string(letters[speed])
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestTimesIsDrawnOnceOnEntry(t *testing.T) {
	// Drawn once, it averages 50. Drawn before each pass, the loop would end after about 12.
	insides := top("<repeat><times>100</times><action><repeat><times>$rand * 100</times><action>" + shot("0") + "</action></repeat></action></repeat>")
	if count := len(speeds(play(t, insides, 1, stage.Options{}))); count < 4000 || count > 6000 {
		t.Errorf("%d bullets, want about 5000", count)
	}
}

func TestTheSeedDecidesRand(t *testing.T) {
	drawn := func(seed uint64) float64 {
		return speeds(play(t, top(shot("$rand")), 1, stage.Options{Seed: &seed}))[0]
	}
	if first := drawn(1); first != drawn(1) || first == drawn(2) {
		t.Error("equal seeds must agree, and others differ")
	}
}

func TestArgs(t *testing.T) {
	insides := top(shot("$rank") + shot("$rand") + shot("$1") + "<fire><speed type='relative'>1</speed><bullet/></fire>")
	run := play(t, insides, 1, stage.Options{Set: []string{"rank=0.25", "rand=0", "emitter_speed=2"}})
	if got := speeds(run); !slices.Equal(got, []float64{0.25, 0, 1, 3}) {
		t.Errorf("speeds %v", got)
	}
}

func TestAChangeArrivesAfterItsTerm(t *testing.T) {
	insides := top("<fire><speed>0</speed><bullet><action><changeSpeed><speed>4</speed><term>4.9</term></changeSpeed></action></bullet></fire>")
	for i, want := range []float32{0, 1, 3, 6, 10, 14} {
		if b := slices.Collect(play(t, insides, i+1, stage.Options{}).Bullets())[0]; b.X != 0 || 128-b.Y != want {
			t.Errorf("tick %d: at %v, %v; want %v below the emitter", i+1, b.X, b.Y, want)
		}
	}
}

func TestRecursionWithAWaitLastsTheMinute(t *testing.T) {
	for _, insides := range []string{
		top(shot("9") + "<wait>1</wait>" + twice("<actionRef label='top'/>") + shot("1")),
		top("<fireRef label='f'/>") + "<fire label='f'><speed>0</speed><bullet><action><wait>1</wait><fireRef label='f'/><vanish/></action></bullet></fire>",
	} {
		if result := play(t, insides, 4000, stage.Options{}).Result(); result.Ticks != 3600 || result.Spawned != 3600 {
			t.Errorf("%+v, want a bullet in each of 3600 ticks", result)
		}
	}
}

func TestMoreLabelsThanLuaHasLocals(t *testing.T) {
	var references, fires string
	for i := range 300 {
		references += fmt.Sprintf("<fireRef label='f%d'/>", i)
		fires += fmt.Sprintf("<fire label='f%d'><bullet/></fire>", i)
	}
	if count := len(speeds(play(t, top(references)+fires, 1, stage.Options{}))); count != 300 {
		t.Errorf("%d bullets", count)
	}
}

func TestALabelNeverBecomesCode(t *testing.T) {
	for _, label := range []string{
		"end", "math", "rank", "ticks", "b", "source", "top", "1st", "弾", "a-b", "_", "x = error('ran') local y",
		"x&#10;error('ran')--", "x&#13;error('ran')", "]] error('ran') --[[", `&quot;..error('ran')..&quot;`,
	} {
		insides := top(`<fire><bulletRef label="`+label+`"/></fire><wait>$rank</wait>`+shot("$rank")) +
			`<bullet label="` + label + `"><speed>2</speed><action><wait>$rand + $1</wait></action></bullet>`
		if got := speeds(play(t, insides, 1, stage.Options{})); !slices.Equal(got, []float64{2, 0.5}) {
			t.Errorf("label %s: speeds %v", label, got)
		}
	}
}
