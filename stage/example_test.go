package stage_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"stagerun/stage"
)

func ringStage(speed string) *stage.Stage {
	pattern := "local dot = bullet {}\nreturn function()\n  dot:ring(0, 0, " + speed + ", 0, 4)\nend\n"
	s, err := stage.LoadFS(fstest.MapFS{"ring.lua": {Data: []byte(pattern)}}, "ring.lua")
	if err != nil {
		log.Fatal(err)
	}
	return s
}

func record(s *stage.Stage) *stage.Replay {
	run, err := s.Start(stage.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	err = run.Record(&file)
	for err == nil && !run.Done() {
		err = run.Step(stage.Left | stage.Focus)
	}
	if err := errors.Join(err, run.EndRecording(false)); err != nil {
		log.Fatal(err)
	}
	replay, err := stage.ReadReplay(&file, "ring.replay")
	if err != nil {
		log.Fatal(err)
	}
	return replay
}

// A game steps a run with the keys that are held, and reads what to draw.
func Example() {
	run, err := ringStage("2").Start(stage.Options{Difficulty: "hard"})
	if err != nil {
		log.Fatal(err)
	}
	for range 10 {
		if err := run.Step(stage.Right); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("player at", run.Player().X, run.Player().Y)
	for b := range run.Bullets() {
		fmt.Println("bullet at", b.X, b.Y, "from", b.Source)
	}
	// Output:
	// player at 40 -176
	// bullet at 20 0 from ring.lua:3
	// bullet at 0 20 from ring.lua:3
	// bullet at -20 0 from ring.lua:3
	// bullet at 0 -20 from ring.lua:3
}

func ExampleReplay_Verify() {
	result, err := record(ringStage("2")).Verify(stage.Options{}, nil)
	fmt.Println(result.Outcome, result.Ticks, err)
	// Output: cleared 145 <nil>
}

func ExampleReplay_Against() {
	comparison, err := record(ringStage("2")).Against(ringStage("2.01"))
	if err != nil {
		log.Fatal(err)
	}
	d := comparison.Difference
	fmt.Println("tick", d.Tick, d.Entity, d.Source, d.Values[1])
	// Output: tick 1 bullet 1 ring.lua:3 {speed 2 2.01}
}
