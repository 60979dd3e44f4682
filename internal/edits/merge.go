package edits

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// condition holds if an edit is made, or if it is not. With no edit it always holds.
type condition struct {
	edit int
	made bool
}

var always = condition{edit: none}

func (c condition) holds(made []bool) bool { return c.edit == none || made[c.edit] == c.made }

// piece is a token of either version, which is in the file while its conditions hold.
type piece struct {
	text        string
	rename      *rename
	when, where condition
}

// render leaves out comments and layout.
func render(pieces []piece, made []bool) []byte {
	var text []byte
	for _, p := range pieces {
		if !p.when.holds(made) || !p.where.holds(made) {
			continue
		}
		if p.rename != nil && made[p.rename.edit] {
			p.text = p.rename.names[1]
		} else if p.rename != nil {
			p.text = p.rename.names[0]
		}
		text = append(append(text, p.text...), ' ')
	}
	return text
}

// span is a range of lines, with both ends included. It is empty if last is before first.
type span struct{ first, last int }

func (c *code) text(s span) string {
	return strings.Join(c.lines[min(s.first-1, len(c.lines)):min(s.last, len(c.lines))], "\n")
}

// move is statements that stand together in both versions, but elsewhere.
type move struct {
	oldEnd, nowEnd, edit int
	pieces               []piece
}

// merger splits the changes to one file into edits.
type merger struct {
	*Set
	file     string
	old, now *code
	// renames are by their old names, and by their new ones. So are moves, by their first statements.
	renames [2]map[string]*rename
	moves   [2]map[int]*move
	// layout is where only comments or spacing changed.
	layout []Hunk
}

func (m *merger) hunk(kind Kind, old, now span) Hunk {
	return Hunk{File: m.file, Line: min(now.first, len(m.now.lines)), Kind: kind, Before: m.old.text(old), After: m.now.text(now)}
}

func (m *merger) merge() []piece {
	pairStatements(m.old, m.now)
	m.findRenames()
	m.findMoves()
	pieces := m.between(0, len(m.old.statements), 0, len(m.now.statements))
	m.compareLeads(token{lead: m.old.tail}, token{lead: m.now.tail, line: m.now.lastCodeLine() + strings.Count(m.now.tail, "\n")})
	return pieces
}

func (c *code) lastCodeLine() int {
	if len(c.statements) == 0 {
		return 1
	}
	return c.statements[len(c.statements)-1].lastLine()
}

func (m *merger) findMoves() {
	old, now := m.old.statements, m.now.statements
	stays, moves := inOrder(now), [2]map[int]*move{{}, {}}
	nextPaired := func(statements []statement, from int) int {
		for from < len(statements) && statements[from].partner == none {
			from++
		}
		return from
	}
	for j := nextPaired(now, 0); j < len(now); j = nextPaired(now, j+1) {
		if stays[j] {
			continue
		}
		first := j
		for next := nextPaired(now, j+1); next < len(now) && !stays[next] && now[next].partner == nextPaired(old, now[j].partner+1); next = nextPaired(now, j+1) {
			j = next
		}
		moved := &move{oldEnd: now[j].partner + 1, nowEnd: j + 1}
		moved.edit = m.add(m.hunk(Moved, span{1, 0}, span{now[first].line(), now[j].lastLine()}))
		moved.pieces = m.between(now[first].partner, moved.oldEnd, first, moved.nowEnd)
		moves[0][now[first].partner], moves[1][first] = moved, moved
	}
	m.moves = moves
}

// between merges a range of old statements with one of new.
func (m *merger) between(i, oldEnd, j, nowEnd int) (pieces []piece) {
	old, now := m.old.statements[:oldEnd], m.now.statements[:nowEnd]
	place := func(moved *move, made bool) {
		for _, p := range moved.pieces {
			p.where = condition{moved.edit, made}
			pieces = append(pieces, p)
		}
	}
	for i < oldEnd || j < nowEnd {
		switch {
		case i < oldEnd && old[i].partner == none:
			gone := old[i : i+m.wholeLength(old[i:])]
			edit := m.add(m.hunk(Removed, linesOf(gone), m.placeOfRemoved(i, i+len(gone))))
			pieces, i = m.appendStatements(pieces, gone, 0, condition{edit, false}), i+len(gone)
		case i < oldEnd && m.moves[0][i] != nil:
			place(m.moves[0][i], false)
			i = m.moves[0][i].oldEnd
		case j < nowEnd && now[j].partner == none:
			added := now[j : j+m.wholeLength(now[j:])]
			edit := m.add(m.hunk(Added, span{1, 0}, linesOf(added)))
			pieces, j = m.appendStatements(pieces, added, 1, condition{edit, true}), j+len(added)
		case j < nowEnd && m.moves[1][j] != nil:
			place(m.moves[1][j], true)
			j = m.moves[1][j].nowEnd
		default:
			pieces = m.appendPair(pieces, &old[i], &now[j])
			i, j = i+1, j+1
		}
	}
	return pieces
}

