package edits

import "github.com/aymanbagabas/go-udiff/lcs"

// rename is a variable that is declared under a name that the old version does not use.
type rename struct {
	names [2]string
	edit  int
}

// findRenames makes one edit of each, and pairs the statements as if it had not been made.
// Then no other edit needs it, not even one that uses the new name.
func (m *merger) findRenames() {
	used := [2]map[string]bool{m.old.variables(), m.now.variables()}
	m.renames = [2]map[string]*rename{{}, {}}
	for _, now := range m.now.statements {
		if now.partner == none {
			continue
		}
		old := &m.old.statements[now.partner]
		for _, d := range lcs.DiffLines(old.keys(), now.keys()) {
			if d.End-d.Start != 1 || d.ReplEnd-d.ReplStart != 1 {
				continue
			}
			a, b := old.tokens[d.Start], now.tokens[d.ReplStart]
			if !a.declared || !b.declared || used[0][b.text] || m.renames[1][b.text] != nil {
				continue
			}
			r := &rename{[2]string{a.text, b.text}, m.add(m.hunk(Changed, span{a.line, a.line}, span{b.line, b.line}))}
			if m.renames[1][b.text] = r; !used[1][a.text] {
				m.renames[0][a.text] = r
			}
		}
	}
	for _, s := range m.now.statements {
		for i, t := range s.tokens {
			if r := m.renames[1][t.text]; r != nil && t.variable {
				s.tokens[i].key = r.names[0]
			}
		}
	}
	if len(m.renames[1]) > 0 {
		pairStatements(m.old, m.now)
	}
}

func (c *code) variables() map[string]bool {
	names := map[string]bool{}
	for _, s := range c.statements {
		for _, t := range s.tokens {
			names[t.text] = names[t.text] || t.variable
		}
	}
	return names
}
