package studio

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"stagerun/app/catalog"
	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/internal/diag"
	"stagerun/replay"
	"stagerun/stage"
)

// replaySummary is what a row says of a replay.
type replaySummary struct {
	title, outcome, score, details string
	color                          render.Color
	// fault is why the file is not whole.
	fault error
}

var replayOutcomes = map[string]struct {
	word  string
	color render.Color
}{
	replay.Cleared: {"CLEARED", render.Green}, replay.GameOver: {"GAME OVER", render.Gold}, replay.Failed: {"SCRIPT ERROR", render.Red},
}

func summarizeReplay(file catalog.Replay) replaySummary {
	var r *stage.Replay
	if err := catchPanic(func() (err error) { r, err = file.Open(); return err }); err != nil {
		return replaySummary{outcome: "CANNOT BE READ", color: render.Red, fault: err}
	}
	info := r.Info()
	details := []string{diag.Clock(info.Ticks), info.Settings.Difficulty}
	if info.Settings.Invincible {
		details = append(details, "invincible")
	} else if info.Spared() {
		details = append(details, "invincible while idle")
	}
	if info.Settings.From != "" {
		details = append(details, "from "+info.Settings.From)
	}
	s := replaySummary{title: info.Title, outcome: "STOPPED", color: render.Dim, details: strings.Join(details, " · "), fault: r.Damage()}
	if s.fault != nil {
		s.outcome, s.color = "DAMAGED", render.Red
		return s
	}
	if known, ok := replayOutcomes[info.End.Outcome]; ok {
		s.outcome, s.color = known.word, known.color
	}
	s.score = render.Grouped(info.End.Score)
	return s
}

// replayScreen lists a folder's replays. It reads only those that come into sight.
type replayScreen struct {
	launcher *Launcher
	folder   string

	listing background[[]catalog.Replay]
	files   []catalog.Replay
	reading background[map[string]replaySummary]
	// summaries go by path, and previewed is a path too.
	summaries map[string]replaySummary
	previewed string
	// err is why the folder could not be listed, or what went wrong with the last studio.
	err     error
	list    menuList
	preview menuPreview
}

func newReplayScreen(l *Launcher, folder string) *replayScreen {
	s := &replayScreen{launcher: l, folder: folder, summaries: map[string]replaySummary{}}
	s.refresh()
	return s
}

func (s *replayScreen) refresh() {
	list, folder := s.launcher.menu.Replays, s.folder
	s.listing.begin(func() ([]catalog.Replay, error) { return list(folder) })
}

func (s *replayScreen) fail(err error) { s.err = err }

func (s *replayScreen) act(action menuAction) {
	switch action {
	case menuAccept, menuPlay:
		s.accept()
	case menuBack:
		s.launcher.leaveReplays()
	default:
		s.list.act(action)
	}
}

func (s *replayScreen) accept() {
	if len(s.files) > 0 {
		s.err = nil
		s.launcher.watch(s.files[s.list.chosen].Path)
	} else if !s.listing.busy() {
		s.launcher.ShowStart()
	}
}

func (s *replayScreen) update(in *window.Input) {
	if files, done, err := s.listing.take(); done {
		s.files, s.list.count, s.err = files, len(files), errors.Join(s.err, err)
		s.list.choose(slices.IndexFunc(files, func(file catalog.Replay) bool { return file.Path == s.previewed }))
	}
	s.readShown()
	if len(s.files) > 0 && s.files[s.list.chosen].Path != s.previewed {
		file := s.files[s.list.chosen]
		s.previewed, s.err = file.Path, nil
		s.preview.show(func() (*previewRun, error) {
			r, err := file.Open()
			if err != nil {
				return nil, err
			}
			return previewOfReplay(r)
		})
	}
	s.preview.update(in.Elapsed)
}

