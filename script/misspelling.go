package script

import (
	"slices"

	"stagerun/internal/diag"
	"stagerun/script/sandbox"
)

// Misspellings finds, without running a file, the globals, the fields of kinds and the sounds that nothing defines.
// Written lists the globals that files assign. A module, unlike a pattern, may ask for globals that are not there.
func (h *Host) Misspellings(chunk *sandbox.Chunk, written []string, isModule bool) (problems diag.List) {
	for _, read := range chunk.Reads {
		if message, unknown := h.vm.Unknown(read.Name, written); unknown && (!isModule || !h.vm.MayLack(chunk, read.Name, written)) {
			problems = append(problems, diag.Errorf(chunk.Path, read.Line, "%s", message))
		}
	}
	known := map[string][]string{
		"bullet": bulletFields.names(), "laser": laserFields.names(), "emitter": emitterFields.names(), "enemy": enemyFields.names(),
	}
	for _, field := range chunk.Fields {
		if names := known[field.Callee]; names != nil && !slices.Contains(names, field.Name) && !slices.Contains(written, field.Callee) {
			problems = append(problems, diag.Errorf(chunk.Path, field.Line, "%s: %s", field.Callee, unknownField(field.Name, names)))
		}
	}
	for _, literal := range chunk.Literals {
		if literal.Callee == "sound" && !slices.Contains(written, literal.Callee) {
			if _, err := choose(literal.Text, "sound", h.soundNames()); err != nil {
				problems = append(problems, diag.Errorf(chunk.Path, literal.Line, "sound: %v%s", err, h.aloneHint("sounds")))
			}
		}
	}
	return problems
}

// aloneHint says why a pattern that runs by itself lacks a name from a table of its stage file.
func (h *Host) aloneHint(table string) string {
	if h.config.StagePath != "" {
		return ""
	}
	return "; a pattern that runs by itself has no [" + table + "] of its own"
}
