package studio

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"stagerun/app/catalog"
	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/app/window"
	"stagerun/stage"
)

// menuRig stands in for the window of a launcher, in a working folder of its own.
type menuRig struct {
	*Launcher
	t   *testing.T
	in  window.Input
	out window.Output
}

func wholeMenu() Menu {
	seed := uint64(100)
	return Menu{
		NewSeed: func() uint64 { seed++; return seed }, Recordings: "recordings", CanQuit: true,
		Nearby: catalog.Stages, Replays: catalog.Replays, Identify: catalog.Identify,
		Play: func(s catalog.Stage, options stage.Options) (*Studio, error) {
			return Play(Session{Stage: s.Name, Options: options, Player: true, Log: io.Discard})
		},
		Watch: func(path string) (*Studio, error) {
			r, err := stage.OpenReplay(path)
			if err != nil {
				return nil, err
			}
			return Watch(r, 0, io.Discard)
		},
	}
}

func newMenuRig(t *testing.T, menu Menu) *menuRig {
	t.Chdir(t.TempDir())
	t.Setenv(folderVariable, "recordings")
	r := &menuRig{Launcher: NewLauncher(menu), t: t, in: window.Input{Size: image.Pt(900, 600), Held: map[window.Key]bool{}}}
	t.Cleanup(func() { r.Close(false) })
	return r
}

func (r *menuRig) save(name, text string) {
	must(r.t, errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)))
}

// shortReplay is half a second of a stage.
func (r *menuRig) shortReplay(name string) string {
	s, err := stage.Load(name)
	must(r.t, err)
	run, err := s.Start(stage.Options{})
	must(r.t, err)
	var file bytes.Buffer
	must(r.t, run.Record(&file))
	for range 30 {
		must(r.t, run.Step(0))
	}
	must(r.t, run.EndRecording(true))
	return file.String()
}

func (r *menuRig) frame(events ...window.Event) {
	r.in.Elapsed, r.in.Events = time.Second/60, events
	r.out = r.Frame(&r.in)
}

func (r *menuRig) tap(keys ...window.Key) {
	for _, key := range keys {
		r.frame(window.Event{Kind: window.Press, Key: key}, window.Event{Kind: window.Release, Key: key})
	}
}

func (r *menuRig) await(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(time.Millisecond) {
		if r.frame(); holds() {
			return
		} else if time.Now().After(deadline) {
			r.t.Fatalf("waited in vain for %s; the title is %q", what, r.Title())
		}
	}
}

func (r *menuRig) awaitTitle(title string) {
	r.t.Helper()
	r.await(title, func() bool { return r.Title() == title+" - stagerun" })
}

func (r *menuRig) awaitStudio() {
	r.t.Helper()
	r.await("a studio", func() bool { return r.studio != nil && r.out.List != nil && !r.studio.isBusy() })
}

// find gives the place of the first line on the screen that has some text.
func (r *menuRig) find(text string) (at render.Point, found bool) {
	for _, label := range r.list.Labels() {
		if strings.Contains(label.Text, text) && len(label.Glyphs) > 0 {
			return label.Glyphs[len(label.Glyphs)/2].C, true
		}
	}
	return at, false
}

func (r *menuRig) awaitText(text string) (at render.Point) {
	r.t.Helper()
	r.await(text, func() (found bool) { at, found = r.find(text); return found })
	return at
}

// touch is a finger, which has no position until it lands, and then slides by some pixels.
func (r *menuRig) touch(text string, slide float32) {
	r.t.Helper()
	from := r.awaitText(text)
	to := render.Pt(from.X, from.Y+slide)
	r.frame(window.Event{Kind: window.Press, Key: window.MouseLeft, Mouse: from})
	r.frame(window.Event{Kind: window.Move, Mouse: to}, window.Event{Kind: window.Release, Key: window.MouseLeft, Mouse: to})
}

func (r *menuRig) drop(path string) { r.frame(window.Event{Kind: window.Drop, Path: path}) }

// settings closes the launcher, and verifies the recordings that it names.
func (r *menuRig) settings() (all []string) {
	for _, visit := range r.Close(false) {
		for _, path := range visit.Recordings {
			replay, err := stage.OpenReplay(path)
			must(r.t, err)
			_, err = replay.Verify(stage.Options{}, nil)
			must(r.t, err)
			s := replay.Info().Settings
			all = append(all, fmt.Sprint(s.Difficulty, " ", s.From, " ", s.Seed))
		}
	}
	return all
}

