package studio

import (
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"stagerun/app/picture"
	"stagerun/app/render"
	"stagerun/app/window"
	"stagerun/stage"
)

// pair is how the two tracks of a viewer are shown.
type pair struct {
	picture.Pair
	names [2]string
	// difference is nil if the runs are the same.
	difference *stage.Difference
	// tick is that of the scenes, or of the later one if a run has ended.
	tick int
}

// WatchPair opens two runs in step, paused at a tick. Their first difference may be nil.
func WatchPair(runs *picture.Runs, difference *stage.Difference, tick int, ghost bool, log io.Writer) (*Studio, error) {
	s, err := watch(tick, log, runs.Subjects[:]...)
	if err != nil {
		return nil, err
	}
	s.pair = &pair{Pair: picture.Pair{Design: render.Design{Panel: true}, Ghost: ghost}, names: runs.Labels, difference: difference}
	s.viewer.paused = true
	tracks := s.viewer.tracks
	if picture.HaveSameSprites(tracks[0].Stage, tracks[1].Stage) {
		tracks[1].sprites = tracks[0].sprites
	}
	if difference != nil {
		for _, t := range tracks {
			t.difference = mark{max(difference.Tick, 1), differenceMark, "first difference: " + difference.Entity}
		}
	}
	s.pair.read(tracks)
	// The first frame's events come before its drawing, and need a layout.
	s.drawing.Layout = s.design.Fit(&s.drawing.Scene.Settings, render.Whole(s.Size()))
	return s, nil
}

func (s *Studio) showsPair() bool { return s.pair != nil && s.game == nil }

// shownTick stands still while the end of a run plays out.
func (s *Studio) shownTick() int {
	if s.showsPair() {
		return s.pair.tick
	}
	if end := s.drawing.Scene.Show.Ending; end != nil {
		return end.Tick
	}
	return s.drawing.Scene.Tick
}

// size has room for both sides, even for a ghost, so that switching shrinks nothing.
func (p *pair) size(settings *stage.Settings) image.Point {
	const scale = 1.1
	size, _ := (&picture.Pair{Design: p.Design}).Size(settings, scale)
	size.Y += int(scale*barHeight + 0.2)
	return size
}

// read takes the scenes of two tracks that are in step.
func (p *pair) read(tracks []*track) {
	p.tick = max(tracks[0].cursor.Run().Tick(), tracks[1].cursor.Run().Tick())
	for side, t := range tracks {
		d, run := &p.Drawings[side], t.cursor.Run()
		d.Scene, d.Timing = run.Scene(d.Scene), t.cursor.Timing()
		d.Sprites, d.Title, d.Difficulty = t.sprites, t.Title(), run.Options().Difficulty
		if p.Labels[side] = p.names[side]; run.Tick() < p.tick {
			p.Labels[side] += " (ended)"
		}
	}
}

// showPair keeps the last scenes until both tracks have arrived, as at different ticks everything would differ.
func (s *Studio) showPair() {
	if s.viewer.arrived() {
		s.pair.read(s.viewer.tracks)
	}
	s.useSide(s.viewer.side())
}

// useSide makes the studio's drawing stand for one side, with the footer that both share.
func (s *Studio) useSide(side int) {
	d, own := &s.pair.Drawings[side], &s.drawing
	own.Scene, own.Title = d.Scene, d.Title
	if footer := own.Layout.Footer; d.Layout.Unit > 0 {
		own.Layout = d.Layout
		own.Layout.Footer = footer
	}
}

func (s *Studio) drawPair(frame render.Box) {
	p := s.pair
	for side := range p.Drawings {
		d := &p.Drawings[side]
		d.Camera, d.Overlays, d.FrameRate = s.drawing.Camera, s.drawing.Overlays, s.drawing.FrameRate
		d.Tree, d.Mouse = s.drawing.Tree, s.drawing.Mouse
	}
	// A unit is no larger than this, so the footer always has its room.
	const fieldsHeight, fieldsWidth, margin = 514, 400, 16
	fields := frame
	fields.H -= barHeight * min(frame.H/(fieldsHeight+barHeight), frame.W/fieldsWidth)
	p.Draw(&s.list, fields)

	s.useSide(s.viewer.side())
	u := s.drawing.Layout.Unit
	s.drawing.Layout.Footer = box(frame.X+margin*u, frame.Bottom()-barHeight*u, frame.W-2*margin*u, barHeight*u)
	for side, t := range s.viewer.tracks {
		if side == 1 || !p.Ghost {
			canvas{&s.list, p.Drawings[side].Layout}.ending("THE RUN ENDS HERE", t)
		}
	}
}

func (v *viewer) side() int { return slices.Index(v.tracks, v.track) }

func (s *Studio) chooseSide(side int) {
	if v := s.viewer; side != v.side() {
		v.track, v.selection = v.tracks[side], nil
	}
	s.useSide(side)
}

// pointAtPair has a press choose the side under the mouse. The wheel only zooms about the place on that side.
func (s *Studio) pointAtPair(e window.Event) {
	for side := range s.pair.Drawings {
		switch {
		case s.pair.Ghost || !s.pair.Drawings[side].Layout.Field.Contains(e.Mouse):
		case e.Kind == window.Press:
			s.chooseSide(side)
		default:
			s.useSide(side)
		}
	}
}

func (s *Studio) toggleGhost() {
	if s.pair.Ghost = !s.pair.Ghost; s.pair.Ghost {
		s.chooseSide(1)
	}
}

func (p *pair) otherView() string {
	if p.Ghost {
		return "side by side"
	}
	return "ghost"
}

// badges names the run that the bar is about, and the tick of the first difference.
func (p *pair) badges(v *viewer) []badge {
	verdict := "NO DIFFERENCE"
	if p.difference != nil {
		verdict = fmt.Sprint("DIFFERS FROM TICK ", p.difference.Tick)
	}
	return []badge{{strings.ToUpper(p.names[v.side()]), picture.SideColors[v.side()]}, {verdict, render.Bright}}
}
