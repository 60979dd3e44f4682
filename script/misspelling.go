package script

import (
	"slices"

	"stagerun/internal/diag"
	"stagerun/script/sandbox"
)

// Misspellings finds, without running a file, the globals and the fields of kinds that nothing defines.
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
	return problems
}
