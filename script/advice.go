package script

import (
	"fmt"
	"strings"

	"stagerun/internal/diag"
	"stagerun/script/sandbox"
	"stagerun/script/sandbox/compile"
	"stagerun/script/sandbox/late"
)

// Advice finds, without running a file, what is allowed in it but is likely to surprise the author.
// Written lists the globals that files assign.
func Advice(chunk *sandbox.Chunk, source []byte, written []string) (advice diag.List) {
	if reads := chunk.LeftOut(written); len(reads) > 0 {
		var names []string
		for _, read := range reads {
			names = append(names, fmt.Sprintf("%s (line %d)", read.Name, read.Line))
		}
		advice = append(advice, diag.Errorf(chunk.Path, reads[0].Line,
			"note: these parts of Lua are not available, so a function that needs one fails when it is called: %s", strings.Join(names, ", ")))
	}
	// The file has compiled, so it parses.
	file, _, _ := compile.Parse(chunk.Path, source)
	for _, found := range late.Find(file, []string{"bullet", "laser", "emitter", "enemy"}, "shared") {
		note := diag.Errorf(chunk.Path, found.ReadLine, "note: a formula reads %s once, when line %d defines its kind, and so never sees what line %d assigns",
			found.Name, found.KindLine, found.WriteLine)
		note.Notes = []string{"for a number that formulas read as it is now, use a key of shared, declared under [shared] in the stage file"}
		advice = append(advice, note)
	}
	return advice
}
