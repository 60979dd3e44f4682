// Package replay is the .replay file format.
// It knows nothing of the engine. docs/replay-format.md specifies the bytes.
package replay

import (
	"fmt"
	"slices"

	"stagerun/replay/input"
)

// Format is the version of the container that this package writes, and the newest that it reads.
const Format = 1

// How a recorded run ended.
const (
	Cleared   = "cleared"
	GameOver  = "game_over"
	TickLimit = "tick_limit"
	// Stopped is a run that the user ended, by Ctrl-C or by closing the window.
	Stopped = "stopped"
	// Failed is a run that a script error ended.
	Failed = "error"
)

// Replay is a recorded run.
type Replay struct {
	Format int
	Header
	// Inputs[i] is held during the step from tick i to tick i+1.
	Inputs []input.Keys
	// Hashes[i] is the low 32 bits of the hash at tick i+1.
	Hashes []uint32
	// Checkpoints has one entry for every 60th tick and one for the last.
	Checkpoints []Checkpoint
	// End is nil if the recording was cut short or damaged before its end.
	End *End
}

// Checkpoint is the full hash at one tick, and the hash of each of Header.Parts.
type Checkpoint struct {
	Tick  int
	Hash  uint64
	Parts []uint64
}

// End is what a run came to.
type End struct {
	Outcome string `json:"outcome"`
	Hits    int    `json:"hits"`
	Grazes  int    `json:"grazes"`
	Score   int64  `json:"score"`
	// Error is the message that ended a Failed run.
	Error string `json:"error,omitempty"`
}

func (e End) validate() error {
	if !slices.Contains([]string{Cleared, GameOver, TickLimit, Stopped, Failed}, e.Outcome) {
		return fmt.Errorf("unknown outcome %.40q", e.Outcome)
	}
	if e.Hits < 0 || e.Grazes < 0 {
		return fmt.Errorf("%d hits and %d grazes are not counts", e.Hits, e.Grazes)
	}
	return nil
}
