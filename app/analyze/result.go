package analyze

import (
	"fmt"
	"math"

	"stagerun/stage"
)

// Report is the analysis of a stage. Its Way is that of the first seed.
type Report struct {
	// Cleared is true if a way through was found for every seed.
	Cleared    bool   `json:"cleared"`
	Title      string `json:"title"`
	Difficulty string `json:"difficulty"`
	// Endless is true if the stage showed no sign of ending, and no number of ticks was asked for.
	Endless      bool      `json:"endless"`
	SeedsCleared int       `json:"seeds_cleared"`
	Seeds        []Summary `json:"seeds"`
	Way          *Way      `json:"way"`
}

// Summary is the result for one seed.
type Summary struct {
	Seed    uint64 `json:"seed"`
	Cleared bool   `json:"cleared"`
	// Ticks is the length of the way found, or else the furthest tick reached.
	Ticks int `json:"ticks"`
	// HitBy is what ended the furthest attempt. If that is nil and the seed is not cleared, the stage stalled.
	HitBy *stage.Source `json:"hit_by,omitempty"`
	// Stuck says what kept a stage from going on, if that and no hit is why it was not cleared.
	Stuck string `json:"stuck,omitempty"`
	// Kept is set if the search was given inputs to keep.
	Kept *Kept `json:"inputs,omitempty"`
	Measures
	// SafeSections counts the sections that have a safe spot, the whole stage among them.
	SafeSections int `json:"safe_sections"`
}

// Measures is how hard a stretch of the way was. The manual defines each.
type Measures struct {
	Clearance   Clearance `json:"clearance"`
	KeyChanges  float64   `json:"key_changes_per_second"`
	LeastRoom   Share     `json:"least_room"`
	MeanRoom    Share     `json:"mean_room"`
	PeakBullets int       `json:"peak_bullets"`
}

// Clearance is the space between the player's hit circle and the nearest hazard, up to FarClearance.
type Clearance float64

// FarClearance is the most that is measured.
const FarClearance = 50

func (c Clearance) String() string {
	if c >= FarClearance {
		return fmt.Sprintf("%d+", FarClearance)
	}
	return fmt.Sprintf("%.1f", float64(c))
}

// Share is a part of a whole, from 0 to 1.
type Share float64

func (s Share) String() string { return fmt.Sprintf("%.0f%%", 100*float64(s)) }

// Way is a way through one seed, or the attempt that got furthest.
type Way struct {
	Summary
	// Hash is that of the real run that confirmed it.
	Hash stage.Hash `json:"hash"`
	// ClosestTick is the first at which the clearance was at its narrowest.
	ClosestTick int `json:"closest_tick"`
	// Sections is the whole stage, and then its events and phases in the order of their starts.
	Sections []Section `json:"sections"`
	// Room is the share of the places in reach that can be reached with no hit, for each RoomTicks of the way.
	Room      []Share `json:"room"`
	RoomTicks int     `json:"room_ticks"`

	// Options and Inputs play it again.
	Options stage.Options `json:"-"`
	Inputs  []stage.Keys  `json:"-"`

	length length
}

// rounded keeps two decimals, for a report.
func rounded(v float32) float64 { return math.Round(float64(float64(v)*100)) / 100 }

// SectionKind is what a Section stands for.
type SectionKind string

// The kinds of section.
const (
	WholeStage SectionKind = "stage"
	Event      SectionKind = "event"
	Boss       SectionKind = "boss"
	Phase      SectionKind = "phase"
)

// Section is a stretch of the way: the stage, all the runs of an event, a boss fight, or one of its phases.
type Section struct {
	Kind SectionKind `json:"kind"`
	Name string      `json:"name"`
	// From is its start. To is its end, or for an event the last tick at which anything of its own was in the field, if that is later.
	From int `json:"from"`
	To   int `json:"to"`
	// Cleared is false if the way stopped short during it.
	Cleared bool `json:"cleared"`
	Measures
	// Searched is false if safe spots were not looked for.
	Searched  bool   `json:"searched"`
	SafeSpots []Spot `json:"safe_spots"`
	// Error is that of a script, which cut short the search for safe spots.
	Error string `json:"error,omitempty"`

	// starts and ends count its runs, and ended is the tick at which the last one ended.
	starts, ends, ended int
	// hasHazards is true once a hazard of its own has been in the field.
	hasHazards bool
}

// Spot is a place where a real run stood still through a section, and was not hit.
type Spot struct {
	X float32 `json:"x"`
	Y float32 `json:"y"`
	// Ticks is how long it stood there.
	Ticks int `json:"ticks"`
	// Area is an estimate, in square units, of the untouched patch around it, or 0 if there is none.
	Area float64 `json:"area"`
}