func TestAGamepadPlaysTwoGamesAndWatchesOne(t *testing.T) {
	r := newMenuRig(t, wholeMenu())
	leave := func() {
		r.awaitStudio()
		r.tap(window.PadA, window.PadA)
		r.in.Held[window.PadBack], r.in.Held[window.PadStart] = true, true
		r.tap(window.PadStart)
		clear(r.in.Held)
	}
	r.ShowStart()
	r.awaitTitle("Start: Night Garden, normal")
	r.tap(window.PadRight, window.PadUp, window.PadRight, window.PadUp, window.PadA)
	// Holding a direction goes on down the list.
	r.in.Held[window.PadDown] = true
	r.tap(window.PadDown)
	r.awaitTitle("Start: Night Garden, hard, from escort, seed 101")
	clear(r.in.Held)
	r.tap(window.PadA, window.PadStart)
	leave()
	r.awaitTitle("Start: Night Garden, hard, from escort, seed 102")
	// The escort is not there on normal.
	r.tap(window.PadLeft)
	r.awaitTitle("Start: Night Garden, normal, seed 102")
	r.tap(window.PadA)
	leave()
	r.tap(window.PadDown, window.PadA)
	r.awaitText("1 of 2")
	r.tap(window.PadA)
	r.awaitStudio()
	r.tap(window.PadB)
	r.await("the list", func() bool { return strings.HasPrefix(r.Title(), "Replays: 1 of 2") })
	if r.tap(window.PadB, window.PadB); r.out.Quit {
		t.Error("it quits at once")
	}
	if r.tap(window.PadB); !r.out.Quit {
		t.Error("it does not quit")
	}
	if got := r.settings(); !slices.Equal(got, []string{"hard escort 101", "normal  102"}) {
		t.Errorf("recorded %q", got)
	}
}

func TestOneStageIsChosenByTouchAlone(t *testing.T) {
	only := catalog.Stage{Name: "showcase", Title: "Only", Load: func() (*stage.Stage, error) { return stage.Load("showcase") }}
	r := newMenuRig(t, Menu{Stages: []catalog.Stage{only}, Play: wholeMenu().Play})
	r.in.Size = image.Pt(400, 800)
	r.ShowStart()
	r.awaitTitle("Start: Only, normal")
	for _, absent := range []string{"Replays", "Quit", "SEED"} {
		if _, found := r.find(absent); found {
			t.Errorf("it offers %s", absent)
		}
	}
	r.drop("spiral")
	if r.tap("q", window.Escape, window.Escape); r.out.Quit {
		t.Error("it quits")
	}
	r.touch("Lunatic", 0)
	r.touch("Whole stage", 0)
	r.touch("festival", -200)
	r.touch("The Last Rose", 0)
	r.awaitTitle("Start: Only, lunatic, from The Last Rose")
	r.tap(window.PadStart)
	r.awaitStudio()
	r.tap("z", "z")
	if got := r.settings(); !slices.Equal(got, []string{"lunatic The Last Rose 0"}) {
		t.Errorf("recorded %q", got)
	}
}

func TestDroppedFilesOpenOverAGame(t *testing.T) {
	r := newMenuRig(t, wholeMenu())
	r.save("far/away/p.lua", "return function( end")
	r.save("runs/a.replay", r.shortReplay("rose"))
	game, err := Play(Session{Stage: "spiral", Log: io.Discard})
	must(t, err)
	r.ShowStudio(game)
	r.awaitStudio()
	r.tap("z", "z")
	if r.drop("cat.png"); r.studio != game {
		t.Error("a picture ends the game")
	}
	r.drop("far/away/p.lua")
	r.awaitText("p.lua:1:")
	if r.tap(window.Enter); r.opening.busy() {
		t.Error("a stage that does not load is started")
	}
	r.save("far/away/p.lua", "return function() wait(9) error('late') end")
	r.awaitText("late")
	r.drop("runs/a.replay")
	r.awaitStudio()
	r.tap("q")
	r.drop("runs")
	r.awaitTitle("Replays: 1 of 1, a.replay, stopped")
	if got := r.settings(); len(got) != 1 || !slices.Equal(r.visits[1].Replays, []string{"runs/a.replay"}) {
		t.Errorf("recorded %q in %+v", got, r.visits)
	}
}

func TestADroppedFileLosesNoSliderValue(t *testing.T) {
	r := newMenuRig(t, wholeMenu())
	game, err := Play(Session{Stage: written(t, "stage.toml", slidersStage, "ring.lua", slidersPattern), Log: io.Discard})
	must(t, err)
	r.ShowStudio(game)
	r.awaitStudio()
	sliders := &game.game.sliders
	sliders.set(&sliders.Values[0], 4)
	if r.drop("spiral"); r.studio != game || !strings.Contains(game.news, "sliders") {
		t.Fatalf("the game was closed, or says %q", game.news)
	}
	r.tap("w")
	r.drop("spiral")
	r.awaitTitle("Start: spiral, normal")
}

