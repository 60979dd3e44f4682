package stage

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"stagerun/internal/detmath"
	"stagerun/internal/diag"
	"stagerun/script"
	"stagerun/sim/scene"
	"stagerun/timeline"
)

// Sprite is a picture that the stage uses. One that the stage file names only by its path has no Name.
type Sprite struct {
	Name, Path string
	// PNG is the file, which may also be a JPEG. Several sprites can share one.
	PNG []byte
	// Rect is the part of the file that is used, or empty for all of it. It holds Frames pictures side by side, each shown for Every ticks.
	Rect          image.Rectangle
	Frames, Every int
	// Source is its place in the stage file.
	Source Source
}

// Sprites lists the stage's own shapes, in the order of their numbers.
func (s *Stage) Sprites() []Sprite {
	sprites := make([]Sprite, len(s.looks.sprites))
	for i, sprite := range s.looks.sprites {
		sprites[i] = Sprite{
			Name: sprite.Name, Path: s.folder + sprite.Path, PNG: s.files[sprite.Path],
			Rect: sprite.Rect, Frames: sprite.Frames, Every: sprite.Every, Source: Source{File: s.stageFile(), Line: sprite.Line},
		}
	}
	return sprites
}

// looks is what a stage file says about drawing, with its names looked up. A run holds none of it, so a reload can change it at any tick.
type looks struct {
	// sprites is the named ones, and then the files that are used with no name.
	sprites []timeline.Sprite
	// whole is the show when nothing else is on.
	whole scene.Show
	// parts is by the name of an event or a phase. It lacks those that show nothing.
	parts map[string]partShow
	// longest is the most ticks that a part's lines or shake last, and changesBackground is true if a part has one.
	// They spare a frame from reading all of a long run's history.
	longest           int
	changesBackground bool
}

// partShow is a timeline.Show. Its lines count their starts from the part's.
type partShow struct {
	background []scene.Layer
	shake      float32
	lines      []scene.Line
	announce   bool
	portrait   scene.Shape
}

// looksLoader finds the pictures of a stage.
type looksLoader struct {
	*loader
	names   []string
	unnamed map[string]scene.Shape
}

func (l *loader) loadLooks() {
	ll, file := looksLoader{l, l.spriteNames(), map[string]scene.Shape{}}, &l.timeline.Looks
	for _, sprite := range l.timeline.Sprites {
		ll.add(sprite, "sprite")
	}
	whole := scene.Show{Background: ll.background(file.Background), Ship: ll.picture(file.Ship, nil), ShipSize: float32(file.ShipSize)}
	for i, item := range file.Items {
		whole.Items[i] = ll.picture(item, nil)
	}
	l.looks.whole, l.looks.parts = whole, map[string]partShow{}
	for part := range l.timeline.Shows {
		from := &part.Show
		show := partShow{background: ll.background(from.Background), shake: float32(from.Shake), announce: from.Announce, portrait: ll.picture(from.Portrait, nil)}
		next := 0
		for _, line := range from.Lines {
			ticks := cmp.Or(line.Ticks, scene.LineTicks)
			show.lines = append(show.lines, scene.Line{Speaker: line.Speaker, Text: line.Text, Portrait: ll.picture(line.Portrait, nil), Started: next, Ticks: ticks})
			next += ticks
		}
		if show.background != nil || show.shake > 0 || show.lines != nil || show.announce {
			l.looks.parts[part.Name] = show
			l.looks.longest = max(l.looks.longest, next, scene.ShakeTicks)
			l.looks.changesBackground = l.looks.changesBackground || show.background != nil
		}
	}
}

func (l looksLoader) add(sprite timeline.Sprite, what string) scene.Shape {
	if _, err := l.file(sprite.Path); err != nil {
		l.cannotRead(l.entry, sprite.Line, what, sprite.Path, err)
	}
	l.looks.sprites = append(l.looks.sprites, sprite)
	return scene.FirstSprite + scene.Shape(len(l.looks.sprites)-1)
}

// picture finds a sprite by its name or its file. It is 0 for none, or for one of some other names.
func (l looksLoader) picture(p timeline.Picture, others []string) scene.Shape {
	// Each hint reads every name.
	const mostHints = 50
	if i, found := slices.BinarySearch(l.names, p.Name); found {
		return scene.FirstSprite + scene.Shape(i)
	}
	if p.Path != "" && l.unnamed[p.Path] == 0 {
		l.unnamed[p.Path] = l.add(timeline.Sprite{Path: p.Path, Line: p.Line, Frames: 1, Every: 1}, "picture")
	}
	if p.Path == "" && p.Name != "" && !slices.Contains(others, p.Name) {
		hint := ""
		if len(l.problems) < mostHints {
			hint = diag.Suggest(p.Name, slices.Concat(l.names, others))
		}
		ways := "a name from [sprites], or a file with its extension"
		if others != nil {
			ways = "one of " + strings.Join(others, ", ") + ", " + ways
		}
		l.problems = append(l.problems, diag.Errorf(l.entry, p.Line, "unknown picture %.40q%s", p.Name, cmp.Or(hint, " (give "+ways+")")))
	}
	return l.unnamed[p.Path]
}

func (l looksLoader) background(from []timeline.Layer) []scene.Layer {
	if from == nil {
		return nil
	}
	layers := make([]scene.Layer, len(from))
	for i, given := range from {
		layer := scene.Layer{Sprite: l.picture(given.Picture, scene.SceneryNames), Glow: given.Glow, Alpha: float32(given.Alpha), Width: float32(given.Width)}
		if layer.Sprite == 0 {
			layer.Scenery = scene.Scenery(max(slices.Index(scene.SceneryNames, given.Picture.Name), 0))
			if !given.HasSpeed {
				given.Speed = 1
			}
		}
		layer.Velocity = Vec{X: float32(given.Speed * detmath.CosDeg(given.Angle)), Y: float32(given.Speed * detmath.SinDeg(given.Angle))}
		if layer.Tinted = given.Color != ""; layer.Tinted {
			var err error
			if layer.Color, err = script.ParseColor(given.Color); err != nil {
				l.problems = append(l.problems, diag.Errorf(l.entry, given.Picture.Line, "%v", err))
			}
		}
		layers[i] = layer
	}
	return layers
}
