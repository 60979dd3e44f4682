package stage_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"stagerun/stage"
)

const flower = `
return function()
  enemy { shape = "moth" }:spawn(0, 80)
  bullet { shape = "star" }:ring(0, 80, 3, 0, 12)
  bullet { delay = 100 }:volley(0, -80, 1, 270, { line = 5, length = 240 })
end`

// drawAsText gives a character to each cell of the field: a shape's first letter, or a dot for what cannot hit yet.
func drawAsText(scene *stage.Scene, columns, rows int) {
	cells := bytes.Repeat([]byte{' '}, columns*rows)
	put := func(at stage.Vec, mark byte) {
		x, y := 0.5+at.X/scene.Settings.Width, 0.5-at.Y/scene.Settings.Height
		if x >= 0 && x < 1 && y >= 0 && y < 1 {
			cells[int(y*float32(rows))*columns+int(x*float32(columns))] = mark
		}
	}
	for _, e := range scene.Enemies {
		put(e.Position, e.Look.Shape.String()[0])
	}
	for _, b := range scene.Bullets {
		if b.Harmful {
			put(b.Position, b.Look.Shape.String()[0])
		} else {
			put(b.Position, '.')
		}
	}
	put(scene.Player.Position, 'A')
	for row := range rows {
		fmt.Printf("|%s|\n", cells[row*columns:][:columns])
	}
	fmt.Println("tick", scene.Tick, "lives", scene.Player.Lives)
}

// A front end draws a Scene, and hands it back for the next frame so that its memory is reused.
func Example_frontEnd() {
	s, err := stage.LoadFS(fstest.MapFS{"flower.lua": {Data: []byte(flower)}}, "flower.lua")
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(stage.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var scene *stage.Scene
	for range 36 {
		if err := run.Step(stage.Left | stage.Focus); err != nil {
			log.Fatal(err)
		}
		scene = run.Scene(scene)
	}
	drawAsText(scene, 25, 14)
	// Output:
	// |                         |
	// |        s   s   s        |
	// |      s           s      |
	// |                         |
	// |     s      m      s     |
	// |                         |
	// |      s           s      |
	// |        s   s   s        |
	// |                         |
	// |    .   .   .   .   .    |
	// |                         |
	// |                         |
	// |       A                 |
	// |                         |
	// tick 36 lives 3
}
