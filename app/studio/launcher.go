package studio

import (
	"errors"
	"image"
	"slices"
	"strings"

	"stagerun/app/audio"
	"stagerun/app/catalog"
	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/stage"
)

// Menu is what the start screen offers. Only Stages and Play are needed: what is left out is not shown.
type Menu struct {
	Stages []catalog.Stage
	// Options is what is chosen at first. The screen changes its Difficulty, From and Seed.
	Options stage.Options
	// NewSeed picks a random seed, and RandomSeed says that Options.Seed is one.
	NewSeed    func() uint64
	RandomSeed bool
	// Play and Watch open a studio. They are called on another goroutine.
	Play  func(catalog.Stage, stage.Options) (*Studio, error)
	Watch func(path string) (*Studio, error)
	// Recordings is the folder of replays that the start screen leads to, and Replays lists a folder.
	Recordings string
	Replays    func(folder string) ([]catalog.Replay, error)
	// Identify sorts the files that are dropped on the window, and Nearby finds the stages to offer after those.
	Identify func(paths []string) catalog.Dropped
	Nearby   func() []catalog.Stage
	CanQuit  bool
	// NoDisk keeps only the last recording, in memory, for Launcher.LastReplay.
	NoDisk bool
}

// Visit is a studio that was shown, and what it left behind.
type Visit struct {
	// Replays names the files that it watched, in the order of Desyncs.
	Replays []string
	Ending
}

// Launcher is a window.App that shows the start screen or a list of replays, and hands over to the studios opened from them.
// It begins with one of ShowStart, ShowReplays, ShowStudio and Open.
type Launcher struct {
	menu        Menu
	preferences Preferences
	// start is nil until it is first shown. The list of replays, if there is one, lies over it, and a studio over both.
	start   *startScreen
	replays *replayScreen
	studio  *Studio
	opening background[*Studio]
	// watched is the replays of the studio that is shown or opening.
	watched []string
	// news is what the studio that is opening will say first.
	news       []string
	visits     []Visit
	lastReplay ReplayFile

	list             render.List
	input            menuInput
	sound            soundSwitch
	toldOfNoDevice   bool
	fullScreen, quit bool
}

// menuScreen is the start screen or the list of replays.
type menuScreen interface {
	act(menuAction)
	update(*window.Input)
	draw(menuCanvas)
	title() string
	// fail shows why a studio did not open, or ended badly.
	fail(error)
}

// NewLauncher makes one that shows nothing yet.
func NewLauncher(menu Menu) *Launcher {
	l := &Launcher{menu: menu, preferences: Preferences{Volume: fullVolume}}
	l.sound.use(audio.NewMixer())
	return l
}

// ShowStart goes to the start screen.
func (l *Launcher) ShowStart() {
	if l.replays = nil; l.start == nil {
		l.start = newStartScreen(l)
	}
}

// ShowReplays goes to the list of a folder's replays.
func (l *Launcher) ShowReplays(folder string) { l.replays = newReplayScreen(l, folder) }

// ShowStudio hands over to a studio, which watches the named replays. With no screen to go back to, leaving it quits.
func (l *Launcher) ShowStudio(s *Studio, replays ...string) {
	l.studio, l.watched = s, replays
	if s.prefer(l.preferences); l.menu.NoDisk {
		s.savedReplays.memory = &l.lastReplay
	}
	s.sound.toldOfNoDevice = l.toldOfNoDevice
	s.fullScreen = s.fullScreen || l.fullScreen
}

// Open chooses the first stage among some files, or else watches the first replay, or else lists a folder's replays.
func (l *Launcher) Open(paths []string) {
	dropped := l.menu.Identify(paths)
	switch s := l.studio; {
	case s == nil:
	case dropped.Refused != nil:
		s.say("That is not a stage or a replay")
		return
	case s.game != nil && len(s.game.sliders.unwritten()) > 0:
		s.say("Write the sliders, or put them back, first")
		return
	}
	_ = l.closeStudio(false)
	if l.input.forgetTargets(); l.screen() == nil {
		l.ShowStart()
	}
	switch {
	case dropped.Refused != nil:
		l.screen().fail(dropped.Refused)
	case len(dropped.Stages) > 0:
		l.ShowStart()
		l.start.offer(dropped.Stages)
	case dropped.Replay != "":
		l.watch(dropped.Replay)
	default:
		l.ShowReplays(dropped.Folder)
	}
}

func (l *Launcher) screen() menuScreen {
	switch {
	case l.replays != nil:
		return l.replays
	case l.start != nil:
		return l.start
	}
	return nil
}