func TestAGameThatCannotBeRecordedSaysWhyOnTheScreen(t *testing.T) {
	r := newMenuRig(t, wholeMenu())
	r.save("recordings", "a file")
	r.Open([]string{"spiral"})
	r.tap(window.Enter)
	r.awaitStudio()
	r.tap("z", "z", "q")
	r.awaitText(folderVariable)
}

func TestALongListReadsOnlyWhatIsInSight(t *testing.T) {
	var whole string
	var opened atomic.Int32
	menu := wholeMenu()
	menu.Replays = func(string) (files []catalog.Replay, _ error) {
		for i := range 100_000 {
			name := fmt.Sprint(i)
			files = append(files, catalog.Replay{Path: name, Name: name, Open: func() (*stage.Replay, error) {
				opened.Add(1)
				return stage.ReadReplay(strings.NewReader([]string{whole, whole[:len(whole)-3], "text"}[i%3]), name)
			}})
		}
		return files, nil
	}
	r := newMenuRig(t, menu)
	whole = r.shortReplay("rose")
	r.ShowReplays("many")
	r.awaitTitle("Replays: 1 of 100000, 0, stopped")
	r.tap(window.End, window.Up)
	r.awaitTitle("Replays: 99999 of 100000, 99998, cannot be read")
	r.tap(window.Up)
	r.awaitTitle("Replays: 99998 of 100000, 99997, damaged")
	r.awaitText("cut short")
	if r.tap(window.Escape); !r.out.Quit || opened.Load() > 100 {
		t.Errorf("it opened %d files, and Quit is %v", opened.Load(), r.out.Quit)
	}
}

func TestMenusSurviveAnyInputAndNeverOverprint(t *testing.T) {
	menu := wholeMenu()
	// Windows allows no name that ends in a space.
	long := strings.TrimSpace(strings.Repeat("Wide WMW ", 20))
	menu.Play = func(catalog.Stage, stage.Options) (*Studio, error) {
		return nil, errors.New(strings.Repeat(long+"\n", 50))
	}
	menu.Watch = func(string) (*Studio, error) { return nil, errors.New(long) }
	menu.Options.Seed = new(uint64(1 << 63))
	r := newMenuRig(t, menu)
	r.save(long+"/stage.toml", fmt.Sprintf("# %[1]s\ntitle = \"\\u001b\\n%[1]s\"\n[[event]]\nname = 'a %[1]s'\nboss.title = '%[1]s'\n"+
		"[[event.phase]]\nname = 'b %[1]s'\nduration = 99\npattern = 'stagerun/rose.lua'", long))
	for i := range 12 {
		r.save(fmt.Sprint("recordings/", long, i, ".replay"), r.shortReplay(long + "/stage.toml")[i%2:])
	}
	keys := []window.Key{
		window.Up, window.Down, window.Left, window.Right, window.Enter, window.Enter, window.Escape, window.Home, window.End, window.PageDown,
		window.MouseLeft, window.MouseLeft, window.PadStart,
	}
	sizes := []image.Point{{480, 400}, {1280, 800}, {520, 1000}, {240, 180}, {700, 700}}
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	r.ShowStart()
	for step := range 1500 {
		r.in.Size = sizes[step/50%len(sizes)]
		var events []window.Event
		at := render.Pt(random.Float32()*float32(r.in.Size.X), random.Float32()*float32(r.in.Size.Y))
		for range random.IntN(4) {
			key := keys[random.IntN(len(keys))]
			events = append(events, window.Event{Kind: window.Press, Key: key, Mouse: at},
				window.Event{Kind: []window.EventKind{window.Release, window.Release, window.Move, window.Scroll}[random.IntN(4)], Key: key, Mouse: at, Notches: 1})
		}
		if step%60 == 0 {
			events = append(events, window.Event{Kind: window.Drop, Path: []string{long, "recordings", "empty.png"}[step/60%3]})
		}
		r.frame(events...)
		r.await("an answer", func() bool {
			return !r.opening.busy() && (r.replays == nil || !r.replays.listing.busy() && !r.replays.reading.busy())
		})
		seen[fmt.Sprint(r.replays != nil, r.replays == nil && r.start.picker != nil)] = true
		if found := rendertest.Overprints(&r.list); found != nil || strings.ContainsAny(r.Title(), "\x1b\n") {
			t.Fatalf("step %d, %q at %v: %q", step, r.Title(), r.in.Size, found)
		}
	}
	if len(seen) != 3 {
		t.Errorf("it reached only %v", seen)
	}
}
