package stage

import (
	"regexp"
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

// lineBreak is what ends a line for Lua.
var lineBreak = regexp.MustCompile(`\r\n?|\n\r?`)

// SourceText is a line of one of the stage's files, counting from 1, without the space around it. It is "" if there is none.
func (s *Stage) SourceText(file string, line int) string {
	lines := lineBreak.Split(strings.TrimPrefix(string(s.files[file]), "\ufeff"), line+1)
	if line < 1 || line > len(lines) {
		return ""
	}
	return diag.PlainLines(strings.TrimSpace(lines[line-1]))
}

// Call is one line of a call stack.
type Call struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	// StartedTask is true if this line started the task in which the calls before it were made.
	StartedTask bool `json:"started_task,omitempty"`
}

// String gives "called from file:line" or "in a task started at file:line".
func (c Call) String() string {
	place := diag.Plain(diag.Place(c.File, c.Line))
	if c.StartedTask {
		return "in a task started at " + place
	}
	return "called from " + place
}

// Calls is a call stack, innermost first. The first is the line of the Source.
type Calls []Call

// KeepCalls makes the run, and its copies, remember the call stack of all that is made from now on.
// It changes no result. A run without it pays nothing.
func (r *Run) KeepCalls() { r.host.KeepCalls() }

// Calls looks up an Origin as Source does. It is nil without KeepCalls, and for what no Lua made.
func (r *Run) Calls(origin Origin) (calls Calls) {
	site, _ := r.host.Site(origin)
	for _, c := range site.Calls.List() {
		calls = append(calls, Call{c.Function, c.Path, c.Line, c.StartedTask})
	}
	return calls
}

// Source looks up the Origin of something in this run, or in a copy made later.
func (r *Run) Source(origin Origin) Source {
	site, _ := r.host.Site(origin)
	return Source{Event: site.Event, File: site.Path, Line: site.Line}
}
