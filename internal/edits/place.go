package edits

// Place gives the file and line in the new version of a line of the old. A removed line is placed where it was,
// and one of a removed file stays as it is.
func (s *Set) Place(name string, line int) (string, int) {
	for _, f := range s.files {
		if f.names[0] != name || f.names[1] == "" {
			continue
		}
		if line > 0 && line < len(f.newLines) {
			line = f.newLines[line]
		}
		return f.names[1], line
	}
	return name, line
}

// newLinesOf gives the new number of each old line, once the statements are paired.
func newLinesOf(old, now *code) []int {
	lines := make([]int, len(old.lines)+1)
	for _, s := range old.statements {
		if s.partner == none {
			continue
		}
		partner := &now.statements[s.partner]
		for i, t := range s.tokens {
			switch {
			case t.line >= len(lines) || lines[t.line] != 0:
			case len(partner.tokens) == len(s.tokens):
				lines[t.line] = partner.tokens[i].line
			default:
				lines[t.line] = min(partner.line()+t.line-s.line(), partner.lastLine())
			}
		}
	}
	for line, previous := 1, 0; line < len(lines); line++ {
		if lines[line] == 0 {
			lines[line] = min(previous+1, len(now.lines))
		} else {
			previous = lines[line]
		}
	}
	return lines
}