func (s *replayScreen) readShown() {
	read, _, _ := s.reading.take()
	if maps.Copy(s.summaries, read); s.reading.busy() {
		return
	}
	first, end := s.list.shown()
	unread := slices.DeleteFunc(slices.Clone(s.files[first:end]), func(file catalog.Replay) bool { return s.summaries[file.Path].outcome != "" })
	if len(unread) == 0 {
		return
	}
	s.reading.begin(func() (map[string]replaySummary, error) {
		read, began := map[string]replaySummary{}, time.Now()
		// Large files come one at a time, as the list may have moved on.
		for i := 0; i < len(unread) && (i == 0 || time.Since(began) < 50*time.Millisecond); i++ {
			read[unread[i].Path] = summarizeReplay(unread[i])
		}
		return read, nil
	})
}

func (s *replayScreen) title() string {
	switch {
	case len(s.files) > 0:
		title := fmt.Sprintf("Replays: %d of %d, %s", s.list.chosen+1, len(s.files), diag.Plain(s.files[s.list.chosen].Name))
		if outcome := s.summaries[s.previewed].outcome; outcome != "" {
			title += ", " + strings.ToLower(outcome)
		}
		return title
	case s.listing.busy():
		return "Replays"
	}
	return "Replays: none"
}

func (s *replayScreen) draw(c menuCanvas) {
	c.preview(&s.preview, "ERROR", cmp.Or(s.err, s.summaries[s.previewed].fault, s.preview.err))
	count, leave := "", "Back"
	if len(s.files) > 0 {
		count = render.Grouped(s.list.chosen+1) + " of " + render.Grouped(len(s.files))
	}
	if s.launcher.start == nil {
		leave = "Quit"
	}
	c.heading("Replays", count, leave, s.launcher.leaveReplays)
	if len(s.files) == 0 {
		s.drawEmpty(c, strings.ToLower(leave))
		return
	}
	c.Text(render.Pt(c.column.X, c.column.Y+44*c.Unit), s.folder, aligned(c.plain(9.5, render.Dim), render.Left, c.column.W))
	c.list(&s.list, c.across(54, menuHeight-80), 52, func(i int, inside render.Box) { s.drawRow(c, s.files[i], inside) }, s.accept)
	c.footer("menu_up menu_down", "move", "watch", strings.ToLower(leave))
}

func (s *replayScreen) drawRow(c menuCanvas, file catalog.Replay, b render.Box) {
	u, summary, middle, small := c.Unit, s.summaries[file.Path], b.Center().Y, c.plain(9, render.Dim)
	c.pair(b, middle-9*u, cmp.Or(summary.title, file.Name), c.bold(12, render.Bright), summary.score, c.bold(12, render.Gold))
	if summary.outcome != "" {
		x := b.X + c.Text(render.Pt(b.X, middle+5*u), summary.outcome, c.label(summary.color)) + 8*u
		c.Text(render.Pt(x, middle+5*u), summary.details, aligned(c.plain(10, render.Bright.Fade(0.8)), render.Left, b.Right()-x))
	}
	c.pair(b, middle+18*u, file.Name, small, file.Written.Format("2006-01-02 15:04"), small)
}

func (s *replayScreen) drawEmpty(c menuCanvas, leave string) {
	u, note := c.Unit, c.plain(11, render.Dim)
	y := c.column.Y + 130*u
	if s.listing.busy() {
		c.paragraph(y, "Looking through "+s.folder, note, 4)
		c.footer("", "", "", leave)
		return
	}
	y = c.paragraph(y, "No replays here yet", c.bold(16, render.Bright), 1)
	y = c.paragraph(y, s.folder, c.plain(11, render.Violet), 4) + 8*u
	y = c.paragraph(y, "Every game that you play is recorded, and is then under Replays on the start screen. "+
		"You can also drop a replay, or a folder of them, on this window.", note, 5)
	button := box(c.column.X, y+6*u, c.column.W, 34*u)
	c.button(button, "Choose a stage", true)
	c.target(menuTarget{box: button, click: s.accept})
	c.footer("", "", "choose a stage", leave)
}
