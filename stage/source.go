package stage

import (
	"strings"

	"stagerun/internal/diag"
)

// Source is the line of Lua, and the event, that made a bullet or an enemy. It is empty for the built-in shots.
type Source struct {
	Event string `json:"event"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}

// String gives "file:line".
func (s Source) String() string { return diag.Plain(diag.Place(s.File, s.Line)) }

// Describe gives `from file:line in event "name"`, or as much of that as is known.
func (s Source) Describe() string {
	var words []string
	if s.File != "" {
		words = append(words, "from "+s.String())
	}
	if s.Event != "" {
		words = append(words, `in event "`+diag.Plain(s.Event)+`"`)
	}
	return strings.Join(words, " ")
}

// Source looks up the Origin of something in this run, or in a copy made later.
func (r *Run) Source(origin Origin) Source {
	site, _ := r.host.Site(origin)
	return Source{Event: site.Event, File: site.Path, Line: site.Line}
}
