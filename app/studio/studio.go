// Package studio is what the window does: play a stage, move about in its run, and reload saved files.
// Watching a replay is the same, with the keys already given.
// It takes input and gives draw lists, so all of it runs with no window.
package studio

import (
	"fmt"
	"image"
	"io"
	"time"

	"stagerun/app/picture"
	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/stage"
)

const newsTime = 1400 * time.Millisecond

// Studio is a window.App. It watches a replay, plays a stage, or plays a branch of the replay that it watches.
type Studio struct {
	// viewer is the game's while there is one, and otherwise that of the replay that is watched.
	viewer       *viewer
	watched      *viewer
	pair         *pair
	game         *game
	watcher      *watcher
	savedReplays savedReplays
	log          io.Writer
	// record is where to leave a copy of the last recording.
	record   string
	bindings bindings
	// waiting is the events that came after a single step which is yet to be made.
	waiting []window.Event
	// settingsPath is the file in which the user can change the bindings, or "".
	settingsPath string

	design render.Design
	// drawing keeps the camera and the overlays, and the last scene that there was to show.
	drawing  render.Drawing
	list     render.List
	pointer  pointer
	tools    tools
	epilogue epilogue
	sound    sound
	// period is the recent time between frames.
	period time.Duration
	// news shows for newsLeft more, and busy is how long the picture has waited for a seek or a rerun.
	news                   string
	newsLeft, busy         time.Duration
	help, fullScreen, quit bool
}

// Watch opens a replay at a tick, and plays it if that is 0. The log receives the errors of branches.
func Watch(replay *stage.Replay, tick int, log io.Writer) (*Studio, error) {
	subject, err := picture.OfReplay(replay)
	if err != nil {
		return nil, err
	}
	return watch(tick, log, subject)
}

func watch(tick int, log io.Writer, subjects ...*picture.Subject) (s *Studio, err error) {
	v := &viewer{paused: tick > 0}
	for _, subject := range subjects {
		if v.track, err = newTrack(subject, log); err != nil {
			return nil, err
		}
		v.tracks = append(v.tracks, v.track)
	}
	v.seek(tick)
	s = newStudio(log)
	s.viewer, s.watched = v, v
	s.show(0)
	return s, nil
}

func newStudio(log io.Writer) *Studio {
	return &Studio{log: log, sound: newSound(), design: render.Design{Panel: true, Footer: barHeight}}
}

// Session is what to play.
type Session struct {
	// Stage is a name for stage.Load, unless the stage is given as Loaded. That one is played even if some of its sound cannot be.
	Stage   string
	Loaded  *stage.Stage
	Options stage.Options
	// Inputs play until a key is pressed, and Tick is where to start.
	Inputs []stage.Keys
	Tick   int
	// Loop names an event or phase to repeat. The Tick then counts from its start.
	Loop string
	// Player is true if the stage is played in earnest, so that hits do harm even before the first key.
	Player bool
	// LoadErr, if set, is why the stage does not load. The window then waits for a save that mends it.
	LoadErr error
	// Record names a file for the last attempt.
	Record string
	// Log receives errors and reloads as they happen.
	Log io.Writer
}

// Play loads a stage. Nothing runs or is recorded until the first frame.
func Play(session Session) (*Studio, error) {
	first := save{err: session.LoadErr}
	var err error
	if session.Loaded != nil {
		first.version, err = withAnySound(session.Loaded, session.Log)
	} else if first.err == nil {
		first.version, err = loadVersion(session.Stage)
	}
	if err != nil {
		return nil, err
	}
	if session.Record != "" {
		file, err := safefile.Create(session.Record)
		if err != nil {
			return nil, diag.CannotWrite(session.Record, err)
		}
		file.Abandon()
	}
	s := newStudio(session.Log)
	s.record = session.Record
	g := s.newGame(plan{version: first.version, options: session.Options, inputs: session.Inputs, tick: session.Tick})
	if g.mortal = session.Player; session.Loop != "" {
		g.loop = loop{name: session.Loop, tick: session.Tick}
	}
	if err := g.begin(); err != nil {
		return nil, err
	}
	s.show(0)
	if s.watcher, err = watchStage(session.Stage, first); err != nil {
		fmt.Fprintln(s.log, err)
	}
	if g.onDisk = s.watcher != nil; first.err != nil {
		g.fail(first.err)
	}
	return s, nil
}

func (s *Studio) newGame(opening plan) *game {
	s.game = &game{opening: opening, savedReplays: &s.savedReplays, say: s.say, log: s.log}
	s.viewer = &s.game.viewer
	return s.game
}