// placeOfRemoved looks beside the neighbors of some old statements, wherever those now are, for a comment that the first has become.
// With no such comment, the span is empty.
func (m *merger) placeOfRemoved(first, end int) span {
	const mostLines, leastLikeness = 50, 0.5
	old, now := m.old.statements, m.now.statements
	wordsOf := func(line string) []string {
		return slices.Sorted(slices.Values(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })))
	}
	gapBefore := func(next int) span {
		gap := span{1, len(m.now.lines)}
		if next > 0 {
			gap.first = now[next-1].lastLine() + 1
		}
		if next < len(now) {
			gap.last = now[next].line() - 1
		}
		return gap
	}
	previous := first - 1
	for previous >= 0 && old[previous].partner == none {
		previous--
	}
	gaps, guess := []span{gapBefore(0)}, old[first].line()
	if previous >= 0 {
		partner := old[previous].partner
		gaps[0], guess = gapBefore(partner+1), guess+now[partner].lastLine()-old[previous].lastLine()
	}
	if end < len(old) && old[end].partner != none {
		gaps = append(gaps, gapBefore(old[end].partner))
	}
	guess = min(max(guess, gaps[0].first), gaps[0].last+1)
	place, best, words := span{guess, guess - 1}, leastLikeness, wordsOf(m.old.lines[old[first].line()-1])
	for _, gap := range gaps {
		for line := gap.first; line <= min(gap.last, gap.first+mostLines); line++ {
			if score := likeness(words, wordsOf(m.now.lines[line-1])); score > best {
				place, best = span{line, line}, score
			}
		}
	}
	return place
}

func linesOf(statements []statement) span {
	return span{statements[0].line(), statements[len(statements)-1].lastLine()}
}

// wholeLength counts the unpaired statements that make one edit: a whole block or table, or else only the first.
func (m *merger) wholeLength(statements []statement) int {
	length, depth := 1, statements[0].opens
	for ; depth > 0 && length < len(statements) && statements[length].partner == none; length++ {
		if !m.now.isLua && statements[length].opens > 0 {
			break
		}
		depth += statements[length].opens
	}
	return length
}

func (m *merger) appendStatements(pieces []piece, statements []statement, side int, when condition) []piece {
	for _, s := range statements {
		pieces = append(m.appendTokens(pieces, s.tokens, side, when), piece{text: "\n", when: when, where: always})
	}
	return pieces
}

func (m *merger) appendTokens(pieces []piece, tokens []token, side int, when condition) []piece {
	for _, t := range tokens {
		p := piece{text: t.text, when: when, where: always}
		if t.variable {
			p.rename = m.renames[side][t.text]
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// appendPair makes an edit of each run of tokens that differs.
func (m *merger) appendPair(pieces []piece, old, now *statement) []piece {
	a, b, i, j := old.tokens, now.tokens, 0, 0
	keep := func(end int) {
		pieces = m.appendTokens(pieces, b[j:end], 1, always)
		for ; j < end; i, j = i+1, j+1 {
			m.compareLeads(a[i], b[j])
		}
	}
	for _, d := range lcs.DiffLines(old.keys(), now.keys()) {
		keep(d.ReplStart)
		edit := m.add(m.hunk(Changed, changedLines(a, d.Start, d.End, b, d.ReplStart, d.ReplEnd), changedLines(b, d.ReplStart, d.ReplEnd, a, d.Start, d.End)))
		pieces = m.appendTokens(pieces, a[d.Start:d.End], 0, condition{edit, false})
		pieces = m.appendTokens(pieces, b[d.ReplStart:d.ReplEnd], 1, condition{edit, true})
		i, j = d.End, d.ReplEnd
	}
	keep(len(b))
	return append(pieces, piece{text: "\n", when: always, where: always})
}

// changedLines gives the lines of some tokens. If there are none, it is the line that the other version's tokens are part of, if any.
func changedLines(own []token, start, end int, other []token, otherStart, otherEnd int) span {
	// The comma before a new last item is on the line of the item before.
	skipComma := func(tokens []token, start, end int) int {
		if end-start > 1 && tokens[start].text == "," {
			return start + 1
		}
		return start
	}
	switch {
	case start < end:
		return span{own[skipComma(own, start, end)].line, own[end-1].lastLine}
	case start > 0 && other[otherStart-1].lastLine == other[skipComma(other, otherStart, otherEnd)].line:
		return span{own[start-1].lastLine, own[start-1].lastLine}
	case start < len(own) && other[otherEnd].line == other[otherEnd-1].lastLine:
		return span{own[start].line, own[start].line}
	}
	line := own[min(start, len(own)-1)].line
	return span{line, line - 1}
}

// compareLeads notes a change to the comments before a token.
func (m *merger) compareLeads(old, now token) {
	if old.lead == now.lead || slices.Equal(strings.Fields(old.lead), strings.Fields(now.lead)) {
		return
	}
	lines, known := strings.Split(now.lead, "\n"), map[string]bool{"": true}
	for line := range strings.SplitSeq(old.lead, "\n") {
		known[strings.TrimSpace(line)] = true
	}
	line := now.line
	if first := slices.IndexFunc(lines, func(line string) bool { return !known[strings.TrimSpace(line)] }); first >= 0 {
		line += first - (len(lines) - 1)
	}
	m.layout = append(m.layout, m.hunk(Comment, span{1, 0}, span{line, line}))
}
