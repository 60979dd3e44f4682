package stage

import (
	"maps"
	"slices"

	"stagerun/replay"
)

type (
	// RecordedSettings is the choices that a recorded run was made with.
	RecordedSettings = replay.Settings
	// RecordedEnd is what a recorded run came to. Besides the outcomes of a Result, it may be "stopped" or "error".
	RecordedEnd = replay.End
	// Repair says where a search took over from the inputs that were played.
	Repair = replay.Repair
)

// ReplayInfo is what a replay says of itself, with no run needed.
type ReplayInfo struct {
	// Format is the version of the file's layout, and Rules that of the simulation.
	Format int `json:"format"`
	Rules  int `json:"rules"`
	// Engine and Platform say what made the recording.
	Engine   string `json:"engine"`
	Platform string `json:"platform"`
	Title    string `json:"title"`
	// Entry is the path of the stage file or the single pattern, among the Files.
	Entry    string           `json:"entry"`
	Settings RecordedSettings `json:"settings"`
	// Repaired is set if a search has changed the inputs.
	Repaired *Repair `json:"repaired,omitempty"`
	// Parts names the separately hashed parts of the state.
	Parts []string `json:"parts,omitempty"`
	Files []string `json:"files"`
	Ticks int      `json:"ticks"`
	// End is nil if the file is damaged or cut short.
	End *RecordedEnd `json:"end,omitempty"`
}

// Info describes the replay. Changing the result does not change the replay.
func (r *Replay) Info() ReplayInfo {
	f, s := r.file, r.file.Settings
	s.Set, s.Stage, s.Power, s.Lives, s.Bombs = slices.Clone(s.Set), maps.Clone(s.Stage), copyOf(s.Power), copyOf(s.Lives), copyOf(s.Bombs)
	s.Idle = slices.Clone(s.Idle)
	return ReplayInfo{
		Format: f.Format, Rules: f.Rules, Engine: f.Engine, Platform: f.Platform, Title: f.Title, Entry: f.Entry, Settings: s,
		Parts: slices.Clone(f.Parts), Files: slices.Sorted(maps.Keys(r.Sources())), Ticks: len(f.Inputs), End: copyOf(f.End),
		Repaired: copyOf(f.Repaired),
	}
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
