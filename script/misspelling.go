package script

import (
	"stagerun/internal/diag"
	"stagerun/internal/sandbox"
)

// Misspellings finds, without running a file, the globals that nothing defines. Written lists those that files assign.
func (h *Host) Misspellings(chunk *sandbox.Chunk, written []string) (problems diag.List) {
	for _, read := range chunk.Reads {
		if message, unknown := h.vm.Unknown(read.Name, written); unknown {
			problems = append(problems, diag.Errorf(chunk.Path, read.Line, "%s", message))
		}
	}
	return problems
}