// show takes the scene of the tick wanted. Until the viewer is there, the last one stays.
func (s *Studio) show(elapsed time.Duration) {
	d, v := &s.drawing, s.viewer
	if !v.arrived() && d.Scene != nil {
		return
	}
	// A replay's last tick stays in view for someone who has sought it, and any for someone who is inspecting it.
	run := v.cursor.Run()
	d.OwnCard, d.Steady = s.game != nil, v.selection != nil
	d.Scene = s.epilogue.scene(run, (s.game != nil || v.playedOut) && !d.Steady, elapsed, d.Scene)
	d.Sprites, d.Title, d.Difficulty, d.Timing = v.sprites, v.Title(), run.Options().Difficulty, v.cursor.Timing()
	if g := s.game; g != nil && run == g.history.Run() {
		d.Timing = *g.current.timing
	}
}

func (s *Studio) say(news string) {
	if news != "" {
		s.news, s.newsLeft = news, newsTime
	}
}

// ShowTree turns the quadtree overlay on with some settings, unless they are all 0.
func (s *Studio) ShowTree(settings collision.Settings) {
	if s.drawing.Tree = settings; settings != (collision.Settings{}) {
		s.drawing.Overlays |= render.Quadtree
	}
}

// Size is a good size for the window.
func (s *Studio) Size() image.Point {
	const scale, height = 1.5, 448
	field := &s.drawing.Scene.Settings
	// A field of this height has a size at this scale, whatever its shape.
	settings := &stage.Settings{Width: height * field.Width / field.Height, Height: height}
	if s.pair != nil {
		return s.pair.size(settings)
	}
	s.design.Tools = s.wantsToolsRoom()
	size, _ := s.design.Size(settings, scale)
	return size
}

// Title names the window, with the tick whenever that stands still.
func (s *Studio) Title() string {
	state, g, tick := "", s.game, s.shownTick()
	switch {
	case s.isBusy(), s.viewer.scrubbing, s.viewer.sliding, g != nil && g.unloaded:
	case g != nil && g.over():
		state = fmt.Sprintf(" - ended at tick %d", tick)
	case g != nil && g.pausedFor(awaitingKey):
		state = fmt.Sprintf(" - ready at tick %d", tick)
	case s.viewer.paused:
		state = fmt.Sprintf(" - paused at tick %d", tick)
	}
	if g != nil && g.problem() != nil {
		state += " - error"
	}
	return diag.Plain(s.drawing.Title) + state + " - stagerun"
}

func (s *Studio) isBusy() bool {
	return s.game != nil && s.game.next != nil || len(s.waiting) > 0 || !s.viewer.arrived()
}

// Frame implements window.App.
func (s *Studio) Frame(in *window.Input) window.Output {
	if s.design.Tools = s.wantsToolsRoom(); !s.showsPair() {
		s.drawing.Layout = s.design.Fit(&s.drawing.Scene.Settings, render.Whole(in.Size))
	}
	s.bindings.follow(in)
	s.handleInOrder(in.Events)
	if s.game != nil {
		s.updateGame(in)
	} else {
		s.viewer.update(in.Elapsed)
	}
	if s.showsPair() {
		s.showPair()
	} else {
		s.show(in.Elapsed)
	}
	if s.newsLeft, s.busy = max(s.newsLeft-in.Elapsed, 0), s.busy+in.Elapsed; !s.isBusy() {
		s.busy = 0
	}
	const smoothing = 20
	s.period += (in.Elapsed - s.period) / smoothing
	s.drawing.FrameRate = 1 / max(s.period, time.Millisecond).Seconds()
	s.updateSound(in)
	s.draw(in)
	return window.Output{List: &s.list, Sound: s.sound.mixer, Title: s.Title(), FullScreen: s.fullScreen, Quit: s.quit}
}

func (s *Studio) updateGame(in *window.Input) {
	g := s.game
	if s.watcher != nil {
		select {
		case saved := <-s.watcher.saves:
			g.useSave(saved)
		default:
		}
	}
	g.sliders.fine = in.Held[window.Control]
	if len(s.waiting) == 0 && g.step == 0 {
		g.keyBuffer.hold(in.Held, s.keys())
	}
	g.update(in.Elapsed)
}

// takeOver hands the keys to the user at the tick shown. In a replay, that starts a game.
func (s *Studio) takeOver() {
	if s.game != nil {
		s.game.takeKeys()
		return
	}
	v := s.viewer
	v.paused, v.scrubbing = true, false
	g := s.newGame(takenOverAt(v.track, v.cursor.Target, resumed))
	g.origin, g.mortal = v.history, true
	// The replay began with the same stage and options, so this cannot fail.
	_ = g.begin()
}

func (s *Studio) leaveBranch() {
	s.game.close()
	s.game, s.viewer = nil, s.watched
}
