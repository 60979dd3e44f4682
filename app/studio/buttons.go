package studio

import (
	"stagerun/stage"
)

// These are for a shell that has buttons and text of its own, as the web page has. They are called between frames.

// Activity is what a launcher is showing.
type Activity string

// The activities.
const (
	InMenu   Activity = "menu"
	Playing  Activity = "playing"
	Watching Activity = "watching"
)

// State is what a shell's buttons and text depend on.
type State struct {
	Activity Activity
	// CanLeave is true if there is a menu or a replay to go back to, and HasReplay if LastReplay has something to give.
	Paused, Ended, Focused, CanLeave, HasReplay bool
}

// State is as of the last frame.
func (l *Launcher) State() State {
	state, s := State{Activity: InMenu, HasReplay: l.lastReplay.Data != nil}, l.studio
	if s == nil {
		return state
	}
	state.Activity, state.Paused, state.CanLeave = Watching, s.viewer.paused, l.screen() != nil
	if g := s.game; g != nil {
		state.Activity, state.Focused, state.Ended = Playing, g.finger.focused, g.over()
		state.Paused = state.Paused || state.Ended
		state.CanLeave, state.HasReplay = state.CanLeave || s.watched != nil, state.HasReplay || g.current.played
	}
	return state
}

// Do carries out one of the studio's Actions. Of the ship's, "bomb" is a tap and "focus" a switch. "leave" goes back at once.
func (l *Launcher) Do(action string) {
	switch s := l.studio; {
	case s == nil:
	case action == "leave" && s.game != nil && s.watched != nil:
		s.leaveBranch()
	case action == "leave":
		s.quit = true
	case action == "bomb" && s.game != nil:
		s.game.press(stage.Bomb)
	case action == "focus" && s.game != nil:
		s.game.finger.focused = !s.game.finger.focused
	default:
		s.do(action, false)
	}
}

// PauseAt goes to a tick of the replay that is watched.
func (l *Launcher) PauseAt(tick int) {
	if s := l.studio; s != nil && s.game == nil {
		s.viewer.paused = true
		s.goTo(tick)
	}
}

// Replace is ShowStudio in place of any that is shown or opening.
func (l *Launcher) Replace(s *Studio, replays ...string) {
	_ = l.closeStudio(false)
	l.opening = background[*Studio]{}
	l.ShowStudio(s, replays...)
}

// LastReplay is the attempt under way if someone has played in it, or else the last that was kept. It needs Menu.NoDisk.
func (l *Launcher) LastReplay() (ReplayFile, error) {
	if s := l.studio; s != nil && s.game != nil && s.game.current.played {
		return s.game.current.encode()
	}
	return l.lastReplay, nil
}
