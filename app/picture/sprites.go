// Package picture makes stills and clips of runs, with no display.
package picture

import (
	"stagerun/app/render"
	"stagerun/stage"
)

// Sprites decodes a stage's own shapes, in the order that a scene takes them.
func Sprites(s *stage.Stage) ([]*render.Sprite, error) { return render.LoadSprites(s.Sprites()) }
