package render

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// needsShaping reports whether a text cannot be set letter by letter in the built-in font: its letters join, stack or run
// from right to left, or they come from an installed font, and may have their own rules for where a line breaks.
func (f *face) needsShaping(text string) bool {
	return strings.ContainsFunc(text[:min(len(text), longestText)], func(r rune) bool {
		// Hebrew to Myanmar, Khmer and Mongolian, and the presentation forms of Hebrew and Arabic.
		joins := r >= 0x590 && (r < 0x10a0 || r >= 0x1780 && r < 0x18b0 || r >= 0xfb1d && r < 0xfe00 || r >= 0xfe70 && r < 0xfeff)
		return joins || r > '~' && !f.has(r) && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Mn, unicode.White_Space) && isInstalled(r)
	})
}

type shapedKey struct {
	faceKey
	text  string
	width float32
	most  int
}

// shapedRow is one line of a text, with its glyphs from left to right.
type shapedRow struct {
	text   string
	width  float32
	glyphs []shapedGlyph
}

type shapedGlyph struct {
	key    glyphKey
	offset Point
}

// shape breaks a text into at most some rows of the style's Width. The last ends in an ellipsis if there is more.
func (l *List) shape(text string, style Style, most int) []shapedRow {
	const mostKept = 256
	if l.shaper == nil {
		l.shaper = newShaper()
	}
	key := shapedKey{l.face(style).faceKey, text[:min(len(text), longestText)], style.Width, most}
	if l.shaped[key] == nil {
		if l.shaped == nil || len(l.shaped) == mostKept {
			l.shaped = map[shapedKey][]shapedRow{}
		}
		l.shaped[key] = l.shaper.set(key)
	}
	return l.shaped[key]
}

func (l *List) shapedText(at Point, text string, style Style) float32 {
	row, f := l.shape(text, style, 1)[0], l.face(style)
	at.X = round(at.X - row.width*float32(style.Align)/2)
	for _, g := range row.glyphs {
		l.glyph(f, g.key, plus(at, g.offset), style.Color.paint())
	}
	return row.width
}

// runsLeftward goes by the first letter that has a direction.
func runsLeftward(text string) bool {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.R, bidi.AL:
			return true
		case bidi.L:
			return false
		}
	}
	return false
}
