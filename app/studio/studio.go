// Package studio is what the window does: watch a replay like a video, play a stage, take over, and reload saved files.
// It takes input and gives draw lists, so all of it runs with no window.
package studio

import (
	"fmt"
	"image"
	"io"
	"time"

	"stagerun/app/picture"
	"stagerun/app/render"
	"stagerun/app/seek"
	"stagerun/app/window"
	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/stage"
)

const newsTime = 1400 * time.Millisecond

// Studio is a window.App. It watches a replay, plays a stage, or plays a branch of the replay that it watches.
type Studio struct {
	// While there is a game, the viewer waits.
	viewer       *viewer
	pair         *pair
	game         *game
	watcher      *watcher
	savedReplays savedReplays
	log          io.Writer
	// record is where to leave a copy of the last recording.
	record string

	design render.Design
	// drawing keeps the camera and the overlays, and the last scene that there was to show.
	drawing  render.Drawing
	list     render.List
	pointer  pointer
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
	s = &Studio{viewer: v, log: log, sound: newSound(), design: render.Design{Panel: true, Footer: barHeight}}
	s.show(v.version, v.cursor.Run(), 0)
	return s, nil
}

// Session is what to play.
type Session struct {
	// Stage is a name for stage.Load.
	Stage   string
	Options stage.Options
	// Inputs play until a key is pressed, and Tick is where to start.
	Inputs []stage.Keys
	Tick   int
	// Loop names an event or phase to repeat.
	Loop string
	// Record names a file for the last attempt.
	Record string
	// Log receives errors and reloads as they happen.
	Log io.Writer
}

// Play loads a stage. Nothing runs or is recorded until the first frame.
func Play(session Session) (*Studio, error) {
	loaded, err := loadVersion(session.Stage)
	if err != nil {
		return nil, err
	}
	options := session.Options
	if session.Loop != "" {
		options.From = session.Loop
	}
	history, err := seek.New(loaded.Stage, options, nil)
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
	s := &Studio{log: session.Log, sound: newSound(), record: session.Record, design: render.Design{Panel: true, Footer: statusHeight}}
	s.newGame(plan{version: loaded, options: session.Options, inputs: session.Inputs, tick: session.Tick, history: history}).loop = session.Loop
	s.show(loaded, history.Run(), 0)
	if s.watcher, err = watchStage(session.Stage, loaded); err != nil {
		fmt.Fprintln(s.log, err)
	}
	s.game.onDisk = s.watcher != nil
	return s, nil
}

func (s *Studio) newGame(opening plan) *game {
	s.game = &game{opening: opening, savedReplays: &s.savedReplays, say: s.say, log: s.log}
	return s.game
}

func (s *Studio) show(v *version, run *stage.Run, elapsed time.Duration) {
	d := &s.drawing
	// A replay's last tick stays in view for someone who has sought it, or is inspecting it.
	d.OwnCard, d.Steady = s.game != nil, s.game == nil && s.viewer.selection != nil
	d.Scene = s.epilogue.scene(run, s.game != nil || s.viewer.playedOut && !d.Steady, elapsed, d.Scene)
	d.Sprites, d.Title, d.Difficulty = v.sprites, v.Title(), run.Options().Difficulty
}

func (s *Studio) say(news string) {
	if news != "" {
		s.news, s.newsLeft = news, newsTime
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
	size, _ := s.design.Size(settings, scale)
	return size
}

// Title names the window, with the tick whenever that stands still.
func (s *Studio) Title() string {
	state, g, tick := "", s.game, s.shownTick()
	switch {
	case s.isBusy():
	case g == nil && s.viewer.paused && !s.viewer.scrubbing, g != nil && g.motion == paused && !g.over():
		state = fmt.Sprintf(" - paused at tick %d", tick)
	case g != nil && g.over():
		state = fmt.Sprintf(" - ended at tick %d", tick)
	case g != nil && g.motion == awaitingKey:
		state = fmt.Sprintf(" - ready at tick %d", tick)
	}
	if g != nil && g.problem() != nil {
		state += " - error"
	}
	return diag.Plain(s.drawing.Title) + state + " - stagerun"
}

func (s *Studio) isBusy() bool {
	if s.game != nil {
		return s.game.next != nil || s.game.current == nil
	}
	return !s.viewer.arrived()
}

// Frame implements window.App.
func (s *Studio) Frame(in *window.Input) window.Output {
	if !s.showsPair() {
		s.drawing.Layout = s.design.Fit(&s.drawing.Scene.Settings, render.Whole(in.Size))
	}
	for _, event := range in.Events {
		s.handle(event)
	}
	if s.game != nil {
		s.updateGame(in)
	} else {
		s.updateViewer(in)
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

func (s *Studio) updateViewer(in *window.Input) {
	v := s.viewer
	v.update(in.Elapsed)
	if s.pair != nil {
		s.showPair()
		return
	}
	s.show(v.version, v.cursor.Run(), in.Elapsed)
	s.drawing.Timing = v.cursor.Timing()
}

func (s *Studio) updateGame(in *window.Input) {
	g := s.game
	if g.current == nil && g.next == nil {
		g.retry(begun)
	}
	if s.watcher != nil {
		select {
		case saved := <-s.watcher.saves:
			g.reload(saved.version, saved.err)
		default:
		}
	}
	g.keyBuffer.hold(in.Held)
	g.update(in.Elapsed)
	switch a := g.current; {
	case a != nil:
		s.show(a.version, a.run, in.Elapsed)
		s.drawing.Timing = *a.timing
	case g.next != nil:
	case s.viewer != nil:
		s.say("The branch cannot be recorded")
		s.leaveBranch()
	default:
		s.quit = true
	}
}

// takeOver starts a game at the tick shown.
func (s *Studio) takeOver() {
	v := s.viewer
	v.paused, v.scrubbing = true, false
	tick := v.cursor.Target
	s.newGame(plan{version: v.version, options: v.options, inputs: v.history.Keys()[:tick:tick], tick: tick, cause: resumed, history: v.history}).retry(resumed)
	s.game.motion = awaitingKey
}

func (s *Studio) leaveBranch() {
	s.game.close()
	s.game = nil
}
