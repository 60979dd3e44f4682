// Package picture makes stills and clips of runs, with no display.
package picture

import (
	"errors"

	"stagerun/app/render"
	"stagerun/stage"
)

// Sprites decodes a stage's own shapes, in the order that a scene takes them.
func Sprites(s *stage.Stage) (sprites []*render.Sprite, problems error) {
	for _, file := range s.Sprites() {
		sprite, err := render.LoadSprite(file.Path, file.PNG)
		sprites, problems = append(sprites, sprite), errors.Join(problems, err)
	}
	return sprites, problems
}
