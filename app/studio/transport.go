package studio

// These move about in time. A game adds to what a viewer does, as someone may be at its keys.

func (s *Studio) togglePause() {
	if s.game != nil {
		s.game.togglePause()
	} else {
		s.viewer.togglePause()
	}
}

func (s *Studio) stepBy(ticks int) {
	if s.game != nil {
		s.game.stepBy(ticks)
	} else {
		s.viewer.stepBy(ticks)
	}
}

func (s *Studio) goTo(tick int) { s.seekWith(func() { s.viewer.goTo(tick) }) }

func (s *Studio) jump(forward bool) { s.seekWith(func() { s.say(s.viewer.jump(forward)) }) }

// seekWith makes a seek, unless there is no stage to seek in.
func (s *Studio) seekWith(seek func()) {
	switch g := s.game; {
	case g == nil:
		seek()
	case !g.unloaded:
		seek()
		g.sought()
	}
}

func (s *Studio) toggleHelp() {
	if s.help = !s.help; s.help && s.game != nil && !s.game.paused {
		s.game.stop(menuShown)
	}
}

// escapeWord is what the key for going back would do now.
func (s *Studio) escapeWord() string {
	switch g := s.game; {
	case s.help, s.viewer.selection != nil:
		return "close"
	case g != nil && g.canPause():
		return "pause"
	}
	return "leave"
}

func (g *game) canPause() bool { return !g.pausedFor(menuShown) && !g.over() && !g.unloaded }

// escape backs out of one thing.
func (s *Studio) escape() {
	switch g := s.game; {
	case s.help:
		s.help = false
	case s.viewer.selection != nil:
		s.viewer.selection = nil
	case g != nil && g.canPause():
		g.stop(menuShown)
	case g != nil && s.watched != nil:
		s.leaveBranch()
	default:
		s.quit = true
	}
}
