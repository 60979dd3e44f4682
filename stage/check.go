package stage

import (
	"fmt"
	"maps"
	"slices"

	"stagerun/internal/diag"
	"stagerun/script"
	"stagerun/script/sandbox"
	"stagerun/sim"
	"stagerun/timeline"
)

// Check is Load, but also finds misspelled globals, fields and sounds, and errors at the top level of each pattern.
// No pattern's function runs.
func Check(name string) (*Stage, error) {
	l, err := open(name)
	if err != nil {
		return nil, err
	}
	written, isPattern := l.written(), map[string]bool{}
	for part := range l.parts() {
		isPattern[part.Pattern] = true
	}
	host := l.scratchHost()
	misspelled := map[string]bool{}
	for _, chunk := range l.pending {
		for _, problem := range host.Misspellings(chunk, written, !isPattern[chunk.Path]) {
			l.problems, misspelled[diag.Place(problem.Path, problem.Line)] = append(l.problems, problem), true
		}
	}

	loaded := map[string]bool{}
	for part := range l.parts() {
		chunk := l.chunks[part.Pattern]
		if loaded[part.Pattern] || !l.isWhole(chunk, map[*sandbox.Chunk]bool{}) {
			continue
		}
		loaded[part.Pattern] = true
		_, _, err := l.scratchHost().Load(l.patternOf(part, 0))
		for _, problem := range diag.All(err) {
			if place := diag.Place(problem.Path, problem.Line); !misspelled[place] && !l.reported(problem) {
				problem.Notes = nil
				l.problems, misspelled[place] = append(l.problems, problem), true
			}
		}
	}
	return l.result()
}

// luaFiles lists the files that have compiled, in order of path.
func (s *Stage) luaFiles() (chunks []*sandbox.Chunk) {
	for _, path := range slices.Sorted(maps.Keys(s.chunks)) {
		if chunk := s.chunks[path]; chunk != nil {
			chunks = append(chunks, chunk)
		}
	}
	return chunks
}

// written lists the globals that any file assigns.
func (s *Stage) written() (names []string) {
	for _, chunk := range s.luaFiles() {
		names = append(names, chunk.Writes...)
	}
	return names
}

// Advice lists what is allowed, but is likely to surprise the author. Each note starts "path:line:".
func (s *Stage) Advice() (notes []string) {
	advice, written := s.lostWeapons(), s.written()
	for _, chunk := range s.luaFiles() {
		advice = append(advice, script.Advice(chunk, s.files[chunk.Path], written)...)
	}
	_ = s.located(advice.Err())
	for _, note := range advice {
		notes = append(notes, note.Error())
	}
	return notes
}

// lostWeapons finds the events that set on_shoot, and that practice leaves out.
func (s *Stage) lostWeapons() (advice diag.List) {
	// Each search may pass every event, and one piece of advice is enough to act on.
	const mostSearches = 20
	searches := 0
	for i := range s.timeline.Events {
		event := &s.timeline.Events[i]
		if event.Boss != nil || searches == mostSearches {
			continue
		}
		chunk, line := s.findRead(s.chunks[event.Pattern], "on_shoot", map[*sandbox.Chunk]bool{})
		if chunk == nil {
			continue
		}
		searches++
		if part := s.timeline.PracticeWithout(i); part != nil {
			note := diag.Errorf(chunk.Path, line, "note: practice from %q leaves out event %q, and so loses its on_shoot", part.Name, event.Name)
			note.Notes = []string{fmt.Sprintf("to keep the weapon, replace the event with [player] pattern = %q", event.Pattern)}
			advice = append(advice, note)
		}
	}
	return advice
}

// findRead finds where a file, or one that it requires, reads a global that is not its own.
func (s *Stage) findRead(chunk *sandbox.Chunk, global string, seen map[*sandbox.Chunk]bool) (in *sandbox.Chunk, line int) {
	if chunk == nil || seen[chunk] {
		return nil, 0
	}
	seen[chunk] = true
	if line, reads := firstRead(chunk, global); reads && !slices.Contains(chunk.Writes, global) {
		return chunk, line
	}
	for _, reference := range chunk.Requires {
		if in, line = s.findRead(s.resolve(chunk, reference.Name), global, seen); in != nil {
			break
		}
	}
	return in, line
}

// reported is true if the same words were said of the same file, as of a field some lines into a table.
func (l *loader) reported(problem *diag.Error) bool {
	for _, earlier := range l.problems {
		if earlier.Path == problem.Path && earlier.Message == problem.Message {
			return true
		}
	}
	return false
}

func (l *loader) scratchHost() *script.Host {
	host := script.NewHost(sim.New(worldSettings(l.timeline)), l.scriptConfig(l.timeline.Seed, timeline.Normal))
	host.Begin()
	return host
}

// isWhole reports whether a file and all that it requires have compiled.
func (l *loader) isWhole(chunk *sandbox.Chunk, seen map[*sandbox.Chunk]bool) bool {
	if chunk == nil || seen[chunk] {
		return chunk != nil
	}
	seen[chunk] = true
	for _, reference := range chunk.Requires {
		if module := l.resolve(chunk, reference.Name); (module != nil || chunk.Needs(reference.Name)) && !l.isWhole(module, seen) {
			return false
		}
	}
	return true
}
