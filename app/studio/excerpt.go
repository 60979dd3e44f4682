package studio

import (
	"os"
	"strings"

	"stagerun/internal/diag"
)

// sourceLine is a line of a user's file, shown with an error.
type sourceLine struct {
	number int
	text   string
	blamed bool
}

// excerptOf reads the line that an error names, and its neighbors. It is empty if there is none to read.
func excerptOf(err error) (excerpt []sourceLine) {
	problems := diag.All(err)
	if len(problems) == 0 || problems[0].Line == 0 {
		return nil
	}
	text, _ := os.ReadFile(problems[0].Path)
	number, blamed := 0, problems[0].Line
	for line := range strings.Lines(string(text)) {
		if number++; number >= blamed-1 && number <= blamed+1 {
			excerpt = append(excerpt, sourceLine{number, strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "  "), number == blamed})
		}
	}
	return excerpt
}
