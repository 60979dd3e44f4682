package replay

import (
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"stagerun/replay/input"
)

const (
	// maxParts keeps a minute of ticks under 32 KB.
	maxParts       = 24
	maxFiles       = 10_000
	maxPathBytes   = 1024
	maxSourceBytes = 128 << 20
)

// Header is all that is needed to start the run again.
// It holds no clock time and nothing about the user, so equal runs give equal bytes.
type Header struct {
	// Rules is the version of the simulation's rules.
	Rules int `json:"rules"`
	// Engine and Platform say what made the recording.
	Engine   string `json:"engine"`
	Platform string `json:"platform"`
	Title    string `json:"title"`
	// Entry is the path of the stage file or the single pattern.
	Entry    string   `json:"entry"`
	Settings Settings `json:"settings"`
	// Repaired is set if a search has changed the inputs since they were played.
	Repaired *Repair `json:"repaired,omitempty"`
	// Parts names the separately hashed parts of the state.
	Parts []string `json:"parts,omitempty"`
	// Files are stored, and read back, in order of path.
	Files []File `json:"-"`
}

// Repair says where a search took over from the inputs that were played.
type Repair struct {
	// Tick is how many steps at the start are still as they were played.
	Tick int `json:"tick"`
}

// Settings are the choices that a run was made with.
type Settings struct {
	// Seed is stored as text because many JSON readers round large numbers.
	Seed       uint64 `json:"seed,string"`
	Difficulty string `json:"difficulty"`
	// From names the event or phase at which practice started.
	From string `json:"from,omitempty"`
	// Practice says how it started.
	Practice Practice `json:"practice,omitzero"`
	// Power, Lives and Bombs, if set, replace those of Stage.
	Power *int `json:"power,omitempty"`
	Lives *int `json:"lives,omitempty"`
	Bombs *int `json:"bombs,omitempty"`
	// Health, if above 0, is the share of its health with which the practiced phase started.
	Health float64 `json:"health,omitempty"`
	// Set holds KEY=VALUE assignments to the stage's args.
	Set        []string `json:"set,omitempty"`
	Invincible bool     `json:"invincible,omitempty"`
	// Idle is when the player was invincible because nobody was playing.
	Idle Idle `json:"idle,omitempty"`
	// Ticks is the limit that the run was given.
	Ticks int `json:"ticks,omitempty"`
	// Stage holds the field's and the player's values, defaults included.
	Stage map[string]float64 `json:"stage,omitempty"`
}

// Practice is what a run that starts at an event or a phase took from the full run.
type Practice struct {
	// Clock is what now() gave at tick 0.
	Clock int `json:"clock,omitempty"`
	// Entrance is true if the boss started as its entrance leaves it, and EntranceClock is now() as that began.
	Entrance      bool `json:"entrance,omitempty"`
	EntranceClock int  `json:"entrance_clock,omitempty"`
}

// File is a source file of the stage. Its path is relative and has forward slashes.
type File struct {
	Path string
	Data []byte
}

// storedHeader is the header block. It lists sizes so that they can be refused before anything is unpacked.
type storedHeader struct {
	Header
	Listing []listedFile `json:"files,omitempty"`
}

type listedFile struct {
	Path string `json:"path"`
	Size int    `json:"size"`
}

// validate is shared by the writer and the reader, so that whatever is written can be read.
func (h *storedHeader) validate() error {
	switch p := h.Settings.Practice; {
	case min(p.Clock, p.EntranceClock) < 0 || max(p.Clock, p.EntranceClock) > input.MaxTicks:
		return fmt.Errorf("the clock of practice must be from 0 to %d", input.MaxTicks)
	case h.Repaired != nil && (h.Repaired.Tick < 0 || h.Repaired.Tick > input.MaxTicks):
		return fmt.Errorf("the tick of the repair must be from 0 to %d", input.MaxTicks)
	case len(h.Parts) > maxParts:
		return fmt.Errorf("%d parts of the state; the limit is %d", len(h.Parts), maxParts)
	case h.Settings.Ticks < 0 || h.Settings.Ticks > input.MaxTicks:
		return fmt.Errorf("a tick limit of %d; it must be from 0 to %d", h.Settings.Ticks, input.MaxTicks)
	}
	if err := h.Settings.Idle.Validate(); err != nil {
		return err
	}
	return validateListing(h.Listing)
}

func validateListing(listing []listedFile) error {
	if len(listing) > maxFiles {
		return fmt.Errorf("%d source files; the limit is %d", len(listing), maxFiles)
	}
	paths := make(map[string]bool, len(listing))
	room := maxSourceBytes
	for _, file := range listing {
		if !isPortable(file.Path) {
			return fmt.Errorf("source path %.200q is not a plain relative path", file.Path)
		}
		if paths[file.Path] {
			return fmt.Errorf("source path %q is there twice", file.Path)
		}
		paths[file.Path] = true
		if file.Size < 0 || file.Size > room {
			return fmt.Errorf("source %q takes the sources past the limit of %d MB", file.Path, maxSourceBytes>>20)
		}
		room -= file.Size
	}
	for _, file := range listing {
		for i, c := range file.Path {
			if c == '/' && paths[file.Path[:i]] {
				return fmt.Errorf("source path %q is both a file and a folder", file.Path[:i])
			}
		}
	}
	return nil
}

// isPortable reports whether a path stays inside its folder on every system.
func isPortable(path string) bool {
	if path == "." || len(path) > maxPathBytes || !fs.ValidPath(path) {
		return false
	}
	hasDrive := strings.IndexByte(path, ':') == 1
	return !hasDrive && !strings.ContainsFunc(path, func(r rune) bool { return r == '\\' || unicode.IsControl(r) })
}