func (l *Launcher) play(s catalog.Stage, options stage.Options, news []string) {
	l.watched, l.news = nil, news
	l.opening.begin(func() (*Studio, error) { return l.menu.Play(s, options) })
}

func (l *Launcher) watch(path string) {
	l.watched, l.news = []string{path}, nil
	l.opening.begin(func() (*Studio, error) { return l.menu.Watch(path) })
}

// leaveReplays goes back to where the list was opened from.
func (l *Launcher) leaveReplays() {
	if l.quit = l.start == nil; !l.quit {
		l.replays = nil
	}
}

// closeStudio gives what the screen should say of the studio's end.
func (l *Launcher) closeStudio(interrupted bool) (problem error) {
	s := l.studio
	if s == nil {
		return nil
	}
	ending := s.Close(interrupted)
	if ending.Broken {
		problem = s.game.problem()
	}
	l.studio, l.visits = nil, append(l.visits, Visit{l.watched, ending})
	l.input, l.preferences.Volume = menuInput{bindings: l.input.bindings}, s.sound.volume
	l.toldOfNoDevice = s.sound.toldOfNoDevice
	l.sound.use(audio.NewMixer())
	return errors.Join(problem, ending.Err)
}

// Close ends the studio that is shown, as Studio.Close does, and lists all that were, oldest first.
func (l *Launcher) Close(interrupted bool) []Visit {
	_ = l.closeStudio(interrupted)
	return l.visits
}

// Size is a good size for the window.
func (l *Launcher) Size() image.Point {
	if l.studio != nil {
		return l.studio.Size()
	}
	return image.Pt(1170, 750)
}

// Title names the window, and what is chosen in it.
func (l *Launcher) Title() string {
	if l.studio != nil {
		return l.studio.Title()
	}
	return l.screen().title() + " - stagerun"
}

// Frame implements window.App.
func (l *Launcher) Frame(in *window.Input) window.Output {
	if l.preferences.Err != nil {
		return l.settingsFrame(in)
	}
	var dropped []string
	for _, e := range in.Events {
		if e.Kind == window.Drop && l.menu.Identify != nil && !l.opening.busy() {
			dropped = append(dropped, e.Path)
		}
	}
	if len(dropped) > 0 {
		l.Open(dropped)
	}
	if l.studio != nil {
		return l.studioFrame(in)
	}
	if s, done, err := l.opening.take(); err != nil {
		l.screen().fail(err)
	} else if done {
		if l.ShowStudio(s, l.watched...); l.input.bindings.button != "" {
			l.news = append(l.news, "Hold Back and Start to leave")
		} else if in.Touches && s.game != nil {
			l.news = append(l.news, fingerHint)
		}
		if s.say(strings.Join(l.news, " · ")); l.news != nil {
			s.newsLeft *= 2
		}
		// The time that the opening took is not the studio's to make up.
		return window.Output{FullScreen: l.fullScreen}
	}
	if !l.opening.busy() {
		l.input.read(in, l.act)
	}
	screen := l.screen()
	screen.update(in)
	l.list.Hurry = true
	l.list.Reset(in.Size)
	screen.draw(newMenuCanvas(&l.list, &l.input, l.opening.busy()))
	return window.Output{List: &l.list, Title: l.Title(), FullScreen: l.fullScreen, Quit: l.quit}
}

func (l *Launcher) act(action menuAction) {
	l.input.forgetTargets()
	switch {
	case l.opening.busy():
	case action == menuFullScreen:
		l.fullScreen = !l.fullScreen
	case action == menuQuit:
		l.quit = l.menu.CanQuit
	default:
		l.screen().act(action)
	}
}

func (l *Launcher) studioFrame(in *window.Input) window.Output {
	out := l.studio.Frame(in)
	if l.fullScreen = out.FullScreen; out.Sound != nil {
		l.sound.use(out.Sound)
		out.Sound = &l.sound
	}
	if screen := l.screen(); screen != nil && (out.Quit || asksToLeave(in)) {
		if err := l.closeStudio(false); err != nil {
			screen.fail(err)
		}
		if l.start != nil && l.watched == nil {
			l.start.played()
		}
		if l.replays != nil && len(l.visits[len(l.visits)-1].Recordings) > 0 {
			l.replays.refresh()
		}
		return window.Output{FullScreen: l.fullScreen}
	}
	return out
}

// asksToLeave is true when a gamepad's Back and Start come to be held together.
func asksToLeave(in *window.Input) bool {
	return in.Held[window.PadBack] && in.Held[window.PadStart] && slices.ContainsFunc(in.Events, func(e window.Event) bool {
		return e.Kind == window.Press && (e.Key == window.PadBack || e.Key == window.PadStart)
	})
}
